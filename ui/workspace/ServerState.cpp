#include "ui/workspace/ServerState.h"

#include "core/base/Tr.h"

namespace td::ui {

Badge badgeOf(const RunMonitor &monitor)
{
    using State = RunMonitor::State;
    const Error &problem = monitor.problem();
    if (monitor.isReconnecting())
        return {Tr::tr("Reconnecting"), Tone::Warning};
    if (monitor.state() == State::Connecting)
        return {Tr::tr("Connecting"), Tone::Neutral};
    if (monitor.state() == State::Online)
        return {Tr::tr("Ready"), Tone::Good};
    if (problem.code == ErrorCode::LoginNeeded)
        return {Tr::tr("Log in"), Tone::Accent};
    if (problem.code == ErrorCode::DockerUnavailable)
        return {Tr::tr("No Docker"), Tone::Warning};
    const bool refused = needsLogin(problem) || problem.code == ErrorCode::SudoRefused;
    return refused ? Badge{Tr::tr("Refused"), Tone::Bad} : Badge{Tr::tr("Offline"), Tone::Warning};
}

void retryWhenBack(const Workspace &workspace, const QString &server, const QWidget *problem,
                   const std::function<void()> &retry)
{
    QObject::connect(workspace.monitor(server), &RunMonitor::cameOnline, problem, [problem, retry] {
        if (problem->isVisible())
            retry();
    });
}

} // namespace td::ui

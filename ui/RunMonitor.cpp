#include "ui/RunMonitor.h"

#include "core/run/Runs.h"

namespace td::ui {

RunMonitor::RunMonitor(std::shared_ptr<Machine> machine) : m_machine(std::move(machine))
{
    m_retry.setSingleShot(true);
    connect(&m_retry, &QTimer::timeout, this, [this] { refresh(); });
    refresh();
}

void RunMonitor::refresh(Prompter *prompter)
{
    m_retry.stop();
    m_job.setPrompter(prompter);
    m_job.follow<QList<Run>>(
        [machine = m_machine](const Context &context, const auto &publish) -> Result<> {
            // Only the first login may ask; a later one would come out of the blue.
            TD_CHECK(machine->host().run({"true"}, context));
            return followRuns(*machine, publish, {context.stop});
        },
        [this](const QList<Run> &runs) {
            m_runs = runs;
            m_state = State::Online;
            m_failures = 0;
            emit changed();
        },
        [this](const Result<> &result) { failed(result.error()); });
    if (prompter && m_state == State::Offline) {
        m_state = State::Connecting;
        emit changed();
    }
}

void RunMonitor::add(const Run &run)
{
    m_runs.removeIf([&run](const Run &known) { return known.record.id == run.record.id; });
    m_runs.prepend(run);
    refresh();
    emit changed();
}

Badge RunMonitor::badge() const
{
    if (m_state == State::Connecting)
        return {tr("Connecting"), Tone::Neutral};
    if (m_state == State::Online)
        return {tr("Ready"), Tone::Good};
    if (m_problem.code == ErrorCode::LoginNeeded)
        return {tr("Log in"), Tone::Accent};
    if (m_problem.code == ErrorCode::DockerUnavailable)
        return {tr("No Docker"), Tone::Warning};
    const bool refused =
        m_problem.code == ErrorCode::LoginRejected || m_problem.code == ErrorCode::HostKeyRejected;
    return refused ? Badge{tr("Refused"), Tone::Bad} : Badge{tr("Offline"), Tone::Warning};
}

void RunMonitor::failed(const Error &error)
{
    m_state = State::Offline;
    m_problem = error;
    constexpr int kMostDoublings = 6;
    if (mayPass(error))
        m_retry.start(std::chrono::seconds(1 << std::min(m_failures++, kMostDoublings)));
    emit changed();
}

} // namespace td::ui

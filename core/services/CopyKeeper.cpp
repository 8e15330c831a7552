#include "core/services/CopyKeeper.h"

#include "core/results/Keep.h"
#include "core/services/RunMonitor.h"
#include "core/services/Workspace.h"

namespace td {

using namespace std::chrono_literals;

CopyKeeper::CopyKeeper(Workspace &workspace) : m_workspace(workspace)
{
    m_review.setSingleShot(true);
    connect(&m_review, &QTimer::timeout, this, &CopyKeeper::review);
    connect(&workspace, &Workspace::serversChanged, this, [this] { m_review.start(0); });
}

void CopyKeeper::review()
{
    constexpr int kMostAtOnce = 3; // Of ended runs; a server allows only so many commands.
    QSet<QString> wanted;
    const Settings &settings = m_workspace.settings();
    for (const QString &server :
         settings.keeps.isEmpty() ? QStringList() : m_workspace.serverNames()) {
        const RunMonitor *monitor = m_workspace.monitor(server);
        int catchingUp = 0;
        for (const Run &run : monitor->runs()) {
            if (!run.isOwn || run.isQueuedTrial() || !findKeepRule(settings, run))
                continue;
            const KeepRule rule = keepRuleOf(settings, run);
            if (rule.when == KeepWhen::Never || (rule.isDone && !run.isAlive()) ||
                wanted.contains(rule.run))
                continue;
            wanted.insert(rule.run);
            if (const auto old = m_tasks.find(rule.run);
                old != m_tasks.end() &&
                (old->second.rule != rule || old->second.machine != monitor->machine()))
                m_tasks.erase(old);
            CopyTask &task = m_tasks[rule.run];
            task.rule = rule;
            task.machine = monitor->machine();
            if (!task.pause.hasExpired())
                m_review.start(20s);
            else if ((run.isAlive() || ++catchingUp <= kMostAtOnce) && !task.job.isRunning() &&
                     monitor->state() == RunMonitor::State::Online)
                begin(task, server, run);
        }
    }
    std::erase_if(m_tasks, [&wanted](const auto &entry) { return !wanted.contains(entry.first); });
}

void CopyKeeper::begin(CopyTask &task, const QString &server, const Run &run)
{
    task.job.disconnect(this);
    task.isShown = false;
    connect(&task.job, &Job::rested, this, [&task] { task.isShown = false; });
    connect(&task.job, &Job::bytesChanged, this, [this, &task, name = run.record.name] {
        if (!std::exchange(task.isShown, true))
            emit m_workspace.activityStarted(&task.job, tr("Keep a copy of %1").arg(name));
    });
    const KeepRequest request{.folder = homeFolderOf(task.rule),
                              .patterns = task.rule.patterns,
                              .when = task.rule.when,
                              .retention = task.rule.retention};
    task.job.follow<QStringList>(
        [machine = task.machine, run, request](const Context &context,
                                               const auto &publish) -> Result<> {
            TD_CHECK(keepCopies({machine, run}, request, publish, context));
            return {};
        },
        [this, server, run](const QStringList &paths) { emit arrived(server, run, paths); },
        [this, &task, run](const Result<> &result) { finish(task, run, result); });
}

void CopyKeeper::finish(CopyTask &task, const Run &run, const Result<> &result)
{
    m_review.start(0);
    KeepRule rule = task.rule;
    rule.isDone = true;
    Result<> outcome = result;
    if (result) {
        outcome = m_workspace.changeSettings([&rule](Settings &settings) -> Result<> {
            settings.putKeep(rule);
            return {};
        });
    }
    const ErrorCode code = outcome ? ErrorCode::Failed : outcome.error().code;
    const bool isLink = !outcome && (mayPass(outcome.error()) || needsLogin(outcome.error()));
    task.pause.setRemainingTime(isLink ? 10s : code == ErrorCode::NoSpace ? 1min : 15min);
    if (outcome || isLink || code == ErrorCode::Cancelled)
        return;
    Error problem = outcome.error();
    problem.message = tr("Keeping a copy of %1: %2").arg(run.record.name, problem.message);
    if (std::exchange(task.complaint, problem.message) != problem.message)
        emit m_workspace.warned(problem);
}

} // namespace td

#include "core/run/RunList.h"

#include "core/base/Text.h"
#include "core/base/Tr.h"
#include "core/host/Persist.h"
#include "core/run/RunCode.h"
#include "core/run/RunFolder.h"
#include "core/run/RunJoin.h"
#include "core/run/Workers.h"

#include <QCryptographicHash>

#include <mutex>

namespace td {
namespace {

using namespace std::chrono_literals;

/// Starts the runs and workers again that a reboot has ended while they waited for GPUs. Gives
/// whether it did anything.
Result<bool> restartWaiting(Machine &machine, const QList<Task> &tasks, const RunFolders &folders,
                            const QList<Run> &runs, QSet<QString> &tried, const Context &context)
{
    TD_TRY(account, machine.account(context));
    TD_TRY(scheduler, machine.scheduler(context));
    bool hasActed = false;
    const auto note = [&](const Result<bool> &outcome) {
        hasActed = hasActed || outcome.value_or(false);
        if (!outcome)
            context.report->warning(outcome.error());
    };
    QList<Run> waited;
    QSet<QString> sweeps; // A home may be shared with other servers, whose sweeps are not listed.
    for (const Run &run : runs) {
        if (run.record.trial && run.isOwn && folders.sweeps.contains(run.record.trial->sweep))
            sweeps.insert(run.record.trial->sweep);
        else if (waitedAtRestart(run, folders.restarted) && !tried.contains(run.training->id))
            waited.append(run);
    }
    std::ranges::sort(waited, {}, [](const Run &run) { return run.queue.ticket; });
    for (const Run &run : std::as_const(waited)) {
        const Result<> started = scheduler->start(run.training->id, context);
        if (!started)
            tried.insert(run.training->id);
        note(started ? Result<bool>(true) : started.error());
    }
    const QMap<QString, Workers> workers = workersAmong(tasks, account.user);
    for (const QString &sweep : std::as_const(sweeps))
        note(maintainWorkers(machine, sweep, folders, workers.value(sweep), RestartCause::Listing,
                             tried, context));
    TD_CHECK(context.checkStop());
    return hasActed;
}

Result<QString> labelOfRuns(Machine &machine, Whose whose, const Context &context)
{
    TD_TRY(account, machine.account(context));
    return whose == Whose::Own ? label::kOwner + u'=' + account.user : label::kOwner;
}

Result<QList<Run>>
gatherRuns(Machine &machine, const std::function<Result<QList<Task>>(const Scheduler &)> &listTasks,
           const std::function<Result<RunFolders>()> &readFolders, QSet<QString> &tried,
           const Context &context)
{
    TD_CHECK(machine.prepare(context));
    TD_TRY(scheduler, machine.scheduler(context));
    for (bool isFirst = true;; isFirst = false) {
        // Tasks first: a stop and an ending are in the folder before they show on the task.
        TD_TRY(tasks, listTasks(*scheduler));
        TD_TRY(folders, readFolders());
        TD_TRY(runs, joinRuns(machine, tasks, folders, context));
        TD_TRY(hasActed,
               isFirst ? restartWaiting(machine, tasks, folders, runs, tried, context) : false);
        if (hasActed)
            continue;
        TD_CHECK(noteEndings(machine.host(), runs, context));
        return runs;
    }
}

QByteArray digestOfRuns(const QList<Run> &runs, qint64 revision)
{
    QCryptographicHash hash(QCryptographicHash::Md5);
    hash.addData(QByteArray::number(revision));
    for (const Run &run : runs) {
        QString text = u"%1 %2 %3"_s.arg(run.record.id, kRunStateNames.name(run.state()))
                           .arg(int(run.queue.sweep));
        for (const Task &task : {run.training.value_or(Task()), run.dashboard.value_or(Task())})
            text += u" %1 %2 %3"_s.arg(task.id).arg(int(task.state)).arg(task.pid);
        for (const SlurmJob &job :
             {run.job().value_or(SlurmJob()), run.queue.array.value_or(SlurmJob())})
            text += u" %1 %2 %3"_s.arg(job.reason, job.nodes, job.expectedStart.toString());
        hash.addData(text.toUtf8());
    }
    return hash.result();
}

/// The runs that the text may mean. An ID goes before a name, and the account's own before others'.
QList<Run> runsCalled(QList<Run> runs, const QString &nameOrId)
{
    if (const auto found =
            std::ranges::find(runs, nameOrId, [](const Run &run) { return run.record.id; });
        found != runs.end())
        return {*found};
    runs.removeIf([&](const Run &run) { return run.record.name != nameOrId; });
    if (std::ranges::any_of(runs, &Run::isOwn))
        runs.removeIf([](const Run &run) { return !run.isOwn; });
    return runs;
}

Error ambiguousName(const QString &name, const QList<Run> &runs, const QString &server)
{
    QStringList choices;
    for (const Run &run : runs) {
        choices.append(
            u"%1  %2  %3  %4"_s.arg(run.record.id, run.record.owner,
                                    run.record.created.toLocalTime().toString(u"yyyy-MM-dd HH:mm"),
                                    runStateTitle(run.state())));
    }
    return {ErrorCode::Ambiguous, Tr::tr("Several runs on %1 are called “%2”.").arg(server, name),
            Tr::tr("Give the ID of the one that you mean."), choices.join(u'\n')};
}

/// Whether the run can change without an event from the scheduler. No event tells when a run gets
/// its GPUs, when an adopted one or a trial ends, or when a launch is killed. For a Slurm job, only
/// the start of its command has no event.
bool needsPolling(const Run &run)
{
    if (run.record.job && run.launch == LaunchState::Done)
        return run.isAlive() && !run.began.isValid() && run.state() == RunState::Running;
    return run.state() == RunState::Waiting ||
           ((run.record.adopted || run.record.trial) && run.isAlive()) ||
           (run.launch == LaunchState::UnderWay && !run.isAlive());
}

} // namespace

Result<QList<Run>> listRuns(Machine &machine, const Context &context, Whose whose)
{
    const auto listTasks = [&](const Scheduler &scheduler) -> Result<QList<Task>> {
        TD_TRY(filter, labelOfRuns(machine, whose, context));
        return scheduler.list(filter, context);
    };
    QSet<QString> tried;
    return gatherRuns(
        machine, listTasks, [&] { return FolderReader::readAllOnce(machine, context); }, tried,
        context);
}

Result<Run> findRun(Machine &machine, const QString &nameOrId, const Context &context)
{
    TD_TRY(runs, listRuns(machine, context, Whose::Everyone));
    const QList<Run> called = runsCalled(runs, nameOrId);
    if (called.size() == 1)
        return called.first();
    if (!called.isEmpty())
        return ambiguousName(nameOrId, called, machine.name());
    std::ranges::stable_partition(runs, &Run::isOwn);
    QStringList names;
    for (const Run &run : runs.mid(0, 10))
        names.append(run.record.name);
    return Error{ErrorCode::NotFound,
                 Tr::tr("There is no run “%1” on %2.").arg(nameOrId, machine.name()),
                 names.isEmpty() ? Tr::tr("It has no runs at all. Is it the right server?")
                                 : Tr::tr("The newest runs there are: %1.").arg(names.join(u", "))};
}

Result<Run> findRunByFolder(Machine &machine, const QString &nameOrId, const Context &context)
{
    TD_TRY(account, machine.account(context));
    TD_TRY(folders, FolderReader::readAllOnce(machine, context));
    QList<Run> runs = folders.byId.values();
    runs.removeIf([&account](const Run &run) { return !belongsTo(run, account); });
    const QList<Run> called = runsCalled(runs, nameOrId);
    return called.size() == 1 ? called.first() : findRun(machine, nameOrId, context);
}

Result<Run> refreshRun(Machine &machine, const Run &run, const Context &context)
{
    const auto listTasks =
        [&, &trial = run.record.trial](const Scheduler &scheduler) -> Result<QList<Task>> {
        TD_TRY(tasks, scheduler.list(label::kRun + u'=' + run.record.id, context));
        TD_TRY(workers,
               trial ? scheduler.list(label::kRun + u'=' + trial->sweep, context) : QList<Task>());
        return tasks + workers;
    };
    QSet<QString> tried;
    TD_TRY(runs,
           gatherRuns(
               machine, listTasks, [&] { return FolderReader::readOne(machine, run, context); },
               tried, context.quiet()));
    if (!runs.isEmpty())
        return runs.first();
    Run deleted{run.record, run.folder};
    deleted.isOwn = run.isOwn;
    return deleted;
}

Result<Run> waitForEnd(Machine &machine, const Run &run, const Context &context)
{
    Run latest = run;
    const Result<> waited = persist(context, [&](const auto &underWay) -> Result<> {
        if (latest.mayGoOn())
            underWay();
        TD_TRY(scheduler, machine.scheduler(context));
        for (std::unique_ptr<TaskWatch> watch;;) {
            TD_TRY(now, refreshRun(machine, run, context));
            latest = now;
            if (!now.mayGoOn())
                return {};
            if (!watch) {
                TD_TRY(started, scheduler->watch(label::kRun + u'=' + run.record.id, context));
                watch = std::move(started);
            }
            TD_CHECK(watch->wait(needsPolling(now) ? 4s : 30s, context));
        }
    });
    TD_CHECK(waited);
    return latest;
}

Result<RunLister::Listing> RunLister::list(Machine &machine, Whose whose, const Context &context)
{
    const std::scoped_lock lock(m_mutex);
    qint64 revision = 0;
    const auto readFolders = [&] {
        Result<RunFolders> folders = m_folders.readAll(machine, context);
        revision = folders ? folders->revision : 0;
        return folders;
    };
    const auto listTasks = [&](const Scheduler &scheduler) -> Result<QList<Task>> {
        TD_TRY(filter, labelOfRuns(machine, whose, context));
        TD_TRY(tasks, scheduler.listAgain(filter, m_tasks, context));
        return m_tasks = tasks;
    };
    TD_TRY(runs, gatherRuns(machine, listTasks, readFolders, m_tried, context));
    return Listing{runs, digestOfRuns(runs, revision)};
}

Result<> RunLister::follow(Machine &machine, const std::function<void(const QList<Run> &)> &publish,
                           const Context &context)
{
    {
        const std::scoped_lock lock(m_mutex);
        m_tried.clear();
    }
    TD_TRY(scheduler, machine.scheduler(context));
    TD_TRY(watch, scheduler->watch(label::kOwner, context));
    QByteArray published;
    for (QSet<QString> alive;;) {
        TD_TRY(listing, list(machine, Whose::Everyone, context));
        const QList<Run> &runs = listing.runs;
        if (std::exchange(published, listing.digest) != listing.digest)
            publish(runs);
        const Run *ended = nullptr;
        for (const Run &run : runs) {
            if (run.mayGoOn())
                alive.insert(run.record.id);
            else if (alive.remove(run.record.id) && holdsSnapshots(run))
                ended = &run;
        }
        if (ended) // One call frees the snapshots of all runs that have ended.
            releaseSnapshots(machine, *ended, context);
        TD_CHECK(
            watch->wait(std::ranges::any_of(runs, needsPolling) ? Milliseconds(4s) : 24h, context));
        // A burst of events counts as one, and the launch that may have caused them goes first.
        TD_CHECK(sleepFor(200ms, context.stop));
        TD_CHECK(watch->wait(1ms, context));
    }
}

} // namespace td

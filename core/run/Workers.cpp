#include "core/run/Workers.h"

#include "core/base/Concurrent.h"
#include "core/run/RunFolder.h"
#include "core/run/SweepArrays.h"

#include <list>

namespace td {
namespace {

bool isRunningTask(const Task &task)
{
    return task.state == TaskState::Running;
}

bool wasEndedByRestart(const Task &task, const QDateTime &restarted)
{
    return task.state == TaskState::Exited && restarted > task.started;
}

/// The worker that has a trial, unless it is gone. A job of an array becomes a task only when it
/// begins, which may have been after the tasks were listed and before the queue was.
std::optional<Task> workerOfTrial(const Workers &workers, int number)
{
    if (workers.contains(number))
        return workers[number];
    if (!areJobsOfArrays(workers))
        return {};
    Task begun;
    begun.state = TaskState::Running;
    return begun;
}

Result<> handOver(Machine &machine, const QString &folder, const QList<int> &numbers,
                  const Context &context)
{
    Command command = Command::script(Script::load("sweep-handover"), {folder});
    for (const int number : numbers)
        command.add({QString::number(number)});
    TD_TRY(exit, machine.host().run(command, context.uncancellable()));
    return exit.ok() ? Result<>() : runFolderUnwritable(command, exit, folder, machine);
}

Result<bool> recoverTrials(Machine &machine, const QString &folder, const SweepQueue &queue,
                           const Workers &workers, const QDateTime &now, const Context &context)
{
    constexpr int kKilled = 137;
    bool hasActed = false;
    for (const auto &[trial, number] : queue.running.asKeyValueRange()) {
        const std::optional<Task> known = workerOfTrial(workers, number);
        if (known && known->state != TaskState::Exited)
            continue;
        const Task worker = known.value_or(Task());
        const QDateTime end = worker.finished.isValid() ? worker.finished : now;
        TD_CHECK(machine.host().run(
            Command::script(Script::load("sweep-recover"),
                            {folder, QString::number(number), trial,
                             QString::number(worker.exitCode == 0 ? kKilled : worker.exitCode),
                             QString::number(end.toSecsSinceEpoch()),
                             worker.oomKilled && worker.job
                                 ? u"oom"_s
                                 : kInterruptionNames.name(worker.interruption)}),
            context.uncancellable()));
        hasActed = true;
    }
    return hasActed;
}

} // namespace

QMap<QString, Workers> workersAmong(const QList<Task> &tasks, const QString &owner)
{
    QMap<QString, Workers> workers;
    for (const Task &task : tasks) {
        if (task.labels.contains(label::kWorker) && task.labels.value(label::kOwner) == owner)
            workers[task.labels.value(label::kRun)].insert(
                task.labels.value(label::kWorker).toInt(), task);
    }
    return workers;
}

void attachQueues(RunFolders &folders, const QMap<QString, Workers> &workers)
{
    for (const auto &[sweep, queue] : std::as_const(folders.sweeps).asKeyValueRange()) {
        const Workers own = workers.value(sweep);
        SweepState state = queue.state;
        if (own.isEmpty() && !queue.isBeingLaunched)
            state = SweepState::Lost;
        else if (state == SweepState::Going && !queue.isBeingLaunched &&
                 std::ranges::none_of(own, isRunningTask))
            state = SweepState::Halted;
        const std::optional<SlurmJob> array = pendingArrayOf(own);
        int place = 0;
        for (const auto &[entry, id] : queue.waiting.asKeyValueRange()) {
            const auto run = folders.byId.find(id);
            // A short trial may have begun and ended since the queue was read. It counts as waiting
            // until the next listing, as its worker may still be moving its files.
            const bool isCancelled =
                run != folders.byId.end() && run->noted && !run->began.isValid();
            if (queue.running.contains(id) || isCancelled)
                continue;
            ++place;
            if (run != folders.byId.end() && run->record.trial)
                run->queue = {place, entry, 0, state, queue.place, array};
        }
        for (const auto &[id, number] : queue.running.asKeyValueRange()) {
            const auto run = folders.byId.find(id);
            const std::optional<Task> worker = workerOfTrial(own, number);
            if (run == folders.byId.end() || !run->record.trial || !worker)
                continue;
            run->queue = {.worker = number, .sweep = state};
            run->training = worker;
            run->training->oomKilled = false; // That may have been an earlier trial.
        }
    }
}

Result<> startWorkers(Machine &machine, const QString &sweep, const QList<int> &numbers,
                      const Context &context)
{
    TD_TRY(account, machine.account(context));
    TD_TRY(scheduler, machine.scheduler(context));
    const Context brief = context.uncancellable();
    std::list<Concurrent<>> starts;
    for (const int number : numbers) {
        starts.emplace_back(brief, [&, number](const Context &own) {
            return scheduler->start(workerName(sweep, number), own);
        });
    }
    Result<> outcome;
    QList<int> started;
    for (qsizetype index = 0; Concurrent<> & start : starts) {
        if (const Result<> result = start.wait(); result)
            started.append(numbers[index]);
        else
            outcome = result;
        ++index;
    }
    if (started.isEmpty())
        return outcome;
    if (!outcome)
        context.report->warning(outcome.error());
    TD_TRY(runtime, machine.runtime(context));
    if (!keepsContainers(runtime->engine().kind)) // It then has no mounts to be handed.
        return {};
    return handOver(machine, account.runRoot + u'/' + sweep, started, context);
}

Result<bool> maintainWorkers(Machine &machine, const QString &sweep, const RunFolders &folders,
                             const Workers &workers, RestartCause restartCause,
                             QSet<QString> &tried, const Context &context)
{
    const SweepQueue queue = folders.sweeps.value(sweep);
    if (queue.isBeingLaunched)
        return false;
    TD_TRY(account, machine.account(context));
    const QString folder = account.runRoot + u'/' + sweep;
    const QDateTime now = QDateTime::currentDateTimeUtc().addSecs(folders.clockOffset.count());
    TD_TRY(hasRecovered, recoverTrials(machine, folder, queue, workers, now, context));

    if (areJobsOfArrays(workers)) {
        TD_TRY(hasActedOnArrays,
               maintainArrays(machine, sweep, queue, workers, restartCause, context));
        return hasRecovered || hasActedOnArrays;
    }
    qsizetype missing =
        queue.waiting.size() + queue.running.size() - std::ranges::count_if(workers, isRunningTask);
    QList<int> lacking;
    QList<int> idle;
    for (const auto &[number, task] : workers.asKeyValueRange()) {
        const bool mayStart = restartCause == RestartCause::User ||
                              wasEndedByRestart(task, folders.restarted) ||
                              (task.exitCode == 0 && task.startError.isEmpty());
        if (isRunningTask(task) && queue.lackingFolders.contains(number))
            lacking.append(number);
        else if (!isRunningTask(task) && mayStart && !tried.contains(task.id) && missing-- > 0)
            idle.append(number);
    }
    if (!lacking.isEmpty())
        TD_CHECK(handOver(machine, folder, lacking, context));
    if (idle.isEmpty())
        return hasRecovered;
    const Result<> started = startWorkers(machine, sweep, idle, context);
    for (const int number : started ? QList<int>() : idle)
        tried.insert(workers[number].id);
    TD_CHECK(started);
    return true;
}

bool waitedAtRestart(const Run &run, const QDateTime &restarted)
{
    constexpr int kGaveUp = 1;
    return run.isInCharge() && !run.record.trial && !run.queue.ticket.isEmpty() &&
           !run.stopRequested && run.training && wasEndedByRestart(*run.training, restarted) &&
           run.training->exitCode != kGaveUp;
}

} // namespace td

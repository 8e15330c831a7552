#include "core/run/Queue.h"

#include "core/run/RunActions.h"
#include "core/run/RunFolder.h"
#include "core/run/RunList.h"
#include "core/run/Workers.h"
#include <QLocale>

namespace td {
namespace {

Result<> changeQueue(Machine &machine, const Run &run, const Command &command,
                     const QByteArray &input, const Context &context)
{
    if (!run.isInCharge())
        return readOnly(run);
    context.report->command(machine.name(), command);
    TD_TRY(exit, machine.host().feed(command, input, context.uncancellable()));
    return exit.ok() ? Result<>() : runFolderUnwritable(command, exit, run.launchFolder(), machine);
}

Result<> restartWorkers(Machine &machine, const Run &trial, RestartCause restartCause,
                        const Context &context)
{
    const QString sweep = trial.record.trial.value_or(TrialOf()).sweep;
    TD_TRY(scheduler, machine.scheduler(context));
    TD_TRY(tasks, scheduler->list(label::kRun + u'=' + sweep, context));
    TD_TRY(folders, FolderReader::readOne(machine, trial, context));
    const Workers workers = workersAmong(tasks, trial.record.owner).value(sweep);
    if (const auto lost = sweepProblem(SweepState::Lost); lost && workers.isEmpty())
        return *lost;
    QSet<QString> tried;
    TD_CHECK(maintainWorkers(machine, sweep, folders, workers, restartCause, tried, context));
    return {};
}

Error noLongerWaits(const Run &run)
{
    return {ErrorCode::InvalidInput, Tr::tr("%1 does not wait in the queue.").arg(run.record.name),
            Tr::tr("Only a run that waits can be moved.")};
}

Result<> moveTrial(Machine &machine, const Run &trial, QueueEnd end, const Context &context)
{
    TD_TRY(folders, FolderReader::readOne(machine, trial, context));
    const auto waiting = folders.sweeps.value(trial.record.trial.value_or(TrialOf()).sweep).waiting;
    const QString entry = waiting.key(trial.record.id);
    if (entry.isEmpty())
        return noLongerWaits(trial);
    const auto rankOf = [](const QString &name) { return name.section(u'.', 0, 0).toInt(); };
    const int rank = end == QueueEnd::Front ? std::max(rankOf(waiting.firstKey()) - 1, 0)
                                            : rankOf(waiting.lastKey()) + 1;
    // A worker may take it just now, which is as good.
    const char *script =
        R"(cd -P -- "$1/trials" && [ ! -L .waiting ] && cd .waiting && { mv -T -- "$2" "$3" || [ ! -e "$2" ]; })";
    return changeQueue(
        machine, trial,
        Command::script(script, {trial.launchFolder(), entry, queueEntry(rank, trial.record.id)}),
        {}, context);
}

Result<> moveSingleRun(Machine &machine, const Run &run, QueueEnd end, const Context &context)
{
    TD_TRY(runs, listRuns(machine, context));
    runs.removeIf([](const Run &one) {
        return one.record.trial || !one.isAlive() || one.queue.ticket.isEmpty();
    });
    std::ranges::sort(runs, {}, [](const Run &one) { return one.queue.ticket; });
    const auto own =
        std::ranges::find(runs, run.record.id, [](const Run &one) { return one.record.id; });
    if (own == runs.end())
        return noLongerWaits(run);
    const qsizetype index = own - runs.begin();
    QList<Run> moved = runs;
    moved.move(index, end == QueueEnd::Front ? 0 : runs.size() - 1);
    // A run can write to its state folder, and so could put a link there.
    Command command = Command::script(R"sh(while [ $# -gt 1 ]; do
    echo "$2" >"$1/.ticket" && mv -T -- "$1/.ticket" "$1/state/ticket" || exit; shift 2
done)sh");
    for (qsizetype place = 0; place < moved.size(); ++place)
        command.add({moved[place].folder, runs[place].queue.ticket});
    return changeQueue(machine, run, command, {}, context);
}

} // namespace

QString queueEntry(int rank, const QString &trial)
{
    return u"%1.%2"_s.arg(rank, 7, 10, QChar(u'0')).arg(trial);
}

Result<> pauseSweep(Machine &machine, const Run &trial, const Context &context)
{
    const char *script = R"(echo asked >"$1/.paused" && mv -T -- "$1/.paused" "$1/trials/.paused")";
    return changeQueue(machine, trial, Command::script(script, {trial.launchFolder()}), {},
                       context);
}

Result<> resumeSweep(Machine &machine, const Run &trial, const Context &context)
{
    TD_CHECK(changeQueue(machine, trial,
                         {"rm", "-f", "--", trial.launchFolder() + u"/trials/.paused"_s}, {},
                         context));
    return restartWorkers(machine, trial, RestartCause::User, context);
}

Result<> wakeSweep(Machine &machine, const Run &trial, const Context &context)
{
    return restartWorkers(machine, trial, RestartCause::TrialsAdded, context);
}

Result<> cancelTrials(Machine &machine, const QList<Run> &trials, const Context &context)
{
    QByteArray entries;
    for (const Run &trial : trials)
        entries += trial.isQueuedTrial() ? trial.queue.ticket.toUtf8() + '\n' : QByteArray();
    if (entries.isEmpty())
        return {};
    return changeQueue(
        machine, trials.first(),
        Command::script(Script::load("sweep-cancel"), {trials.first().launchFolder()}), entries,
        context);
}

Result<> moveInQueue(Machine &machine, const Run &run, QueueEnd end, const Context &context)
{
    if (!run.isInCharge())
        return readOnly(run);
    return run.record.trial ? moveTrial(machine, run, end, context)
                            : moveSingleRun(machine, run, end, context);
}

QString describePlace(const Run &run)
{
    // A sweep's next trial waits for what its array does.
    if (const auto job = run.queue.place == 1 ? run.queue.array : run.job();
        job && job->isPending) {
        const QString reason = describePendingReason(job->reason);
        const QDateTime start = job->expectedStart.addSecs(-run.clockOffset.count()).toLocalTime();
        if (!start.isValid() || start < QDateTime::currentDateTime())
            return reason;
        return Tr::tr("%1, and may start at %2")
            .arg(reason, QLocale().toString(start, start.date() == QDate::currentDate()
                                                       ? u"HH:mm"_s
                                                       : Tr::tr("d MMM HH:mm")));
    }
    if (run.queue.place == 0)
        return Tr::tr("starts when GPUs are free");
    return (run.record.trial ? Tr::tr("number %1 in its sweep's queue")
                             : Tr::tr("number %1 in the queue"))
        .arg(run.queue.place);
}

std::optional<Error> sweepProblem(SweepState state)
{
    switch (state) {
    case SweepState::Going:
        break;
    case SweepState::Paused:
        return Error{ErrorCode::Failed, Tr::tr("The sweep is paused."),
                     Tr::tr("No more trials start until you resume it.")};
    case SweepState::Failing:
        return Error{
            ErrorCode::Failed,
            Tr::tr("The sweep has paused, because its first three trials failed in the same way."),
            Tr::tr("Read the log of one. Then resume the sweep, or cancel the rest and run the "
                   "corrected code.")};
    case SweepState::Halted:
        return Error{
            ErrorCode::Failed, Tr::tr("The workers that run the sweep's trials have ended."),
            Tr::tr("Someone may have stopped them. Resume the sweep to start them again.")};
    case SweepState::Lost:
        return Error{
            ErrorCode::NotFound, Tr::tr("The workers that run the sweep's trials were removed."),
            Tr::tr("Its results are still there. Run the remaining trials as a new sweep.")};
    }
    return {};
}

} // namespace td

#include "core/run/RunActions.h"

#include "core/base/Text.h"
#include "core/run/Queue.h"
#include "core/run/RunCode.h"
#include "core/run/RunFolder.h"
#include "core/run/RunList.h"

#include <QDir>

namespace td {
namespace {

/// A label is anyone's to write, so a folder that one names has to be called after the run.
bool hasPlausibleFolder(const Run &run)
{
    return isRunId(run.record.id) && QDir::cleanPath(run.folder).section(u'/', -1) == run.record.id;
}

/// A run that never started gives up its container, and with it its GPUs. Its folder stays.
Result<> withdraw(Machine &machine, Run run, const Context &context)
{
    constexpr int kTerminated = 143;
    TD_TRY(scheduler, machine.scheduler(context));
    if (run.training)
        TD_CHECK(scheduler->removeIdle(run.training->id, context));
    run.training = Task{};
    run.training->state = TaskState::Exited;
    run.training->exitCode = kTerminated;
    run.training->finished = QDateTime::currentDateTimeUtc().addSecs(run.clockOffset.count());
    return noteEndings(machine.host(), {run}, context);
}

bool isAbandoned(const Run &run)
{
    // Version 1 leaves no sign of a launch that is under way, but none took this long.
    constexpr int kLongestLaunchSeconds = 300;
    if (!run.isInCharge() || !run.hasFolder || run.state() != RunState::NotStarted)
        return false;
    if (run.isSupervised())
        return run.launch == LaunchState::Abandoned;
    return run.training &&
           run.training->created.secsTo(QDateTime::currentDateTimeUtc()) + run.clockOffset.count() >
               kLongestLaunchSeconds;
}

Result<> restoreOwnership(Machine &machine, const QString &folder, const Context &context)
{
    TD_TRY(account, machine.account(context));
    TD_TRY(runtime, machine.runtime(context));
    // Under a rootless engine, a container's root is the account.
    const QString owner =
        runtime->engine().rootless ? u"0:0"_s : u"%1:%2"_s.arg(account.uid).arg(account.gid);
    return runtime->takeOwnership(folder, owner, context);
}

bool canBeStopped(const Run &run)
{
    return run.isAlive() || run.isQueuedTrial() || run.state() == RunState::NotStarted;
}

/// Its worker sees the mark, and passes Stop on.
Result<> stopTrial(Machine &machine, Run trial, const Context &context)
{
    while (trial.mayGoOn()) {
        TD_CHECK(cancelTrials(machine, {trial}, context));
        TD_CHECK(sleepFor(std::chrono::milliseconds(trial.isAlive() ? 700 : 0), context.stop));
        TD_TRY(now, refreshRun(machine, trial, context));
        trial = now;
    }
    return {};
}

/// A sweep goes with the last of its trials.
Result<> deleteSweepIfEmpty(Machine &machine, const Run &trial, const Context &context)
{
    const QString folder = trial.launchFolder();
    TD_TRY(left, machine.host().run({"ls", "--", folder + u"/trials"_s}, context));
    if (!left.ok() || !left.output.isEmpty())
        return {};
    TD_TRY(scheduler, machine.scheduler(context));
    TD_TRY(workers, scheduler->list(label::kRun + u'=' + folder.section(u'/', -1), context));
    for (const Task &worker : workers)
        TD_CHECK(scheduler->remove(worker.id, context));
    const Result<> deleted = deleteRunFolder(machine, folder, context);
    return !deleted && restoreOwnership(machine, folder, context)
               ? deleteRunFolder(machine, folder, context)
               : deleted;
}

/// A sweep's code can write to a trial's folder, and so could put a link in the file's place.
Result<> writeInFolder(Machine &machine, const Run &run, const QString &name,
                       const QByteArray &contents, const Context &context)
{
    const Command command =
        Command::script(R"(rm -f -- "$1/.$2"; set -C; cat >"$1/.$2" && mv -T -- "$1/.$2" "$1/$2")",
                        {run.folder, name});
    TD_TRY(exit, machine.host().feed(command, contents, context));
    return exit.ok() ? Result<>() : runFolderUnwritable(command, exit, run.folder, machine);
}

} // namespace

Error readOnly(const Run &run)
{
    if (run.isOwn) {
        return {
            ErrorCode::InvalidInput,
            Tr::tr("%1 was started by hand, and Traindock only watches it.").arg(run.record.name),
            Tr::tr("Stop its container on the Servers page, or with docker stop.")};
    }
    return {ErrorCode::InvalidInput,
            Tr::tr("%1 is a run of %2, and is read-only for you.")
                .arg(run.record.name, run.record.owner),
            Tr::tr("Ask its owner.")};
}

Result<> stopRun(Machine &machine, const Run &run, const Context &context)
{
    if (!canBeStopped(run))
        return {};
    TD_TRY(scheduler, machine.scheduler(context));
    context.report->status(Tr::tr("Stopping %1, with time to save…").arg(run.record.name));
    TD_CHECK(markStopped(machine, run, context));
    if (run.record.trial)
        return stopTrial(machine, run, context);
    // Its launch may have got further meanwhile. One that has made no task yet will see the mark.
    TD_TRY(now, run.isAlive() ? run : refreshRun(machine, run, context));
    if (!now.isAlive()) {
        const Result<> withdrawn = canBeStopped(now) ? withdraw(machine, now, context) : Result<>();
        if (withdrawn)
            return {};
        now = refreshRun(machine, run, context).value_or(now);
        if (!now.isAlive()) // Otherwise it has been started just now.
            return withdrawn;
    }
    // The supervisor ends the grace itself, and then needs a moment to write the ending.
    constexpr std::chrono::seconds kTimeForEnding{30};
    const Json &grace = member(run.record.spec, "grace");
    std::optional<std::chrono::seconds> patience;
    if (run.isSupervised() && grace.is_number())
        patience = std::chrono::seconds(numberOf(grace)) + kTimeForEnding;
    TD_CHECK(scheduler->stop(now.training->id, patience, context));
    releaseSnapshots(machine, run, context);
    return {};
}

Result<> markStopped(Machine &machine, const Run &run, const Context &context)
{
    if (!canBeStopped(run))
        return {};
    if (!run.isInCharge())
        return readOnly(run);
    TD_CHECK(machine.scheduler(context));
    // A full disk must not prevent the stop, so the exit code does not count.
    TD_CHECK(machine.host().run(
        Command::script(R"(rm -f -- "$1/stop-requested"; set -C; echo >"$1/stop-requested")",
                        {run.folder}),
        context));
    return {};
}

Result<> writeNote(Machine &machine, const Run &run, const QString &note, const Context &context)
{
    if (!run.isOwn)
        return readOnly(run);
    if (note.size() > kLongestNote) {
        return Error{ErrorCode::InvalidInput,
                     Tr::tr("A note holds at most %1 characters.").arg(kLongestNote),
                     Tr::tr("Shorten it.")};
    }
    return writeInFolder(machine, run, u"note"_s, withoutControls(note).toUtf8(), context);
}

Result<> writeLabels(Machine &machine, const Run &run, const RunLabels &labels,
                     const Context &context)
{
    if (!run.isOwn)
        return readOnly(run);
    if (labels.name.size() > kLongestLabel || labels.tags.join(u' ').size() > kLongestLabel) {
        return Error{
            ErrorCode::InvalidInput,
            Tr::tr("A name, or all tags together, hold at most %1 characters.").arg(kLongestLabel),
            Tr::tr("Shorten it.")};
    }
    if (!labels.name.isEmpty() && labels.name != run.record.name) {
        TD_TRY(runs, listRuns(machine, context));
        if (std::ranges::count(runs, labels.name,
                               [](const Run &other) { return other.record.name; }) > 0)
            return runNameTaken(labels.name, machine.name());
    }
    return writeInFolder(machine, run, u"labels.json"_s, jsonText(labelsToJson(labels)), context);
}

Result<> deleteRun(Machine &machine, const Run &run, const Context &context)
{
    if (!run.isOwn)
        return readOnly(run);
    if (run.record.trial) // Its worker goes on with the next, so it cannot be killed.
        TD_CHECK(stopRun(machine, run, context));
    TD_TRY(scheduler, machine.scheduler(context));
    TD_TRY(tasks, scheduler->list(label::kRun + u'=' + run.record.id, context));
    for (const Task &task : tasks)
        TD_CHECK(scheduler->remove(task.id, context));
    if (!hasPlausibleFolder(run))
        return {};
    Run ended = run;
    ended.training.reset();
    std::ignore = reclaimOutputs(machine, ended, context); // The deletion says what is left.
    Result<> deleted = deleteRunFolder(machine, run.folder, context);
    // An overlay and the engine leave files of root's, whoever the code runs as.
    if (!deleted && run.record.code && restoreOwnership(machine, run.launchFolder(), context))
        deleted = deleteRunFolder(machine, run.folder, context);
    if (deleted && run.record.trial)
        deleted = deleteSweepIfEmpty(machine, run, context);
    releaseSnapshots(machine, run, context);
    return deleted;
}

Result<> reclaimOutputs(Machine &machine, const Run &run, const Context &context)
{
    TD_TRY(account, machine.account(context));
    const bool mayBeRoots = run.record.containerUser == u"0:0" || run.isDamaged;
    if (!run.isInCharge() || !mayBeRoots || account.uid == 0 || !hasPlausibleFolder(run))
        return {};
    // While it runs, root makes new files all the time, so only those that are in the way count.
    const char *script =
        run.isAlive()
            ? R"(find "$1" ! -type l ! -user "$2" \( ! -readable -o -type d ! -executable \) -print -quit)"
            : R"(find "$1" ! -user "$2" -print -quit)";
    QStringList folders{run.outputsFolder()};
    if (run.record.code && !run.record.code->holdsResults)
        folders.append(run.workingFolder());
    for (const QString &folder : std::as_const(folders)) {
        TD_TRY(found,
               machine.host().run(Command::script(script, {folder, QString::number(account.uid)}),
                                  context));
        const Result<> taken =
            found.output.isEmpty()
                ? Result<>()
                : restoreOwnership(machine, run.record.trial ? run.outputsMount().source : folder,
                                   context);
        TD_CHECK(context.checkStop());
        if (!taken)
            context.report->warning(taken.error());
    }
    return {};
}

Result<> clearAbandonedLaunches(Machine &machine, const QList<Run> &runs, const Context &context)
{
    TD_TRY(scheduler, machine.scheduler(context));
    for (const Run &run : runs) {
        if (!isAbandoned(run))
            continue;
        // The killed launch may have asked for the start already. So the container is not forced,
        // and the folder is looked at once more.
        if (run.training && !scheduler->removeIdle(run.training->id, context))
            continue;
        TD_TRY(now, refreshRun(machine, run, context));
        if (!now.training && !now.noted && !now.began.isValid())
            TD_CHECK(deleteRunFolder(machine, run.folder, context));
    }
    return {};
}

} // namespace td

#include "core/run/SweepRecord.h"

#include "core/project/Parameters.h"
#include "core/project/Trials.h"
#include "core/run/FolderReader.h"
#include "core/run/Queue.h"
#include "core/run/RunActions.h"
#include "core/run/RunFolder.h"
#include "core/snapshot/SnapshotStore.h"

namespace td {

Json sweepRecordToJson(const SweepRecord &sweep)
{
    return {{"version", kSweepVersion},
            {"run", recordToJson(sweep.run)},
            {"command", sweep.scripts.command},
            {"resume", sweep.scripts.resume}};
}

std::optional<SweepRecord> sweepRecordFromJson(const Json &json)
{
    const std::optional<RunRecord> run = recordFromJson(member(json, "run"));
    if (!run || !run->spec.is_object() || numberOf(member(json, "version")) != kSweepVersion)
        return {};
    return SweepRecord{*run, {textOf(member(json, "command")), textOf(member(json, "resume"))}};
}

Run trialOf(const SweepRecord &sweep, const QString &sweepFolder, const NumberedTrial &trial,
            int rank)
{
    Run run{sweep.run, {}};
    RunRecord &record = run.record;
    record.trial = {record.id, record.name, trial.number};
    record.id += u'-' + QString::number(trial.number);
    record.name += u'-' + QString::number(trial.number);
    record.created = record.created.addMSecs(trial.number);
    record.command = fillIn(record.command, wordsOfMarks(trial.parameters));
    record.spec["params"] = variablesToJson(trial.parameters);
    run.folder = sweepFolder + u"/trials/"_s + record.id;
    run.hasFolder = true;
    run.queue.ticket = queueEntry(rank, record.id);
    return run;
}

QList<TarItem> trialFiles(const SweepRecord &sweep, const Run &trial)
{
    const MarkWords words = wordsOfMarks(parametersOf(trial.record.spec));
    QList<TarItem> files = runFolderFiles(trial);
    files.append({u"command"_s, fillIn(sweep.scripts.command, words).toUtf8(), 0644});
    if (!sweep.scripts.resume.isEmpty())
        files.append({u"resume"_s, fillIn(sweep.scripts.resume, words).toUtf8(), 0644});
    if (trial.record.code) {
        files.append({u"project"_s, {}, 0777});
        files.append({u"snapshot-files"_s, {}, 0777, 0, 0, u"../../snapshot-files"_s});
    }
    for (TarItem &file : files)
        file.path.prepend(u"trials/%1/"_s.arg(trial.record.id));
    files.append({u"trials/.waiting/"_s + trial.queue.ticket, QByteArray(""), 0644});
    return files;
}

Result<QList<Run>> addTrials(Machine &machine, const Run &known, const Sweep &more, int lastNumber,
                             const Context &context)
{
    constexpr int kDataIsGone = 3;
    if (!known.isInCharge())
        return readOnly(known);
    const QString folder = known.launchFolder();
    TD_TRY(account, machine.account(context));
    TD_TRY(text, machine.host().run({"cat", "--", folder + u"/sweep.json"_s}, context));
    std::optional<SweepRecord> sweep = sweepRecordFromJson(parseJson(text.output));
    if (!sweep || !known.record.trial || sweep->run.id != known.record.trial->sweep) {
        return Error{ErrorCode::NotFound, Tr::tr("The settings of %1 cannot be read.").arg(folder),
                     Tr::tr("Run it from its project instead.")};
    }
    const Parameters usual = parametersOf(sweep->run.spec);
    TD_TRY(trials, trialsOf(more, usual));
    for (const Parameters &trial : std::as_const(trials)) {
        for (const Variable &parameter : trial)
            TD_CHECK(usual.contains(parameter)
                         ? Result<>()
                         : checkParameterIsUsed(parameter.name, sweep->run.command));
    }
    TD_CHECK(wakeSweep(machine, known, context)); // It fails if the workers are gone.

    TD_TRY(folders, FolderReader::readOne(machine, known, context));
    const auto waiting = folders.sweeps.value(sweep->run.id).waiting;
    int rank = waiting.isEmpty() ? kFirstRank : waiting.lastKey().section(u'.', 0, 0).toInt();
    sweep->run.created = QDateTime::currentDateTimeUtc();
    QList<Run> runs;
    QList<TarItem> files;
    for (const Parameters &parameters : std::as_const(trials)) {
        runs.append(trialOf(*sweep, folder, {++lastNumber, parameters}, ++rank));
        files += trialFiles(*sweep, runs.last());
    }
    const Command command =
        Command::script(Script::load("sweep-add"), {folder, snapshotStoreOf(account)});
    context.report->command(machine.name(), command);
    TD_TRY(exit, machine.host().feed(command, makeTar(files), context.uncancellable()));
    if (exit.code == kDataIsGone) {
        return Error{ErrorCode::NotFound,
                     Tr::tr("The data of that sweep has since been replaced by a newer version."),
                     Tr::tr("Run these trials as a new sweep, from the project.")};
    }
    if (!exit.ok())
        return runFolderUnwritable(command, exit, folder, machine);
    // A worker that has just found the queue empty takes a moment to show as ended.
    std::ignore = sleepFor(std::chrono::milliseconds(500), context.stop);
    TD_CHECK(wakeSweep(machine, known, context.uncancellable()));
    return runs;
}

} // namespace td

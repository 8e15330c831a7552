#include "core/storage/Removal.h"

#include "core/diagnosis/Rescue.h"
#include "core/metrics/Metrics.h"
#include "core/results/CopyRecord.h"
#include "core/results/DownloadOutputs.h"
#include "core/results/Retention.h"
#include "core/run/RunActions.h"
#include "core/run/RunGroup.h"
#include "core/run/RunLog.h"

#include <QDir>
#include <QSaveFile>

namespace td {
namespace {

class LogSaver : public Reporter
{
public:
    explicit LogSaver(QSaveFile &file) : m_file(file) {}
    void output(const QByteArray &bytes) override { m_file.write(bytes); }

private:
    QSaveFile &m_file;
};

Result<> saveLog(const RunRef &subject, const QString &folder, const Context &context)
{
    QSaveFile file(QDir(folder).filePath(u"traindock-%1.log"_s.arg(subject.run.record.id)));
    LogSaver saver(file);
    if (file.open(QIODevice::WriteOnly)) {
        const Result<> read =
            readLog(*subject.machine, subject.run, {}, context.reportingTo(saver));
        if (!read) // A run that never started has no log.
            return read.error().code == ErrorCode::NotFound ? Result<>() : read;
    }
    if (file.commit())
        return {};
    return Error{ErrorCode::Failed,
                 Tr::tr("Cannot write %1: %2.").arg(file.fileName(), file.errorString()),
                 Tr::tr("Choose another folder, or check its permissions and the free space.")};
}

Result<> deleteParts(const QList<RunRef> &parts, const Context &context)
{
    // The first goes last, so that what a failure leaves is still listed as the same run.
    for (auto part = parts.rbegin(); part != parts.rend(); ++part) {
        TD_CHECK(deleteRun(*part->machine, part->run, context));
        forgetCopies(part->run);
    }
    return {};
}

} // namespace

Result<> deleteRuns(const QList<RunRef> &runs, const Context &context)
{
    Result<> outcome;
    for (const QList<RunRef> &parts : wholeRunsOf(runs)) {
        TD_CHECK(context.checkStop());
        if (const Result<> deleted = deleteParts(parts, context); outcome)
            outcome = deleted;
    }
    return context.stop.stop_requested() ? Error::cancelled() : outcome;
}

Result<> downloadEverything(const Settings &settings, const RunRef &subject, const QString &folder,
                            const Context &context)
{
    const auto &[machine, run] = subject;
    if (run.mayGoOn()) {
        return Error{ErrorCode::Busy, Tr::tr("%1 may still be writing.").arg(run.record.name),
                     Tr::tr("Wait for its end, or stop it. Its files stay until you delete it.")};
    }
    if (!run.isInCharge())
        return {};
    if (run.training || run.record.code)
        TD_CHECK(diagnosis::rescueStrays(*machine, run, context, diagnosis::StrayScope::All));
    TD_CHECK(noteCopies(run, folder));
    RunResults source(subject);
    // A checkpoint that is not whole must not replace one that is.
    TD_TRY(report, downloadOutputs(source, {folder}, context));
    QSet<QByteArray> flawed;
    for (const auto &[path, error] : report.skipped.asKeyValueRange()) {
        if (error.reason != Reason::Incomplete)
            return error;
        flawed.insert(path);
    }
    if (!flawed.isEmpty()) {
        const QString aside = QDir(folder).filePath(u"incomplete"_s);
        TD_CHECK(noteCopies(run, aside));
        TD_CHECK(downloadOutputs(
            source, {.folder = aside, .selection = flawed, .takesIncomplete = true}, context));
    }
    TD_CHECK(saveLog(subject, folder, context));
    TD_TRY(loss, findLoss(settings, subject, context));
    if (loss.isNone())
        return {};
    return loss.doubt.value_or(
        Error{ErrorCode::Failed,
              Tr::tr("%1 was not deleted, since some of its files have not arrived.")
                  .arg(run.record.name),
              Tr::tr("Choose a folder outside the run's own, and try again."),
              describeOutputs(loss.outputs, 20).join(u'\n')});
}

Result<> deleteOutputs(const RunRef &subject, const QList<Output> &outputs, const Context &context)
{
    const auto &[machine, run] = subject;
    if (!run.isInCharge())
        return readOnly(run);
    TD_TRY(now, RunResults(subject).list(context));
    QByteArray paths;
    for (const Output &output : outputs) {
        const bool isFolder = output.shape == Shape::Folder;
        Listing files = isFolder ? entriesBelow(now.entries, output.entry.path) : Listing();
        for (const FileEntry &file : isFolder ? Listing() : output.files) {
            if (const FileEntry *current = findEntry(now.entries, file.path))
                files.append(*current);
        }
        files.removeIf([](const FileEntry &file) { return file.type == FileEntry::Type::Folder; });
        if (homeOf(files, output.files) != Home::Yes) {
            return Error{ErrorCode::Busy,
                         Tr::tr("Nothing was deleted, since %1 has changed meanwhile.")
                             .arg(output.entry.displayPath()),
                         Tr::tr("Look at the files again, and choose anew.")};
        }
        for (const FileEntry &entry : isFolder ? Listing{output.entry} : files)
            paths += "./" + entry.path + '\0';
    }
    const Command command = Command::script(Script::load("delete-outputs"), {run.outputsFolder()});
    TD_TRY(exit, machine->host().feed(command, paths, context));
    if (exit.ok())
        return {};
    return commandFailed(command, exit,
                         Tr::tr("Cannot delete all of these files of %1.").arg(run.record.name),
                         Tr::tr("They may belong to another account. The details name them."));
}

Result<QList<Output>> findSurplus(const RunRef &subject, const Retention &retention,
                                  const Context &context)
{
    Series curve;
    if (!retention.metric.isEmpty()) {
        RunMetrics metrics = cachedMetrics(subject.run);
        TD_CHECK(refreshMetrics(subject.machine->host(), subject.run, metrics, context));
        TD_TRY(found, findCurve(metrics.scalars, retention.metric));
        curve = found;
    }
    TD_TRY(server, RunResults(subject).list(context));
    QList<Output> outputs = outputsOf(server.entries, {});
    Listing checkpoints;
    QSet<QByteArray> linked; // As by last.ckpt, which may be a link to the newest.
    for (const Output &output : std::as_const(outputs)) {
        const FileEntry &entry = output.entry;
        if (entry.type == FileEntry::Type::Link)
            linked.insert(
                baseName(entry.linkTarget.chopped(entry.linkTarget.endsWith('/') ? 1 : 0)));
        else if (output.isUsable())
            checkpoints.append(entry);
    }
    const QSet<QByteArray> surplus =
        surplusCheckpoints(checkpoints, retention, curve, !subject.run.mayGoOn());
    outputs.removeIf([&](const Output &output) {
        return !surplus.contains(output.entry.path) || linked.contains(baseName(output.entry.path));
    });
    return outputs;
}

} // namespace td

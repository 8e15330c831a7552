#include "core/results/FetchBest.h"

#include "core/machine/Machine.h"
#include "core/metrics/Metrics.h"
#include "core/results/CopyRecord.h"
#include "core/results/DownloadOutputs.h"

#include <QDir>

namespace td {

Result<QString> fetchBestCheckpoint(const RunRef &subject, const Goal &goal, const QString &folder,
                                    const Context &context)
{
    const QString &name = subject.run.record.name;
    RunResults source(subject);
    TD_TRY(metrics, readMetrics(subject.machine->host(), subject.run, context));
    TD_TRY(listing, listOutputs(source, folder, context));
    Listing checkpoints;
    for (const Output &output : std::as_const(listing.outputs)) {
        if (output.isUsable() && !output.isPart() && output.entry.type != FileEntry::Type::Link)
            checkpoints.append(output.entry);
    }
    const auto best = findBestCheckpoint(
        checkpoints, findCurve(metrics.scalars, goal.metric).value_or(Series()), goal.isLowestBest);
    if (!best) {
        return Error{ErrorCode::NotFound, Tr::tr("%1 has no whole checkpoint.").arg(name),
                     Tr::tr("Its Files tab shows what it has written.")};
    }
    DownloadRequest request{folder, {best->path}};
    for (const Output &output : std::as_const(listing.outputs)) {
        if (output.isCompanion && !output.isPart() &&
            parentPath(output.entry.path) == parentPath(best->path))
            request.selection.insert(output.entry.path);
    }
    std::ignore = noteCopies(subject.run, folder);
    TD_TRY(report, downloadOutputs(source, request, context));
    if (const auto problem = report.problem())
        return *problem;
    const QString path = QDir(folder).filePath(QString::fromUtf8(best->path));
    if (!QFileInfo::exists(path)) {
        return Error{ErrorCode::Busy,
                     Tr::tr("%1 changed while it was copied.").arg(QString::fromUtf8(best->path)),
                     Tr::tr("Stop its run first, or choose a checkpoint that stays.")};
    }
    const QStringList reasons{
        Tr::tr("The code has called it the best."),
        Tr::tr("Of those that were saved, it has the best %1.").arg(goal.metric),
        Tr::tr("It is the run's only checkpoint."),
        Tr::tr("It is the newest, since the run's files do not tell which is best.")};
    return Tr::tr("The checkpoint of %1 is now at %2.").arg(name, path) + u' ' +
           reasons.at(qsizetype(best->basis));
}

} // namespace td

#include "core/run/RunCode.h"

#include "core/run/RunActions.h"
#include "core/snapshot/Restore.h"
#include "core/snapshot/SnapshotStore.h"

namespace td {

Result<Snapshot> readRunSnapshot(Machine &machine, const Run &run, const Context &context)
{
    if (!run.isInCharge())
        return readOnly(run);
    if (!run.record.code) {
        return Error{ErrorCode::NotFound,
                     Tr::tr("%1 has no snapshot. Its code is in the image %2.")
                         .arg(run.record.name, run.record.imageReference),
                     Tr::tr("Add “code: .” to traindock.yaml, and later runs will have one.")};
    }
    TD_TRY(account, machine.account(context));
    return readSnapshot(machine.host(), snapshotStoreOf(account), run.record.code->snapshot,
                        context);
}

Result<QByteArray> readRunPatch(Machine &machine, const Run &run, const Context &context)
{
    TD_TRY(exit,
           machine.host().run({"cat", "--", run.launchFolder() + u'/' + kPatchFile}, context));
    return exit.output;
}

Result<QByteArrayList> readRunImageFiles(Machine &machine, const Run &run, const Context &context)
{
    TD_TRY(exit,
           machine.host().run({"cat", "--", run.launchFolder() + u'/' + kImageFilesFile}, context));
    QByteArrayList paths = exit.output.split('\n');
    paths.removeAll(QByteArray());
    return paths;
}

Result<Snapshot> restoreRunCode(Machine &machine, const Run &run, const QString &folder,
                                const Context &context)
{
    TD_TRY(snapshot, readRunSnapshot(machine, run, context));
    TD_TRY(account, machine.account(context));
    TD_CHECK(restoreSnapshot(machine.host(), snapshotStoreOf(account), snapshot, folder, context));
    return snapshot;
}

bool holdsSnapshots(const Run &run)
{
    return run.isInCharge() &&
           (run.record.code || !run.record.datasetVersions.join(QString()).isEmpty());
}

void releaseSnapshots(Machine &machine, const Run &run, const Context &context)
{
    if (!holdsSnapshots(run))
        return;
    if (const auto account = machine.account(context))
        std::ignore = tidySnapshots(machine.host(), snapshotStoreOf(*account), context);
}

} // namespace td

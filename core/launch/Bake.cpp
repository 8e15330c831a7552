#include "core/launch/Bake.h"

#include "core/launch/ImageBuild.h"
#include "core/plan/LaunchPlan.h"
#include "core/run/Purpose.h"
#include "core/run/RunActions.h"
#include "core/run/RunCode.h"
#include "core/runtime/docker/Commit.h"
#include "core/ship/ImageFile.h"
#include "core/snapshot/SnapshotStore.h"

namespace td {
namespace {

/// What the image has in the working folder that the run did not see there.
Result<QByteArrayList> findHiddenFiles(Machine &server, const Run &run, const ImageWithFiles &image,
                                       const Context &context)
{
    TD_TRY(shown, readRunImageFiles(server, run, context));
    QSet<QByteArray> above;
    for (const QByteArray &path : std::as_const(shown)) {
        for (QByteArray folder = parentPath(path); !folder.isEmpty(); folder = parentPath(folder))
            above.insert(folder);
    }
    const QSet<QByteArray> kept(shown.begin(), shown.end());
    TD_TRY(runtime, server.runtime(context));
    TD_TRY(paths, runtime->listInImage(image.base, image.workDir, context));
    QByteArrayList hidden =
        unknownPaths(paths, [&](const QByteArray &path) { return above.contains(path); });
    hidden.removeIf([&kept](const QByteArray &path) { return kept.contains(path); });
    return hidden;
}

} // namespace

Result<QString> bakeRun(Machine &server, const Run &run, const QString &file,
                        const Context &context)
{
    if (!run.isInCharge())
        return readOnly(run);
    TD_TRY(project, projectOf(run));
    TD_TRY(docker, server.docker(context));
    TD_TRY(account, server.account(context));
    TD_TRY(base, docker.image(imageOf(run).value, context));
    context.report->status(
        Tr::tr("Baking %1 into an image on %2…").arg(run.record.name, server.name()));
    ImageWithFiles image{.base = base.id,
                         .tag = u"traindock-run:"_s + run.record.id,
                         .source = {},
                         .workDir = workDirOf(project.spec, base),
                         .removed = {},
                         .env = project.spec.env,
                         .entrypoint = project.spec.command.isEmpty() ? QStringList()
                                                                      : wrapperEntrypoint(base),
                         .command = {u"sh"_s, u"-c"_s, run.record.command}};
    SnapshotStore store(server.host(), account);
    if (run.record.code) {
        TD_TRY(snapshot, readRunSnapshot(server, run, context));
        TD_CHECK(store.send({snapshot}, {u"repeat"_s}, context));
        TD_TRY(hidden, findHiddenFiles(server, run, image, context));
        image.source = snapshotTree(store.path(), snapshot.id());
        image.removed = hidden;
    }
    TD_CHECK(commitImage(docker, image, context));
    if (!file.isEmpty())
        TD_CHECK(saveImage(docker, image.tag, file, context));
    return image.tag;
}

} // namespace td

#include "core/dashboard/BundledImage.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/ship/Ship.h"

#include <QTemporaryDir>

namespace td {
namespace {

Result<> buildBundled(Machine &desktop, const QByteArray &recipe, const QString &name,
                      const Context &context)
{
    TD_TRY(docker, desktop.docker(context));
    TD_TRY(built, docker.findImage(name, context));
    if (built)
        return {};
    context.report->status(Tr::tr("Building a small image with TensorBoard, this once…"));
    const QTemporaryDir folder(cacheFolder(u"build"_s) + u"/XXXXXX"_s);
    const QString dockerfile = folder.filePath(u"Dockerfile"_s);
    TD_CHECK(writeAtomically(dockerfile, recipe));
    return docker.build({folder.path(), dockerfile, {}, name}, context);
}

Result<Image> buildAndShip(Machine &server, const Context &context)
{
    TD_TRY(recipe, readSmallFile(u":/templates/dashboard.Dockerfile"_s, kMiB));
    const QString name = u"traindock-dashboard:"_s + sha256Hex(recipe).left(12);
    TD_TRY(docker, server.docker(context));
    TD_TRY(shipped, docker.findImage(name, context));
    if (shipped)
        return *shipped;

    const auto desktop = Machine::local();
    if (const Result<> built = buildBundled(*desktop, recipe, name, context); !built) {
        TD_CHECK(context.checkStop());
        return Error{ErrorCode::NotFound,
                     Tr::tr("The image has no TensorBoard, and this computer could not build one "
                            "that has. Training is not affected."),
                     Tr::tr("That takes Docker and the internet here, once. Or add “RUN pip "
                            "install tensorboard” to the Dockerfile and run again."),
                     built.error().toText()};
    }
    if (!server.host().isLocal())
        TD_CHECK(shipImage(*desktop, server, name, context));
    return docker.image(name, context);
}

} // namespace

Result<Image> provideBundledImage(Machine &server, const Context &context)
{
    // A launch and a viewer often ask at the same time, and the second then finds it done.
    static Turnstile oneAtATime;
    return oneAtATime.pass(context.stop, [&] { return buildAndShip(server, context); });
}

} // namespace td

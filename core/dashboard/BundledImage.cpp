#include "core/dashboard/BundledImage.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/project/Dockerfile.h"
#include "core/ship/Mirrors.h"
#include "core/ship/Ship.h"

namespace td {
namespace {

Result<> buildBundled(Machine &builder, const QByteArray &recipe, const QString &name,
                      const Context &context)
{
    TD_TRY(docker, builder.docker(context));
    TD_TRY(built, docker.findImage(name, context));
    if (built)
        return {};
    context.report->status(Tr::tr("Building a small image with TensorBoard, this once…"));
    TD_CHECK(pullBasesFromMirror(docker, parseDockerfile(QString::fromUtf8(recipe), {}).images,
                                 context));
    return docker.buildText(withMirrors(recipe, SettingsStore().preferences().mirrors), name,
                            context);
}

Result<Image> buildAndShip(Machine &server, const Context &context)
{
    TD_TRY(recipe, readSmallFile(u":/templates/dashboard.Dockerfile"_s, kMiB));
    const QString name = u"traindock-dashboard:"_s + sha256Hex(recipe).left(12);
    TD_TRY(runtime, server.runtime(context));
    TD_TRY(shipped, runtime->findImage(name, context));
    if (shipped)
        return *shipped;

    const auto desktop = Machine::local();
    const auto own = desktop->docker(context);
    Machine &builder =
        own && own->engine().architecture == runtime->engine().architecture ? *desktop : server;
    if (const Result<> built = buildBundled(builder, recipe, name, context); !built) {
        TD_CHECK(context.checkStop());
        return Error{
            ErrorCode::NotFound,
            Tr::tr("The image has no TensorBoard, and %1 could not build one "
                   "that has. Training is not affected.")
                .arg(builder.name()),
            Tr::tr(
                "That takes Docker and the internet, here or on the server, once. Or add “RUN pip "
                "install tensorboard” to the Dockerfile and run again."),
            built.error().toText()};
    }
    if (&builder != &server && !server.host().isLocal()) {
        TD_TRY(shipment, shipImage(*desktop, server, name, context));
        return shipment.image;
    }
    TD_TRY(docker, server.docker(context));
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

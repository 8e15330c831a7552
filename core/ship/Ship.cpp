#include "core/ship/Ship.h"

#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/docker/Failures.h"

namespace td {
namespace {

/// `docker save NAME` would send every tag of NAME.
QString withTag(const QString &reference, const Image &image)
{
    const QString latest = reference + u":latest"_s;
    return image.tags.contains(latest) ? latest : reference;
}

Error notUsable(const QString &reference, const QString &server, const QString &detail)
{
    return {ErrorCode::Failed,
            Tr::tr("The image %1 was sent, but is not usable on %2.").arg(reference, server),
            Tr::tr("Check the free space of Docker's disk there, then try again."), detail};
}

/// With the containerd store, a failed load can exit with 0 and leave an image that inspects well.
/// Only making a container proves that the layers are there.
Result<> proveUsable(const Docker &docker, const Image &image, const Context &context)
{
    const Context brief = context.quiet().uncancellable();
    TD_TRY(container, docker.create({"--entrypoint", "true", image.id}, {}, brief));
    return docker.remove(container, brief);
}

} // namespace

Result<Shipment> shipImage(Machine &desktop, Machine &server, const QString &reference,
                           const Context &context)
{
    TD_TRY(source, desktop.docker(context));
    TD_TRY(image, source.image(reference, context));
    TD_TRY(target, server.docker(context));
    const QString architecture = target.engine().architecture;
    if (!image.architecture.isEmpty() && image.architecture != architecture) {
        return Error{ErrorCode::InvalidInput,
                     Tr::tr("The image %1 is made for %2, but %3 is %4.")
                         .arg(reference, image.architecture, server.name(), architecture),
                     Tr::tr("Build or pull it for the platform linux/%1.").arg(architecture)};
    }

    TD_TRY(present, target.findImage(reference, context));
    if (present && present->fingerprint == image.fingerprint &&
        proveUsable(target, *present, context)) {
        context.report->status(Tr::tr("%1 is already on %2.").arg(reference, server.name()));
        return Shipment{*present};
    }

    context.report->status(
        Tr::tr("Packing %1 (%2) for %3…").arg(reference, formatBytes(image.size), server.name()));
    const QString name = withTag(reference, image);
    TD_TRY(save, source.startSave(name, context));
    // Docker stages the whole image before the first byte. Until then the server need not wait.
    TD_TRY(head, save->read(context.stop));
    TD_TRY(load, target.startLoad(context));
    context.report->status(Tr::tr("Sending %1 to %2…").arg(reference, server.name()));
    load->send(head);
    TD_TRY(ends, pipe(*save, *load, image.size, context, [&] {
               context.report->status(Tr::tr("Unpacking the image on %1…").arg(server.name()));
           }));
    if (!ends.source.ok()) {
        return dockerFailed(desktop.host(), {"docker", "save", name}, ends.source,
                            Tr::tr("Docker on %1 cannot export %2.").arg(desktop.name(), name));
    }
    if (!ends.sink.ok()) {
        return dockerFailed(server.host(), {"docker", "load"}, ends.sink,
                            Tr::tr("Docker on %1 did not take the image.").arg(server.name()));
    }

    const QString printed = lastLines(ends.sink.output + ends.sink.errors, 10);
    TD_TRY(arrived, target.findImage(reference, context));
    if (!arrived || arrived->fingerprint != image.fingerprint)
        return notUsable(reference, server.name(), printed);
    if (const auto proof = proveUsable(target, *arrived, context); !proof)
        return notUsable(reference, server.name(), printed + u'\n' + proof.error().toText());

    const qint64 sent = head.size() + ends.bytes;
    context.report->status(Tr::tr("Sent %1 to %2.").arg(formatBytes(sent), server.name()));
    return Shipment{*arrived, sent};
}

} // namespace td

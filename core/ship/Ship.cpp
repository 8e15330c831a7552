#include "core/ship/Ship.h"

#include "core/ship/ImageFile.h"
#include "core/ship/ImageTransfer.h"
#include "core/ship/SavedArchive.h"
#include "core/ship/StoredImage.h"

#include <QFileInfo>

#include "core/ship/ApptainerShip.h"
#include <future>

namespace td {
namespace {

/// Finds the image here and the server's Docker at the same time. A wrong name is told without
/// waiting for a login.
Result<> prepareBothEnds(const std::function<Result<>(const Context &)> &here, Machine &server,
                         const Context &context)
{
    std::stop_source connecting;
    const std::stop_callback passOn(context.stop, [&] { connecting.request_stop(); });
    auto lookup = std::async(std::launch::async, [&] {
        Result<> found = here({context.stop});
        if (!found && !needsLogin(found.error()))
            connecting.request_stop();
        return found;
    });
    const Result<> connected =
        server.prepare({connecting.get_token(), context.report, context.prompter});
    const Result<> found = lookup.get();
    // Only this thread may ask for sudo's password.
    TD_CHECK(!found && needsLogin(found.error()) ? here(context) : found);
    return connected;
}

Result<Shipment> shipSaved(ImageTransfer &transfer, const Docker &source, OutgoingImage outgoing,
                           const Context &context)
{
    const QString reference = outgoing.image.tags.value(0, outgoing.image.id);
    const auto packing = [&] {
        context.report->status(
            Tr::tr("Packing all of %1 (%2)…").arg(outgoing.name, formatBytes(outgoing.image.size)));
    };
    {
        packing();
        SavedArchive archive;
        const auto read = source.save(
            reference, [&](const ByteSource &stream) { return archive.read(stream); }, context);
        TD_CHECK(context.checkStop());
        for (const SavedArchive::Item &item :
             read ? archive.items() : QList<SavedArchive::Item>()) {
            if (item.image.layers != outgoing.image.layers)
                continue;
            outgoing.open = archive.layersOf(item);
            if (auto shipment = transfer.send(outgoing); !transfer.couldNotRead())
                return shipment;
        }
    }
    packing();
    return transfer.sendWhole(
        outgoing, [&](const auto &read) { return source.save(reference, read, context); });
}

/// Falls back on `docker save` if the engine's store cannot be read.
Result<Shipment> shipSquashed(const Docker &source, OutgoingImage outgoing, const QString &base,
                              const Platform &target, const QString &server, const Context &context)
{
    const QStringList &layers = outgoing.image.layers;
    const QStringList below =
        base.isEmpty()
            ? QStringList()
            : source.findImage(base, context).value_or(std::nullopt).value_or(Image()).layers;
    const qsizetype baseDepth = std::ranges::mismatch(layers, below).in1 - layers.begin();
    SavedArchive archive;
    outgoing.open =
        [&, direct = outgoing.open](const Positions &wanted,
                                    const Context &own) -> Result<std::unique_ptr<LayerSource>> {
        if (auto opened = direct(wanted, own); opened || !own.checkStop())
            return opened;
        TD_CHECK(
            source.save(outgoing.image.id, std::bind_front(&SavedArchive::read, &archive), own));
        if (archive.items().isEmpty())
            return malformedImage(Tr::tr("The archive lacks %1.").arg(u"manifest.json"_s));
        return archive.layersOf(archive.items().first())(wanted, own);
    };
    return shipToApptainer(outgoing, baseDepth, *target.apptainer(), server, context);
}

Result<QList<Shipment>> shipFileWhole(const QString &path, Machine &server, const Context &context)
{
    OutgoingImage outgoing{path, {}, {}};
    outgoing.image.size = QFileInfo(path).size();
    const auto withFile = [&](const auto &read) {
        return readImageFile(path, read, context.quiet());
    };
    TD_TRY(shipment, ImageTransfer(server, context).sendWhole(outgoing, withFile));
    shipment.name = shipment.image.tags.value(0, shipment.image.id);
    return QList{shipment};
}

} // namespace

QString Shipment::summary(const QString &server) const
{
    if (bytesSent == 0)
        return Tr::tr("%1 is already on %2.").arg(name, server);
    // Headers can make a tiny image's transfer the larger of the two.
    return Tr::tr("%1 has arrived on %2: sent %3 of %4.")
        .arg(name, server, formatBytes(bytesSent), formatBytes(std::max(image.size, bytesSent)));
}

Result<Shipment> shipImage(Machine &desktop, Machine &server, const QString &reference,
                           const Context &context, const QString &base)
{
    std::optional<StoredImage> stored;
    const auto find = [&](const Context &with) -> Result<> {
        TD_TRY(docker, desktop.docker(with));
        TD_TRY(image, docker.image(reference, with));
        image.tags = tagsNamedBy(reference, image);
        stored.emplace(docker, image, server.name(), context.stop);
        return {};
    };
    TD_CHECK(prepareBothEnds(find, server, context));
    TD_TRY(source, desktop.docker(context));
    const OutgoingImage outgoing{reference, stored->image(),
                                 std::bind_front(&StoredImage::open, &*stored)};

    TD_TRY(target, server.platform(context));
    ImageTransfer transfer(server, context);
    auto shipment = target.apptainer()
                        ? shipSquashed(source, outgoing, base, target, server.name(), context)
                        : transfer.send(outgoing);
    if (transfer.couldNotRead()) {
        const Error &cause = shipment.error();
        const QString note = Tr::tr("The image store cannot be read directly: %1\n")
                                 .arg(cause.detail.isEmpty() ? cause.message : cause.detail);
        context.report->output(note.toUtf8());
        shipment = shipSaved(transfer, source, outgoing, context);
    }
    if (shipment) {
        stored->noteShipped();
        context.report->outcome(shipment->summary(server.name()));
    }
    return shipment;
}

Result<Shipment> relayImage(Machine &from, Machine &to, const QString &reference,
                            const Context &context)
{
    TD_TRY(source, from.docker(context));
    TD_TRY(image, source.image(reference, context));
    return ImageTransfer(to, context).sendWhole({reference, image, {}}, [&](const auto &read) {
        return source.save(reference, read, context);
    });
}

Result<QList<Shipment>> shipFile(const QString &path, Machine &server, const Context &context)
{
    TD_CHECK(checkImageFile(path));
    TD_TRY(target, server.platform(context));
    if (server.host().isLocal()) // There is no link to spare.
        return shipFileWhole(path, server, context);
    SavedArchive archive;
    context.report->status(Tr::tr("Reading %1…").arg(path));
    const Result<> read = readImageFile(
        path, [&](const ByteSource &stream) { return archive.read(stream); }, context);
    if (!read && read.error().code == ErrorCode::Cancelled)
        return read.error();
    const bool lacksRoom = !read && read.error().code == ErrorCode::NoSpace;
    if (!lacksRoom && (!read || !archive.mayHoldImages()))
        return notAnImageFile(path, read ? QString() : read.error().detail);

    if (archive.items().isEmpty())
        return shipFileWhole(path, server, context);

    QList<Shipment> shipments;
    for (const SavedArchive::Item &item : archive.items()) {
        const OutgoingImage outgoing{item.image.tags.value(0, path), item.image,
                                     archive.layersOf(item)};
        TD_TRY(shipment, target.apptainer() ? shipToApptainer(outgoing, 0, *target.apptainer(),
                                                              server.name(), context)
                                            : ImageTransfer(server, context).send(outgoing));
        shipments.append(shipment);
    }
    return shipments;
}

} // namespace td

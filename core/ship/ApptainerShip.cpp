#include "core/ship/ApptainerShip.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/host/Persist.h"
#include "core/runtime/docker/Failures.h"
#include "core/ship/Squash.h"

#include <QFileInfo>

namespace td {
namespace {

/// Two conversions of the same layers differ in their bytes, so only this very file may go on.
QString partialNameOf(const QFileInfo &file)
{
    const QString identity =
        u"%1 %2"_s.arg(file.size()).arg(file.lastModified().toMSecsSinceEpoch());
    return u"%1.%2.part"_s.arg(file.fileName(), sha256Hex(identity.toLatin1()).left(12));
}

/// Gives the number of bytes that it has sent, through `sent`, also if it fails.
Result<> sendPart(const QFileInfo &part, qint64 offset, const ApptainerImages &images,
                  ByteProgress &progress, qint64 &sent, const Context &context)
{
    QFile file(part.filePath());
    const auto unreadable = [&file] {
        return Error{ErrorCode::Failed,
                     Tr::tr("Cannot read %1: %2.").arg(file.fileName(), file.errorString()),
                     Tr::tr("Try again.")};
    };
    if (!file.open(QIODevice::ReadOnly) || !file.seek(offset))
        return unreadable();
    TD_TRY(process, images.startReceiving(part.fileName(), partialNameOf(part), offset, part.size(),
                                          context));
    for (bool isTaken = true; isTaken && !file.atEnd();) {
        const QByteArray piece = file.read(256 * kKiB);
        if (piece.isEmpty())
            return unreadable();
        process->send(piece);
        TD_TRY(flushed, process->flush(context.stop));
        isTaken = flushed;
        sent += piece.size();
        progress.done += piece.size();
        context.report->bytes(progress);
    }
    process->closeInput();
    TD_TRY(exit, process->finish(context.stop));
    return exit.ok() ? Result<>() : images.cannotWrite(exit);
}

Result<qint64> sendParts(const QFileInfoList &parts, const ApptainerImages &images,
                         const QString &server, const Context &context)
{
    qint64 sent = 0;
    ProgressGuard guard;
    const auto attempt = [&](const std::function<void()> &underWay) -> Result<> {
        TD_TRY(there, images.list(context));
        const auto arrived = [&there](const QFileInfo &part) {
            return there.files.contains(part.fileName())
                       ? part.size()
                       : std::min(there.files.value(partialNameOf(part)), part.size());
        };
        ByteProgress progress;
        for (const QFileInfo &part : parts)
            progress = {progress.done + arrived(part), progress.total + part.size()};
        const qint64 left = progress.total - progress.done;
        if (there.disk && there.disk->free < left) {
            return Error{
                ErrorCode::NoSpace,
                Tr::tr("The image needs %1 on %2, but %3 has only %4 free.")
                    .arg(formatBytes(left), server, there.disk->mountPoint,
                         formatBytes(there.disk->free)),
                Tr::tr("Delete runs that you no longer need, or edit the server and choose a "
                       "folder for runs on another disk.")};
        }
        guard.note(left, underWay);
        context.report->status(Tr::tr("Sending the image to %1…").arg(server));
        for (const QFileInfo &part : parts) {
            if (!there.files.contains(part.fileName()))
                TD_CHECK(sendPart(part, arrived(part), images, progress, sent, context));
        }
        return {};
    };
    TD_CHECK(persist(context, attempt, kTransferPatience));
    return sent;
}

} // namespace

Result<Shipment> shipToApptainer(const OutgoingImage &outgoing, qsizetype baseDepth,
                                 const ApptainerRuntime &runtime, const QString &server,
                                 const Context &context)
{
    TD_CHECK(runtime.checkUsable(context));
    TD_CHECK(checkArchitecture(outgoing.image, outgoing.name, runtime.engine(), server));
    const ApptainerImages &images = runtime.images();
    TD_TRY(there, images.list(context));
    const QSet<QString> present(there.files.keyBegin(), there.files.keyEnd());
    QList<ImagePart> parts = planImageParts(outgoing.image.layers, baseDepth, present);
    SquashedImage squashed{outgoing.image, {}};
    squashed.image.id = ApptainerImages::idOf(outgoing.image);
    for (const ImagePart &part : std::as_const(parts))
        squashed.parts.append(part.name);
    parts.removeIf([&present](const ImagePart &part) { return present.contains(part.name); });

    Shipment shipment{squashed.image, 0, outgoing.name};
    QFileInfoList files;
    if (!parts.isEmpty()) {
        const QString folder = cacheFolder(u"squashed"_s);
        context.report->status(Tr::tr("Converting %1 for Apptainer…").arg(outgoing.name));
        TD_CHECK(squashParts(outgoing.image.layers, parts, outgoing.open, folder, context));
        for (const ImagePart &part : std::as_const(parts))
            files.append(QFileInfo(folder + u'/' + part.name));
        TD_TRY(sent, sendParts(files, images, server, context));
        shipment.bytesSent = sent;
    }
    TD_CHECK(images.add(squashed, context));
    for (const QFileInfo &file : std::as_const(files))
        QFile::remove(file.filePath());
    return shipment;
}

} // namespace td

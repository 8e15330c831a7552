#include "core/ship/ImageTransfer.h"

#include "core/runtime/docker/Failures.h"
#include "core/ship/Load.h"

namespace td {

Result<Shipment> ImageTransfer::send(const OutgoingImage &outgoing)
{
    m_couldNotRead = false;
    Shipment shipment{.image = {}, .name = outgoing.name};
    const auto attempt = [&](const std::function<void()> &underWay) -> Result<> {
        TD_TRY(image, tryUntilOutOfWays(outgoing, underWay));
        shipment.image = image;
        return {};
    };
    TD_CHECK(persist(m_context, attempt, kTransferPatience));
    shipment.bytesSent = m_bytesSent;
    // The containerd store counts a layer's compressed size, and only if it holds the blob.
    shipment.image.size = std::max(shipment.image.size, outgoing.image.size);
    return shipment;
}

Result<ImageTransfer::Target> ImageTransfer::inspectTarget(const OutgoingImage &outgoing)
{
    TD_TRY(docker, m_server.docker(m_context));
    TD_CHECK(checkArchitecture(outgoing.image, outgoing.name, docker.engine(), m_server.name()));
    TD_TRY(cache, LayerCache::of(m_server, m_context));
    TD_TRY(state, readTargetState(docker, cache.folder(), m_context));
    return Target{docker, cache, state};
}

/// Finds the image on the server. One that is listed there but unusable is taken out of the
/// target's state, so that its layers are not counted on.
Result<std::optional<Image>> ImageTransfer::findPresent(const OutgoingImage &outgoing,
                                                        Target &target)
{
    for (const TargetState::Stack &stack : QList(target.state.images)) {
        if (stack.layers != outgoing.image.layers)
            continue;
        TD_TRY(image, target.docker.findImage(stack.imageId, m_context));
        if (!image || image->fingerprint != outgoing.image.fingerprint)
            continue;
        if (!proveUsable(target.docker, *image, m_context)) {
            target.state.images.removeIf([&](auto &other) { return other.imageId == image->id; });
            continue;
        }
        for (const QString &tag : outgoing.image.tags) {
            if (!image->tags.contains(tag))
                TD_CHECK(target.docker.tag(image->id, tag, m_context));
        }
        return image;
    }
    return std::nullopt;
}

Result<Image> ImageTransfer::tryUntilOutOfWays(const OutgoingImage &outgoing,
                                               const std::function<void()> &underWay)
{
    for (;;) {
        TD_TRY(target, inspectTarget(outgoing));
        TD_TRY(present, findPresent(outgoing, target));
        if (present)
            return *present;

        qint64 arrived = 0;
        for (const QString &layer : outgoing.image.layers)
            arrived += target.state.cached(layer).size;
        m_progressGuard.note(-arrived, underWay);

        TransferAttempt attempt(outgoing, target.docker, target.cache, target.state, m_assumptions,
                                m_context);
        Result<Image> image = attempt.run();
        m_bytesSent += attempt.bytesSent();
        if (image)
            return image;
        const ErrorCode code = image.error().code;
        m_couldNotRead = attempt.stage() == TransferAttempt::Stage::Reading &&
                         (code == ErrorCode::Failed || code == ErrorCode::NoSpace);
        if (code != ErrorCode::Failed)
            return image;
        TD_TRY(hasAnotherWay, dropAssumption(attempt, target.cache));
        if (!hasAnotherWay)
            return image;
        const QString note =
            Tr::tr("%1 Trying another way.\n%2\n").arg(image.error().message, image.error().detail);
        m_context.report->output(note.toUtf8());
    }
}

Result<bool> ImageTransfer::dropAssumption(const TransferAttempt &failed, const LayerCache &cache)
{
    switch (failed.stage()) {
    case TransferAttempt::Stage::Checking:
    case TransferAttempt::Stage::Reading:
        return false;
    case TransferAttempt::Stage::Caching:
        // The first time, another ship may merely have moved a file.
        m_assumptions.onCache = std::exchange(m_assumptions.onCachedChunks, false);
        return true;
    case TransferAttempt::Stage::Loading:
        break;
    }
    if (failed.usedCache() && !std::exchange(m_audited, true)) {
        m_context.report->status(Tr::tr("Checking the layers on %1…").arg(m_server.name()));
        m_assumptions.onCachedChunks = false;
        TD_CHECK(cache.audit(m_context));
        return true;
    }
    m_assumptions.onLoadedLayers = false;
    return failed.leftLayersOut();
}

Result<Shipment> ImageTransfer::sendWhole(const OutgoingImage &outgoing,
                                          const WithArchive &withArchive)
{
    TD_TRY(target, inspectTarget(outgoing));
    TD_CHECK(checkRoomToLoad(target.docker, target.state, outgoing.image.size));
    Exit ending;
    TD_CHECK(withArchive([&](const ByteSource &archive) -> Result<> {
        // `docker save` stages the whole image first. Until then the server need not wait.
        TD_TRY(piece, archive());
        TD_TRY(process, startLoad(target.docker, target.state.codec, {}, m_context));
        m_context.report->status(Tr::tr("Sending %1 to %2…").arg(outgoing.name, m_server.name()));
        PackedInput input(*process, target.state.codec, m_context.stop);
        for (qint64 done = 0; !piece.isEmpty();) {
            TD_TRY(taken, input.write(piece));
            done += piece.size();
            m_context.report->bytes({done, std::max(done, outgoing.image.size)});
            TD_TRY(next, taken ? archive() : QByteArray());
            piece = next;
        }
        m_context.report->status(Tr::tr("Unpacking the image on %1…").arg(m_server.name()));
        TD_TRY(exit, input.finish());
        m_bytesSent += input.bytesSent();
        ending = exit;
        return {};
    }));
    TD_TRY(image,
           checkLoad(target.docker, ending, outgoing.name, outgoing.image.fingerprint, m_context));
    return Shipment{image, m_bytesSent, outgoing.name};
}

} // namespace td

#include "core/ship/TransferAttempt.h"

#include "core/base/Hash.h"
#include "core/ship/DesktopCache.h"
#include "core/ship/Load.h"
#include "core/ship/Stores.h"

#include <future>

namespace td {
namespace {

// A smaller layer goes inside the archive: a command of its own would cost more than its bytes.
constexpr qint64 kWorthCaching = 256 * kKiB;
// More than a Recipe ever holds back: once that much has been sent, so has all that it was given
// before.
constexpr qint64 kSurelySent = 40 * kMiB;

} // namespace

TransferAttempt::TransferAttempt(const OutgoingImage &outgoing, const Docker &docker,
                                 const LayerCache &cache, const TargetState &targetState,
                                 Assumptions assumptions, const Context &context)
    : m_outgoing(outgoing),
      m_docker(docker),
      m_cache(cache),
      m_target(targetState),
      m_assumptions(assumptions),
      m_context(context)
{}

bool TransferAttempt::usedCache() const
{
    return std::ranges::any_of(m_readyLayers,
                               [](const ReadyLayer &ready) { return !ready.spooled; });
}

Result<Image> TransferAttempt::run()
{
    TD_CHECK(findSharedLayers());
    const Positions wanted = plan();
    TD_TRY(source, m_outgoing.open(wanted, m_context));
    TD_CHECK(gather(*source, wanted));
    const QByteArray config = source->config();
    const auto closing = std::async(std::launch::async, [&source] {
        source.reset();
        desktopCache::trim();
    });
    TD_TRY(image, load(config));
    if (m_docker.engine().store == ImageStore::Containerd)
        desktopCache::writeDescriptors(image.id, m_descriptors);
    settle();
    return image;
}

Result<> TransferAttempt::findSharedLayers()
{
    const auto [depth, base] = m_target.bestOverlap(m_outgoing.image.layers);
    if (!m_assumptions.onLoadedLayers || depth == 0)
        return {};
    // The containerd store would run an image whose manifest names blobs that it lacks, but would
    // neither list nor save it. So the new manifest has to name the base's, however compressed.
    const bool needsDescriptors = m_docker.engine().store == ImageStore::Containerd;
    Json known = needsDescriptors ? desktopCache::readDescriptors(base.imageId) : Json();
    if (needsDescriptors && (!known.is_array() || qsizetype(known.size()) != base.layers.size())) {
        Image image;
        image.id = base.imageId;
        image.architecture = m_docker.engine().architecture;
        image.layers = base.layers;
        const auto read = readDescriptors(m_docker, image, m_context);
        if (!read && read.error().code != ErrorCode::Failed)
            return read.error();
        if (!read) {
            m_context.report->warning(
                {ErrorCode::Failed,
                 Tr::tr("Cannot read the image store on %1, so layers that it has are sent again.")
                     .arg(m_docker.hostName()),
                 Tr::tr("Later ships build on this one, and send only what has changed."),
                 read.error().toText()});
            return {};
        }
        known = *read;
    }
    m_sharedDepth = depth;
    for (qsizetype position = 0; position < depth; ++position) {
        m_descriptors.push_back(needsDescriptors ? known[size_t(position)]
                                                 : layerDescriptor({base.layers[position]}));
    }
    return {};
}

/// Gives the layers that have to be read. Those that are whole in the cache become parcels at once.
Positions TransferAttempt::plan()
{
    const QStringList &layers = m_outgoing.image.layers;
    Positions wanted;
    for (qsizetype position = m_sharedDepth; position < layers.size(); ++position) {
        const CachedLayer cached = m_target.cached(layers[position]);
        if (layers.indexOf(layers[position], m_sharedDepth) < position)
            continue;
        if (cached.whole && m_assumptions.onCache)
            m_readyLayers.append(ReadyLayer{{cached.layer, cached.size}});
        else
            wanted.append(position);
    }
    return wanted;
}

Result<> TransferAttempt::gather(LayerSource &source, const Positions &wanted)
{
    qint64 toLoad = 0;
    qint64 toCache = 0;
    for (const ReadyLayer &ready : m_readyLayers)
        toLoad += ready.layer.size;
    for (const qsizetype position : wanted) {
        m_progress.total += source.expectedSize(position);
        toCache +=
            source.expectedSize(position) - m_target.cached(m_outgoing.image.layers[position]).size;
    }
    toLoad += m_progress.total;
    m_stage = Stage::Checking;
    TD_CHECK(checkRoomToLoad(m_docker, m_target, toLoad));
    m_stage = Stage::Reading;

    const auto &[cacheDisk, dockerDisk] = std::tie(m_target.cacheDisk, m_target.dockerDisk);
    const bool sharesDisk =
        cacheDisk && dockerDisk && cacheDisk->mountPoint == dockerDisk->mountPoint;
    const bool mayCache = m_assumptions.onCache && cacheDisk &&
                          cacheDisk->free > toCache + toCache / 10 + (sharesDisk ? 2 * toLoad : 0);
    if (!mayCache && m_progress.total > 64 * kMiB) {
        m_context.report->warning(
            {ErrorCode::NoSpace,
             Tr::tr("%1 on %2 has no room for the layers, so this transfer cannot be resumed.")
                 .arg(m_cache.folder(), m_docker.hostName()),
             Tr::tr(
                 "Free some space there, or edit the server and choose another folder for runs.")});
    }

    if (mayCache)
        TD_CHECK(clearLeftovers());
    m_context.report->status(Tr::tr("Sending %1 to %2…").arg(m_outgoing.name, m_docker.hostName()));
    for (const qsizetype position : wanted) {
        TD_TRY(ready, mayCache && source.expectedSize(position) >= kWorthCaching
                          ? cacheLayer(source, position)
                          : spoolLayer(source, position));
        m_readyLayers.append(ready);
    }
    return {};
}

Result<> TransferAttempt::readLayer(LayerSource &source, qsizetype position, const ByteSink &sink)
{
    Hash hash(Hash::Kind::Sha256);
    const auto produce = [&](const ByteSink &out) {
        return source.read(position, [&](const QByteArray &piece) {
            hash.add(piece);
            return out(piece);
        });
    };
    const auto consume = [&](const QByteArray &piece) -> Result<> {
        TD_CHECK(m_context.checkStop());
        return sink(piece);
    };
    TD_CHECK(overlap(produce, consume));
    const QString &layer = m_outgoing.image.layers[position];
    if (QString::fromLatin1(hash.hex()) != layer)
        return malformedImage(Tr::tr("The layer %1 does not match its digest.").arg(layer));
    return {};
}

Result<TransferAttempt::ReadyLayer> TransferAttempt::spoolLayer(LayerSource &source,
                                                                qsizetype position)
{
    const qint64 start = m_spool.size();
    TD_CHECK(readLayer(source, position, std::bind_front(&Spool::append, &m_spool)));
    const qint64 size = m_spool.size() - start;
    return ReadyLayer{{m_outgoing.image.layers[position], size}, Spool::Range{start, size}};
}

Result<TransferAttempt::ReadyLayer> TransferAttempt::cacheLayer(LayerSource &source,
                                                                qsizetype position)
{
    if (!m_delta) {
        m_delta.emplace();
        for (const CachedLayer &base : m_target.cache) {
            if (base.whole && m_assumptions.onCachedChunks)
                m_delta->addBase(base.layer, desktopCache::readIndex(base.layer));
        }
    }
    const QString &layer = m_outgoing.image.layers[position];
    const qint64 resumeAt = m_target.cached(layer).size;
    TD_TRY(process, m_cache.startReceiving(layer, resumeAt, m_target.codec, m_context));
    Recipe recipe(*process, m_target.codec, m_context.stop);
    const auto count = qScopeGuard([&] { m_bytesSent += recipe.bytesSent(); });
    Chunker chunker([&](const Chunk &chunk, QByteArrayView bytes) {
        return chunk.start + chunk.size <= resumeAt ? recipe.skip(chunk.size)
                                                    : m_delta->encode(chunk, bytes, recipe);
    });
    std::optional<ArchiveLayer> arriving;
    if (source.expectedSize(position) > 2 * kSurelySent) {
        if (const auto size = source.exactSize(position))
            arriving = {layer, *size};
    }
    qint64 given = 0;
    qint64 givenAtMark = 0;
    qint64 sentAtMark = 0;
    const Result<> read = readLayer(source, position, [&](const QByteArray &piece) -> Result<> {
        advance(piece.size());
        given += piece.size();
        TD_CHECK(chunker.write(piece));
        if (recipe.bytesSent() - sentAtMark < kSurelySent)
            return {};
        sentAtMark = recipe.bytesSent();
        return feedEarly(arriving, std::exchange(givenAtMark, given));
    });
    const Result<ChunkList> chunks = read ? chunker.finish() : read.error();
    if (!chunks && !recipe.wasRefused()) {
        if (chunks.error().code == ErrorCode::Failed) // What was sent may be wrong.
            (void)m_cache.discardPart(layer, m_context);
        return chunks.error();
    }
    TD_TRY(exit, recipe.finish());
    if (!chunks || !exit.ok()) {
        m_stage = Stage::Caching;
        (void)m_cache.discardPart(layer, m_context);
        return commandFailed(
            {"dd"}, exit,
            Tr::tr("Cannot write into %1 on %2.").arg(m_cache.folder(), m_docker.hostName()),
            Tr::tr("Check the free space and your quota there."));
    }
    desktopCache::writeIndex(layer, *chunks);
    return ReadyLayer{{layer, sizeOf(*chunks)}};
}

Result<> TransferAttempt::feedReadyLayers(Codec codec)
{
    if (!m_feed) {
        TD_TRY(process, startLoad(m_docker, codec, m_cache.folder(), m_context));
        m_feed.emplace(std::move(process), codec, m_context.stop);
    }
    for (; m_fed < m_readyLayers.size(); ++m_fed) {
        const ReadyLayer &ready = m_readyLayers[m_fed];
        if (!ready.spooled) {
            TD_CHECK(m_feed->addCached(ready.layer));
            continue;
        }
        const auto counted = [this, source = m_spool.read(*ready.spooled)]() -> Result<QByteArray> {
            TD_TRY(piece, source());
            advance(piece.size());
            return piece;
        };
        TD_CHECK(m_feed->add(ready.layer, counted));
    }
    return {};
}

Result<> TransferAttempt::feedEarly(const std::optional<ArchiveLayer> &arriving, qint64 upTo)
{
    TD_CHECK(feedReadyLayers(Codec::None)); // An unpacker would wait for its buffer to fill.
    if (arriving)
        TD_CHECK(m_feed->addArriving(*arriving, upTo));
    return m_feed->push();
}

Result<Image> TransferAttempt::load(const QByteArray &config)
{
    m_stage = Stage::Loading;
    TD_CHECK(feedReadyLayers(m_target.codec));
    QHash<QString, qint64> sizes;
    for (const ReadyLayer &ready : m_readyLayers)
        sizes.insert(ready.layer.digest, ready.layer.size);
    for (const QString &layer : m_outgoing.image.layers.mid(m_sharedDepth))
        m_descriptors.push_back(layerDescriptor({layer, sizes.value(layer)}));
    m_context.report->status(Tr::tr("Unpacking the image on %1…").arg(m_docker.hostName()));
    TD_TRY(exit, m_feed->finish(archiveEnding(config, m_descriptors, m_outgoing.image.tags)));
    return checkLoad(m_docker, exit, m_outgoing.name, m_outgoing.image.fingerprint, m_context);
}

void TransferAttempt::settle()
{
    QStringList loaded;
    for (const ReadyLayer &ready : m_readyLayers) {
        if (!ready.spooled)
            loaded.append(ready.layer.digest);
    }
    if (loaded.isEmpty() || !m_target.cacheDisk)
        return;
    QStringList superseded = m_delta ? m_delta->superseded() : QStringList();
    superseded.removeIf(
        [&](const QString &layer) { return m_outgoing.image.layers.contains(layer); });
    // A layer on top of a base that was there is one that changes. It is worth keeping at any size.
    const qint64 top = std::ranges::find(m_readyLayers, loaded.last(), [](const ReadyLayer &ready) {
                           return ready.layer.digest;
                       })->layer.size;
    const qint64 capacity = cacheCapacity(leftLayersOut() ? top : 0);
    if (const auto settled =
            m_cache.settle(loaded, superseded, capacity, m_context.uncancellable());
        !settled)
        m_context.report->warning(settled.error());
}

/// Ships that never finish must not fill the disk either.
Result<> TransferAttempt::clearLeftovers()
{
    const QStringList &layers = m_outgoing.image.layers;
    const bool hasLeftovers = std::ranges::any_of(m_target.cache, [&](const CachedLayer &file) {
        return !file.loaded && !layers.contains(file.layer);
    });
    const auto trimmed =
        hasLeftovers ? m_cache.trimUnfinished(layers, cacheCapacity(0), m_context) : Result<>();
    return !trimmed && trimmed.error().code != ErrorCode::Failed ? trimmed : Result<>();
}

qint64 TransferAttempt::cacheCapacity(qint64 wanted) const
{
    // On a disk that is nearly full, the runs need the room more.
    qint64 room = m_target.cacheDisk->free;
    for (const CachedLayer &file : m_target.cache)
        room += file.size;
    return std::min(std::max(LayerCache::kCapacity, wanted), room / 4);
}

void TransferAttempt::advance(qint64 bytes)
{
    m_progress.done += bytes;
    m_context.report->bytes({m_progress.done, std::max(m_progress.done, m_progress.total)});
}

} // namespace td

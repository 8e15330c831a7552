#pragma once

#include "core/ship/Delta.h"
#include "core/ship/LayerCache.h"
#include "core/ship/LayerSource.h"
#include "core/ship/LoadFeed.h"
#include "core/ship/Spool.h"

namespace td {

struct OutgoingImage
{
    QString name; ///< For messages.
    Image image;  ///< Its tags are the names that it gets on the server.
    OpenLayers open;
};

/// One attempt to get an image to a server with only the bytes that the server lacks.
class TransferAttempt
{
public:
    /// What the attempt may count on. Each is given up after it has let an attempt down.
    struct Assumptions
    {
        bool onCachedChunks = true;
        bool onCache = true;
        bool onLoadedLayers = true;
    };

    /// What a failed attempt was doing.
    enum class Stage { Checking, Reading, Caching, Loading };

    TransferAttempt(const OutgoingImage &outgoing, const Docker &docker, const LayerCache &cache,
                    const TargetState &targetState, Assumptions assumptions,
                    const Context &context);

    Result<Image> run();

    [[nodiscard]] Stage stage() const { return m_stage; }
    [[nodiscard]] qint64 bytesSent() const
    {
        return m_bytesSent + (m_feed ? m_feed->bytesSent() : 0);
    }
    [[nodiscard]] bool usedCache() const;
    [[nodiscard]] bool leftLayersOut() const { return m_sharedDepth > 0; }

private:
    /// A layer that the archive holds: in the spool, or else in the server's cache.
    struct ReadyLayer
    {
        ArchiveLayer layer;
        std::optional<Spool::Range> spooled = {};
    };

    Result<> findSharedLayers();
    Positions plan();
    Result<> gather(LayerSource &source, const Positions &wanted);
    Result<> readLayer(LayerSource &source, qsizetype position, const ByteSink &sink);
    Result<ReadyLayer> spoolLayer(LayerSource &source, qsizetype position);
    Result<ReadyLayer> cacheLayer(LayerSource &source, qsizetype position);
    Result<Image> load(const QByteArray &config);
    /// `codec` counts only if this starts the load.
    Result<> feedReadyLayers(Codec codec);
    Result<> feedEarly(const std::optional<ArchiveLayer> &arriving, qint64 upTo);
    void settle();
    Result<> clearLeftovers();
    [[nodiscard]] qint64 cacheCapacity(qint64 wanted) const;
    void advance(qint64 bytes);

    const OutgoingImage &m_outgoing;
    const Docker &m_docker;
    const LayerCache &m_cache;
    const TargetState &m_target;
    const Assumptions m_assumptions;
    const Context &m_context;

    qsizetype m_sharedDepth = 0;
    Json m_descriptors = Json::array(); ///< Of the shared layers, and in the end of all.
    QList<ReadyLayer> m_readyLayers;
    Spool m_spool;
    std::optional<Delta> m_delta;
    std::optional<LoadFeed> m_feed;
    qsizetype m_fed = 0; ///< How many of the parcels.
    Stage m_stage = Stage::Reading;
    ByteProgress m_progress;
    qint64 m_bytesSent = 0;
};

} // namespace td

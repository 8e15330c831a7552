#pragma once

#include "core/runtime/docker/Docker.h"
#include "core/ship/LoadArchive.h"
#include "core/ship/Recipe.h"

namespace td {

/// The archive that `docker load` reads on a server, made of layers in its cache and bytes from
/// here. Docker needs seconds for each gigabyte that it takes in, so this can run while the layers
/// still arrive. If Docker gives up, the calls go on to succeed, and finish() tells why.
class LoadFeed
{
public:
    LoadFeed(std::unique_ptr<Process> load, Codec codec, const std::stop_token &stop);

    /// Adds the first `upTo` bytes of a layer that is on its way into the cache. No other layer
    /// may be added until this one has been by addCached().
    Result<> addArriving(const ArchiveLayer &layer, qint64 upTo);
    Result<> addCached(const ArchiveLayer &layer);
    Result<> add(const ArchiveLayer &layer, const ByteSource &contents);
    /// Sends what is still held back here.
    Result<> push();
    Result<Exit> finish(const QByteArray &ending);

    [[nodiscard]] qint64 bytesSent() const { return m_recipe.bytesSent(); }

private:
    /// Writes the layer's header unless that is done, and gives how much of the layer is in.
    Result<qint64> open(const ArchiveLayer &layer);
    Result<> close(const ArchiveLayer &layer);
    [[nodiscard]] Result<> unlessRefused(Result<> written) const;

    std::unique_ptr<Process> m_process;
    Recipe m_recipe;
    std::optional<qint64> m_added; ///< Of the open layer.
};

} // namespace td

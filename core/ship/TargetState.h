#pragma once

#include "core/base/Compressor.h"
#include "core/host/Filesystem.h"
#include "core/runtime/docker/Docker.h"

namespace td {

/// A file in a server's LayerCache.
struct CachedLayer
{
    QString layer;
    qint64 size = 0;
    bool whole = false;
    bool loaded = false; ///< The ship that brought it has finished.
};

/// What a server has that bears on a ship.
struct TargetState
{
    struct Stack
    {
        QString imageId;
        QStringList layers;
    };

    Codec codec = Codec::None;
    std::optional<Filesystem> dockerDisk;
    std::optional<Filesystem> cacheDisk; ///< Nothing if the cache cannot be used.
    QList<CachedLayer> cache;            ///< Newest first.
    QList<Stack> images;

    struct Overlap
    {
        qsizetype depth = 0; ///< How many of the lowest layers are the same.
        Stack image = {};
    };

    /// The image that shares the most. Docker knows a layer only on top of the same others, so no
    /// layer above those may be left out.
    [[nodiscard]] Overlap bestOverlap(const QStringList &layers) const;
    [[nodiscard]] CachedLayer cached(const QString &layer) const;
};

/// Asks it all in one command, and makes the cache's folder.
Result<TargetState> readTargetState(const Docker &docker, const QString &cacheFolder,
                                    const Context &context);
TargetState parseTargetState(const QByteArray &output);

} // namespace td

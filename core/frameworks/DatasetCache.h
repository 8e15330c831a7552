#pragma once

#include "core/runtime/docker/ContainerPart.h"
#include "core/runtime/docker/Docker.h"

namespace td {

/// Runs MindSpore's dataset cache server beside the command, with a session in SESSION_ID.
ContainerPart datasetCachePart(bool hasHostNetwork);

/// Fails if the image has no cache server.
Result<> checkDatasetCache(const Docker &docker, const Image &image, const Context &context);

/// What a run's cache server holds.
struct CacheUse
{
    QString session; ///< Empty until there is one.
    qint64 rows = 0;
    qint64 bytes = 0;
};

Result<CacheUse> readCacheUse(const Docker &docker, const QString &container,
                              const Context &context);
/// Reads what `--list_sessions` prints.
CacheUse parseCacheUse(const QByteArray &listing);

} // namespace td

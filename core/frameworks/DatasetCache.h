#pragma once

#include "core/runtime/Runtime.h"

namespace td {

/// Fails if the image has no cache server.
Result<> checkDatasetCache(const Runtime &runtime, const Image &image, const Context &context);

/// What a run's cache server holds.
struct CacheUse
{
    QString session; ///< Empty until there is one.
    qint64 rows = 0;
    qint64 bytes = 0;
};

Result<CacheUse> readCacheUse(const Runtime &runtime, const QString &container,
                              const Context &context);
/// Reads what `--list_sessions` prints.
CacheUse parseCacheUse(const QByteArray &listing);

} // namespace td

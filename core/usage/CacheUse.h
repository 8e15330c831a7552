#pragma once

#include "core/machine/Machine.h"
#include "core/run/Run.h"

namespace td {

/// What a run's cache server holds.
struct CacheUse
{
    QString session; ///< Empty until there is one.
    qint64 rows = 0;
    qint64 bytes = 0;
};

Result<CacheUse> readCacheUse(Machine &machine, const Run &run, const Context &context);
/// Reads what `--list_sessions` prints.
CacheUse parseCacheUse(const QByteArray &listing);

} // namespace td

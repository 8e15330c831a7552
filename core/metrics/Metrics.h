#pragma once

#include "core/host/Host.h"
#include "core/metrics/Scalars.h"
#include "core/run/Run.h"

namespace td {

/// A run's curves, and how far its event files have been read for them.
struct RunMetrics
{
    struct File
    {
        qint64 size = 0;   ///< When it was last looked at.
        qint64 offset = 0; ///< See EventReader::offset(); negative if no more can be read.
    };

    Scalars scalars;
    QMap<QString, File> files; ///< By their paths in the outputs folder.
    bool isFinal = false;      ///< They were read to the end after the run had ended.
};

using RangeReader =
    std::function<Result<QByteArray>(const QString &path, qint64 offset, qint64 size)>;

/// Reads what event files of these sizes have gained, and gives whether anything has changed. Their
/// names hold the time, so they are read in the order of writing.
Result<bool> readEventFiles(const QMap<QString, qint64> &sizes, RunMetrics &metrics,
                            const RangeReader &read);

/// Fetches only what the event files have gained, and keeps the result in this computer's cache.
/// Gives whether anything has changed. After an error, what was read until then stays.
Result<bool> refreshMetrics(Host &host, const Run &run, RunMetrics &metrics,
                            const Context &context);

/// As the last refresh left them; empty if there was none.
RunMetrics cachedMetrics(const Run &run);

} // namespace td

#pragma once

#include "core/base/Result.h"
#include "core/metrics/Curves.h"
#include "core/metrics/TextReader.h"

namespace td {

struct FileStamp
{
    qint64 size = 0;
    qint64 modifiedNs = 0;
    bool operator==(const FileStamp &) const = default;
};

/// A run's numbers, and how far its files have been read for them.
struct RunMetrics
{
    struct File
    {
        FileStamp stamp;      ///< When it was last looked at.
        qint64 offset = 0;    ///< Where reading goes on; negative if no more can be read.
        QByteArray tail = {}; ///< The text before the offset, which shows whether it was rewritten.
        LineReader lines = {};
        Parameters parameters = {};
    };

    Scalars scalars;
    QMap<QString, File> files; ///< By their paths in the outputs folder.
    bool isFinal = false;      ///< They were read to the end after the run had ended.
    bool usesWandb = false;

    [[nodiscard]] Digest digest() const;
};

using RangeReader =
    std::function<Result<QByteArray>(const QString &path, qint64 offset, qint64 size)>;

/// Reads what the files with curves or parameters among `listed` have gained, and gives whether
/// anything has changed. Once the run `hasEnded`, a last line counts without its line end too.
Result<bool> readMetricFiles(const QMap<QString, FileStamp> &listed, bool hasEnded,
                             RunMetrics &metrics, const RangeReader &read);

} // namespace td

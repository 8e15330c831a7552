#pragma once

#include "core/base/Units.h"
#include "core/results/ResultSource.h"

namespace td {

constexpr qint64 kLongestTextPreview = 256 * kKiB;
constexpr qint64 kLargestPicturePreview = 16 * kMiB;

enum class PreviewKind { None, Text, Table, Picture };

/// By the name. A file with no ending is tried as text.
PreviewKind previewKindOf(const FileEntry &file);

struct Preview
{
    PreviewKind kind = PreviewKind::None;
    QString text = {};
    QList<QStringList> rows = {};
    QByteArray picture = {};
    bool isCut = false; ///< Only the beginning is here.
};

Result<Preview> readPreview(ResultSource &source, const FileEntry &file, const Context &context);

/// Reads fields as RFC 4180 has them. A quote that is never closed runs to the end.
QList<QStringList> parseTable(QStringView text, QChar separator);

} // namespace td

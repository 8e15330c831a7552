#pragma once

#include "core/host/Host.h"

namespace td {

struct FileEntry
{
    enum class Type { File, Folder, Link };

    QByteArray path; ///< Relative to the listed folder. Bytes, since a name need not be UTF-8.
    Type type = Type::File;
    qint64 size = 0;
    qint64 modifiedNs = 0; ///< Since 1970.
    uint mode = 0;
    QByteArray linkTarget = {};

    bool operator==(const FileEntry &) const = default;
    [[nodiscard]] QString displayPath() const { return QString::fromUtf8(path); }
};

/// Every file, folder and link below `folder`, sorted by path. Links are not followed.
Result<QList<FileEntry>> listFiles(Host &host, const QString &folder, const Context &context);

/// Reads what listFiles()'s `find` prints. Entries whose path could leave the folder are dropped.
QList<FileEntry> parseListing(const QByteArray &listing);

/// The entry for `path` in a sorted listing, or null.
const FileEntry *findEntry(const QList<FileEntry> &listing, const QByteArray &path);

enum class TarFormat {
    Gnu, ///< Names stay bytes in any locale, but times are cut to seconds.
    Pax, ///< Keeps times to the nanosecond.
};

/// Starts a tar stream of exactly these entries of `folder`.
Result<std::unique_ptr<Process>> startPacking(Host &host, const QString &folder,
                                              const QList<FileEntry> &entries, TarFormat format,
                                              const Context &context);

qint64 totalSize(const QList<FileEntry> &entries);

} // namespace td

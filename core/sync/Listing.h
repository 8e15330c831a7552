#pragma once

#include "core/base/Result.h"

#include <QList>
#include <QSet>
#include <functional>

namespace td {

constexpr qint64 kNsPerSecond = 1'000'000'000;
/// The bits of a mode that travel. Set-user-ID and its kin do not.
constexpr uint kPermissionBits = 0777;
/// Where a destination keeps what is not whole yet. Listings leave it out.
constexpr const char *kPartialFolder = ".traindock-partial";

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

/// Times before 1970, and those that nanoseconds cannot count, become the nearest that can be kept.
constexpr qint64 listedSeconds(qint64 seconds)
{
    return std::clamp<qint64>(seconds, 0, 9 * kNsPerSecond);
}

/// Sorted by path, so a folder comes before what is in it.
using Listing = QList<FileEntry>;

/// Reads what `find -printf '%y %m %s %T@\0%p\0%l\0'` prints for paths that begin with `./`.
/// Entries whose path could leave the folder are dropped.
Listing parseListing(const QByteArray &text);

/// The entry for `path`, or null.
const FileEntry *findEntry(const Listing &listing, const QByteArray &path);

/// All that is in `folder`, at any depth.
Listing entriesBelow(const Listing &listing, const QByteArray &folder);
/// Whether `path`, or a folder that holds it, is one of `paths`.
bool isAmong(QByteArray path, const QSet<QByteArray> &paths);

/// Leaves the entries that are wanted, and the folders that lead to them.
void retainFiles(Listing &listing, const std::function<bool(const FileEntry &)> &isWanted);

/// Empty for what lies directly in the listed folder.
QByteArray parentPath(const QByteArray &path);
QByteArray baseName(const QByteArray &path);

/// Whether the name is that of a log or an event file. Any beginning of such a file is good, so
/// it may be copied while it is written.
bool onlyGrows(const QByteArray &path);

/// The name in kPartialFolder for this version of a file, from byte `base` on. The names for one
/// path are the same up to their dash.
QByteArray partName(const FileEntry &entry, qint64 base);

} // namespace td

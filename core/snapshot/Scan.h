#pragma once

#include "core/base/Context.h"
#include "core/snapshot/Snapshot.h"

#include <functional>

namespace td {

/// What a folder of this computer holds, before any file of it is read.
struct FolderContents
{
    struct Item
    {
        SnapshotEntry entry;
        qint64 changedNs = 0; ///< The kernel's time of the last change, which no program can set.

        /// Whether it has changed within the last tick of the filesystem's clock, so that it could
        /// change again and keep its times.
        [[nodiscard]] bool isTooRecent(qint64 nowNs) const;
    };

    QString folder;
    std::vector<Item> items = {}; ///< Sorted by path.
    bool isCutShort = false;
};

struct ScanRules
{
    enum class Verdict {
        Take,
        Skip,
        LookInside, ///< The folder is taken only if something in it is.
    };

    /// It is given relative paths. Without it, all is taken.
    std::function<Verdict(const QByteArray &path, FileEntry::Type type)> judge = {};
    size_t mostEntries = std::numeric_limits<size_t>::max();
};

/// Lists files, folders and links, and follows no link. What cannot be read is an error.
Result<FolderContents> scanFolderContents(const QString &folder, const ScanRules &rules,
                                          const Context &context);

/// One entry as a scan would list it; nothing, with errno, if it cannot. One of another kind
/// counts as missing.
std::optional<FolderContents::Item> scanEntry(int folder, const char *name, const QByteArray &path);

/// Gives each file its digest as `contents`. Digests are remembered in the user's cache under
/// `key`, so a file is read only if its size or times have changed.
Result<SnapshotEntries> digestFiles(FolderContents contents, const QString &key,
                                    const Context &context);

/// In a container such links lead to nothing, or to something else.
void warnOfLinksLeadingOut(const FolderContents &contents, Reporter &report);

/// The error for errno. A file that has gone counts as one that keeps changing.
Error cannotReadSource(const QString &folder, const QByteArray &path);
Error keepsChanging(const QString &path);

} // namespace td

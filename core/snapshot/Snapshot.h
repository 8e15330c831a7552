#pragma once

#include "core/sync/Listing.h"

namespace td {

struct SnapshotEntry
{
    QByteArray path;
    FileEntry::Type type = FileEntry::Type::File;
    uint mode = 0;
    qint64 size = 0;
    /// For a file, the name of its object in a store, which begins with its digest. For a link, its
    /// target.
    QByteArray contents = {};
    qint64 modifiedNs = 0; ///< It is not in the manifest.

    [[nodiscard]] bool isFile() const { return type == FileEntry::Type::File; }
    [[nodiscard]] QByteArray digest() const;
};

/// Sorted by path, so a folder comes before what is in it.
using SnapshotEntries = QList<SnapshotEntry>;

const SnapshotEntry *findEntry(const SnapshotEntries &entries, const QByteArray &path);

/// A file's digest is this many hex digits of its SHA-256.
constexpr qsizetype kDigestLength = 32;

/// Which equal files of one snapshot become hard links of each other on a server.
enum class Sharing {
    BigFiles, ///< For code, since `cp a b` fails if both names are one file.
    All,
};

/// The state of a folder at one moment, named by a digest of all that it holds.
class Snapshot
{
public:
    Snapshot() = default;
    /// The `contents` of each file are its bare digest.
    static Snapshot of(SnapshotEntries entries, Sharing sharing);
    /// The lines may be in any order. Nothing if one is damaged, or could lead out of a folder.
    static std::optional<Snapshot> fromManifest(const QByteArray &text);
    /// The same for the manifest() of a snapshot much like this one, and many times as fast.
    [[nodiscard]] std::optional<Snapshot> relative(const QByteArray &manifest) const;

    [[nodiscard]] const SnapshotEntries &entries() const { return m_entries; }
    [[nodiscard]] const QByteArray &manifest() const { return m_manifest; }
    [[nodiscard]] const QString &id() const { return m_id; }
    [[nodiscard]] qint64 fileCount() const;
    [[nodiscard]] qint64 bytes() const;

private:
    explicit Snapshot(SnapshotEntries entries, QByteArray manifest = {});

    SnapshotEntries m_entries;
    QByteArray m_manifest;
    QString m_id;
};

/// Whether it is relative, and cannot lead out of its folder.
bool isPlainPath(const QByteArray &path);
bool isSnapshotId(const QString &text);
QByteArray manifestLine(const SnapshotEntry &entry);

/// One path at which two snapshots differ. Where either has nothing, that is null.
struct EntryPair
{
    const SnapshotEntry *before = nullptr;
    const SnapshotEntry *after = nullptr;
};

/// Sorted by path.
QList<EntryPair> differingEntries(const Snapshot &before, const Snapshot &after);

struct FileChange
{
    enum class Kind { Added, Changed, Removed };

    Kind kind = Kind::Added;
    QByteArray path;
};

/// The files and links that differ, by path.
QList<FileChange> changesBetween(const Snapshot &before, const Snapshot &after);
QString formatFileCount(qint64 count);
/// For example "2 added, 1 changed". Empty if there are none.
QString describeChanges(const QList<FileChange> &changes);

} // namespace td

#include "core/snapshot/Snapshot.h"

#include "core/base/Hash.h"
#include "core/base/Units.h"

#include <QHash>
#include <QRegularExpression>

#include <array>
#include <charconv>

namespace td {
namespace {

// By FileEntry::Type.
constexpr std::string_view kKindLetters = "fdl";

bool isObjectName(const QByteArray &name)
{
    return name.size() > kDigestLength && std::ranges::all_of(name, [](char letter) {
               return std::isxdigit(uchar(letter)) != 0 || letter == '-';
           });
}

std::optional<SnapshotEntry> parseManifestLine(const QByteArray &line)
{
    const QByteArrayList fields = line.split(' ');
    const size_t kind = kKindLetters.find(line.front());
    if (fields.size() != 5 || kind == std::string_view::npos)
        return {};
    const SnapshotEntry entry{QByteArray::fromPercentEncoding(fields[4]), FileEntry::Type(kind),
                              fields[1].toUInt(nullptr, 8) & kPermissionBits,
                              fields[2].toLongLong(), QByteArray::fromPercentEncoding(fields[3])};
    if (!isPlainPath(entry.path) || (entry.isFile() && !isObjectName(entry.contents)))
        return {};
    return entry;
}

const SnapshotEntry *unlessFolder(const SnapshotEntry *entry)
{
    return entry && entry->type != FileEntry::Type::Folder ? entry : nullptr;
}

/// Most names need no encoding, and this runs for every file.
void appendEncoded(QByteArray &text, const QByteArray &name)
{
    const bool isPlain = std::ranges::all_of(name, [](char letter) {
        return (letter >= '-' && letter <= '9') || (letter >= 'a' && letter <= 'z') ||
               (letter >= 'A' && letter <= 'Z') || letter == '_';
    });
    text += isPlain ? name : name.toPercentEncoding("/");
}

void appendManifestLine(QByteArray &text, const SnapshotEntry &entry)
{
    std::array<char, 48> start{kKindLetters[size_t(entry.type)], ' '};
    char *end = std::to_chars(start.data() + 2, start.data() + 20, entry.mode, 8).ptr;
    *end++ = ' ';
    end = std::to_chars(end, start.data() + start.size() - 1, entry.size).ptr;
    text.append(start.data(), end - start.data()).append(' ');
    appendEncoded(text, entry.contents);
    text += ' ';
    appendEncoded(text, entry.path);
    text += '\n';
}

} // namespace

bool isPlainPath(const QByteArray &path)
{
    return !path.contains('\0') && std::ranges::none_of(path.split('/'), [](const auto &part) {
        return part.isEmpty() || part == "." || part == "..";
    });
}

QByteArray SnapshotEntry::digest() const
{
    return isFile() ? contents.left(kDigestLength) : contents;
}

const SnapshotEntry *findEntry(const SnapshotEntries &entries, const QByteArray &path)
{
    const auto found = std::ranges::lower_bound(entries, path, {}, &SnapshotEntry::path);
    return found != entries.end() && found->path == path ? &*found : nullptr;
}

QByteArray manifestLine(const SnapshotEntry &entry)
{
    QByteArray line;
    appendManifestLine(line, entry);
    return line;
}

Snapshot::Snapshot(SnapshotEntries entries, QByteArray manifest)
    : m_entries(std::move(entries)), m_manifest(std::move(manifest))
{
    if (m_manifest.isEmpty()) {
        for (const SnapshotEntry &entry : std::as_const(m_entries))
            appendManifestLine(m_manifest, entry);
    }
    Hash hash(Hash::Kind::Sha256);
    hash.add(m_manifest);
    m_id = QString::fromLatin1(hash.hex().left(kDigestLength));
}

Snapshot Snapshot::of(SnapshotEntries entries, Sharing sharing)
{
    // ext4 allows a file 65,000 names, and each version of a folder takes some of them.
    constexpr int kMostLinks = 500;
    QHash<QByteArray, int> uses;
    uses.reserve(entries.size());
    for (SnapshotEntry &entry : entries) {
        if (!entry.isFile())
            continue;
        // Hard links have one mode between them.
        entry.contents += '-' + QByteArray::number(entry.mode, 8);
        const bool isShared = sharing == Sharing::All || entry.size >= kMiB;
        if (const int copy = uses[entry.contents]++ / (isShared ? kMostLinks : 1); copy > 0)
            entry.contents += '-' + QByteArray::number(copy);
    }
    return Snapshot(std::move(entries));
}

std::optional<Snapshot> Snapshot::fromManifest(const QByteArray &text)
{
    SnapshotEntries entries;
    for (const QByteArray &line : text.split('\n')) {
        if (line.isEmpty())
            continue;
        const std::optional<SnapshotEntry> entry = parseManifestLine(line);
        if (!entry)
            return {};
        entries.append(*entry);
    }
    std::ranges::sort(entries, {}, &SnapshotEntry::path);
    const auto liesInNoFolder = [&entries](const SnapshotEntry &entry) {
        const SnapshotEntry *parent = findEntry(entries, parentPath(entry.path));
        return entry.path.contains('/') && (!parent || parent->type != FileEntry::Type::Folder);
    };
    if (std::ranges::adjacent_find(entries, {}, &SnapshotEntry::path) != entries.end() ||
        std::ranges::any_of(std::as_const(entries), liesInNoFolder))
        return {};
    return Snapshot(std::move(entries));
}

std::optional<Snapshot> Snapshot::relative(const QByteArray &manifest) const
{
    SnapshotEntries entries;
    entries.reserve(m_entries.size());
    // Both manifests are sorted, so a line that they share is the next of this one's.
    qsizetype own = 0;
    qsizetype ownStart = 0;
    const auto passOwn = [&] {
        ++own;
        ownStart = m_manifest.indexOf('\n', ownStart) + 1;
    };
    for (qsizetype start = 0, end = 0; start < manifest.size(); start = end) {
        end = manifest.indexOf('\n', start) + 1;
        if (end <= start + 1)
            return {};
        const QByteArrayView line = QByteArrayView(manifest).sliced(start, end - start);
        if (QByteArrayView(m_manifest).sliced(ownStart).startsWith(line)) {
            entries.append(m_entries[own]);
            passOwn();
            continue;
        }
        const std::optional<SnapshotEntry> entry = parseManifestLine(line.chopped(1).toByteArray());
        if (!entry)
            return {};
        entries.append(*entry);
        while (own < m_entries.size() && m_entries[own].path <= entry->path)
            passOwn();
    }
    return Snapshot(std::move(entries), manifest);
}

qint64 Snapshot::fileCount() const
{
    return std::ranges::count_if(m_entries, &SnapshotEntry::isFile);
}

qint64 Snapshot::bytes() const
{
    qint64 total = 0;
    for (const SnapshotEntry &entry : m_entries)
        total += entry.size;
    return total;
}

bool isSnapshotId(const QString &text)
{
    static const QRegularExpression pattern(uR"(\A[0-9a-f]{32}\z)"_s);
    return text.contains(pattern);
}

QList<EntryPair> differingEntries(const Snapshot &before, const Snapshot &after)
{
    QList<EntryPair> pairs;
    auto old = before.entries().begin();
    for (const SnapshotEntry &entry : after.entries()) {
        while (old != before.entries().end() && old->path < entry.path)
            pairs.append(EntryPair{&*old++, nullptr});
        const SnapshotEntry *same =
            old != before.entries().end() && old->path == entry.path ? &*old++ : nullptr;
        if (!same || same->type != entry.type || same->mode != entry.mode ||
            same->contents != entry.contents)
            pairs.append(EntryPair{same, &entry});
    }
    while (old != before.entries().end())
        pairs.append(EntryPair{&*old++, nullptr});
    return pairs;
}

QList<FileChange> changesBetween(const Snapshot &before, const Snapshot &after)
{
    using Kind = FileChange::Kind;
    QList<FileChange> changes;
    for (const EntryPair &pair : differingEntries(before, after)) {
        const SnapshotEntry *old = unlessFolder(pair.before);
        const SnapshotEntry *now = unlessFolder(pair.after);
        if (old && !now)
            changes.append({Kind::Removed, old->path});
        else if (now && (!old || old->type != now->type || old->mode != now->mode ||
                         old->digest() != now->digest()))
            changes.append({old ? Kind::Changed : Kind::Added, now->path});
    }
    return changes;
}

QString formatFileCount(qint64 count)
{
    return count == 1 ? Tr::tr("one file") : Tr::tr("%1 files").arg(count);
}

QString describeChanges(const QList<FileChange> &changes)
{
    const std::array patterns{Tr::tr("%1 added"), Tr::tr("%1 changed"), Tr::tr("%1 removed")};
    QStringList parts;
    for (size_t kind = 0; kind < patterns.size(); ++kind) {
        const auto count = std::ranges::count(changes, FileChange::Kind(kind), &FileChange::kind);
        if (count > 0)
            parts.append(patterns.at(kind).arg(count));
    }
    return parts.join(u", ");
}

} // namespace td

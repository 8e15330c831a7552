#include "core/sync/Listing.h"

#include "core/base/Hash.h"

#include <cstring>

namespace td {
namespace {

bool staysInside(const char *path)
{
    for (;;) {
        const size_t length = std::strcspn(path, "/");
        if (length == 0)
            return false;
        if (*path == '.') {
            const std::string_view part(path, length);
            if (part == "." || part == ".." || part == kPartialFolder)
                return false;
        }
        if (path[length] == '\0')
            return true;
        path += length + 1;
    }
}

/// Three strings within the text.
struct ListingRecord
{
    const char *facts;
    const char *path;
    const char *target;
};

std::optional<FileEntry> entryOf(const ListingRecord &record)
{
    constexpr const char *kTypes = "fdl";
    const char *type = *record.facts == '\0' ? nullptr : std::strchr(kTypes, *record.facts);
    if (!type)
        return {};
    char *next = nullptr;
    const auto mode = uint(std::strtoul(record.facts + 1, &next, 8) & 07777U);
    const qint64 size = std::strtoll(next, &next, 10);
    const qint64 seconds = std::strtoll(next, &next, 10);
    constexpr qint64 kLargestSize = qint64(1) << 46; // So that sums cannot overflow.
    if (*next != '.' || size < 0 || size > kLargestSize)
        return {};
    qint64 time = listedSeconds(seconds);
    ++next;
    for (int digit = 0; digit < 9; ++digit)
        time = time * 10 + (*next >= '0' && *next <= '9' ? *next++ - '0' : 0);
    return FileEntry{record.path,
                     FileEntry::Type(type - kTypes),
                     *type == 'f' ? size : 0,
                     time,
                     mode,
                     *type == 'l' ? QByteArray(record.target) : QByteArray()};
}

QByteArray shortDigest(const QByteArray &bytes)
{
    Hash hash(Hash::Kind::Md5);
    hash.add(bytes);
    return hash.hex().left(20);
}

} // namespace

// This runs for every file on both sides, so it keeps to the C library, which is optimised in
// every build.
Listing parseListing(const QByteArray &text)
{
    std::vector<ListingRecord> records;
    const char *const end = text.constData() + text.size();
    for (const char *next = text.constData();;) {
        const char *fields[3] = {};
        for (const char *&field : fields) {
            field = next;
            next = next ? static_cast<const char *>(std::memchr(next, 0, size_t(end - next)))
                        : nullptr;
            next = next ? next + 1 : nullptr;
        }
        if (!next)
            break;
        if (std::strncmp(fields[1], "./", 2) == 0 && staysInside(fields[1] + 2))
            records.push_back({fields[0], fields[1] + 2, fields[2]});
    }
    if (records.empty())
        return {};
    std::qsort(records.data(), records.size(), sizeof(ListingRecord),
               [](const void *one, const void *other) {
                   return std::strcmp(static_cast<const ListingRecord *>(one)->path,
                                      static_cast<const ListingRecord *>(other)->path);
               });

    Listing entries;
    entries.reserve(qsizetype(records.size()));
    const char *previous = "";
    for (const ListingRecord &record : records) {
        if (std::strcmp(previous, record.path) == 0)
            continue;
        previous = record.path;
        if (auto entry = entryOf(record))
            entries.append(std::move(*entry));
    }
    return entries;
}

const FileEntry *findEntry(const Listing &listing, const QByteArray &path)
{
    if (listing.isEmpty())
        return nullptr;
    return static_cast<const FileEntry *>(std::bsearch(
        path.constData(), listing.constData(), size_t(listing.size()), sizeof(FileEntry),
        [](const void *key, const void *entry) {
            return std::strcmp(static_cast<const char *>(key),
                               static_cast<const FileEntry *>(entry)->path.constData());
        }));
}

Listing entriesBelow(const Listing &listing, const QByteArray &folder)
{
    const auto from = [&](char separator) {
        return std::ranges::lower_bound(listing, QByteArray(folder + separator), {},
                                        &FileEntry::path);
    };
    return {from('/'), from('/' + 1)};
}

bool isAmong(QByteArray path, const QSet<QByteArray> &paths)
{
    if (paths.isEmpty())
        return false;
    while (!path.isEmpty() && !paths.contains(path))
        path = parentPath(path);
    return !path.isEmpty();
}

void retainFiles(Listing &listing, const std::function<bool(const FileEntry &)> &isWanted)
{
    QSet<QByteArray> wanted;
    for (const FileEntry &entry : std::as_const(listing)) {
        if (!isWanted(entry))
            continue;
        for (QByteArray path = entry.path; !path.isEmpty() && !wanted.contains(path);
             path = parentPath(path))
            wanted.insert(path);
    }
    listing.removeIf([&wanted](const FileEntry &entry) { return !wanted.contains(entry.path); });
}

QByteArray parentPath(const QByteArray &path)
{
    return path.left(std::max<qsizetype>(path.lastIndexOf('/'), 0));
}

QByteArray baseName(const QByteArray &path)
{
    return path.mid(path.lastIndexOf('/') + 1);
}

bool onlyGrows(const QByteArray &path)
{
    const auto endings = {".log", ".txt", ".csv", ".jsonl", ".out"};
    return baseName(path).contains("tfevents") ||
           std::ranges::any_of(endings, [&](const char *ending) { return path.endsWith(ending); });
}

QByteArray partName(const FileEntry &entry, qint64 base)
{
    QByteArray version = QByteArray::number(base);
    if (!onlyGrows(entry.path))
        version +=
            ' ' + QByteArray::number(entry.size) + ' ' + QByteArray::number(entry.modifiedNs);
    return shortDigest(entry.path) + '-' + shortDigest(version) + ".part";
}

} // namespace td

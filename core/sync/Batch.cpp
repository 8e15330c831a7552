#include "core/sync/Batch.h"

#include "core/base/TarWriter.h"
#include "core/base/Units.h"
#include "core/sync/LocalFile.h"
#include "core/sync/Round.h"

#include <QMap>

namespace td {
namespace {

constexpr qint64 kSmallestBatch = 256 * kKiB;
constexpr qint64 kLargestBatch = 24 * kMiB;
constexpr qsizetype kMostPerBatch = 2000;
constexpr qsizetype kLongestMove = 64 * kKiB; // xargs must not split it.

void addListFile(QByteArray &tar, const QByteArray &name, const QByteArray &contents)
{
    appendTarHeader(tar, {name, TarHeader::Type::File, contents.size(), 0, 0600});
    tar += contents;
    padTar(tar);
}

} // namespace

BatchPacker::BatchPacker(const Fd &folder, Listing entries, const Listing &destination)
    : m_folder(folder), m_entries(std::move(entries)), m_existing{QByteArray()}
{
    for (const FileEntry &entry : m_entries)
        m_bytesLeft += entry.size;
    for (const FileEntry &entry : destination) {
        if (entry.type == FileEntry::Type::Folder)
            m_existing.insert(entry.path);
    }
}

std::optional<int> BatchPacker::addFile(const FileEntry &entry, QByteArray &tar) const
{
    const Fd file = openSourceFile(m_folder, entry.path);
    if (!file)
        return errno;
    const qsizetype start = tar.size();
    appendTarHeader(tar, {"tree/" + entry.path, TarHeader::Type::File, entry.size, entry.modifiedNs,
                          entry.mode & kPermissionBits});
    const int problem = readAt(file, 0, entry.size, tar) ? 0 : errno;
    const bool changed = !isAsListed(file, entry);
    if (problem == 0 && !changed)
        return {};
    tar.resize(start);
    return changed ? 0 : problem;
}

void BatchPacker::addMoves(const QByteArrayList &paths, QByteArray &tar)
{
    // A new folder moves whole, so that a tree of many folders costs the host few processes.
    QMap<QByteArray, QByteArrayList> byParent;
    QSet<QByteArray> tops;
    for (QByteArray top : paths) {
        QByteArray parent = parentPath(top);
        for (; !m_existing.contains(parent); parent = parentPath(top))
            top = parent;
        if (!tops.contains(top)) {
            tops.insert(top);
            byParent[parent].append(top);
        }
    }
    int count = 0;
    for (const auto &[parent, names] : byParent.asKeyValueRange()) {
        for (qsizetype next = 0; next < names.size();) {
            QByteArray arguments = "../../../../" + parent + '\0';
            while (next < names.size() && arguments.size() < kLongestMove)
                arguments += "./" + names.at(next++) + '\0';
            addListFile(tar, "move." + QByteArray::number(count++), arguments);
        }
    }
}

Batch BatchPacker::next(QByteArray buffer)
{
    // Each batch costs the host some processes, and a lost link loses one: about a second's worth
    // is right. Small at first, so that the link is busy at once, and at last, so that little is
    // left.
    const std::chrono::duration<double> spent = Clock::now() - m_began;
    const auto perSecond = qint64(double(m_packedBytes) / std::max(spent.count(), 0.3));
    const qint64 limit =
        std::clamp(std::min(perSecond, m_bytesLeft / 4 * 3), kSmallestBatch, kLargestBatch);
    Batch batch{std::move(buffer)};
    batch.tar.reserve(kLargestBatch + 2 * kBigFile);
    batch.tar.resize(0);
    appendTarHeader(batch.tar, {"tree", TarHeader::Type::Folder, 0, 0, 0700});
    QByteArrayList paths;
    QByteArrayList newFolders;
    while (!atEnd() && batch.contentBytes < limit && paths.size() < kMostPerBatch) {
        // A folder that is not split moves with one rename.
        if (m_entries[m_next].type == FileEntry::Type::Folder && batch.contentBytes > limit / 2)
            break;
        const FileEntry &entry = m_entries[m_next++];
        m_bytesLeft -= entry.size;
        if (entry.type == FileEntry::Type::Folder) {
            appendTarHeader(batch.tar, {"tree/" + entry.path, TarHeader::Type::Folder, 0, 0,
                                        (entry.mode & kPermissionBits) | 0700});
            newFolders.append(entry.path);
        } else if (entry.type == FileEntry::Type::Link) {
            appendTarHeader(batch.tar, {"tree/" + entry.path, TarHeader::Type::Link, 0,
                                        entry.modifiedNs, kPermissionBits, entry.linkTarget});
        } else if (const auto problem = addFile(entry, batch.tar)) {
            batch.leftOut.append({entry.path, *problem});
            continue;
        } else {
            padTar(batch.tar);
            batch.contentBytes += entry.size;
        }
        paths.append(entry.path);
    }
    addMoves(paths, batch.tar);
    endTar(batch.tar);
    m_packedBytes += batch.contentBytes;
    for (const QByteArray &folder : newFolders)
        m_existing.insert(folder);
    return batch;
}

QByteArray folderStamps(const Listing &folders)
{
    QByteArray tar;
    for (const FileEntry &folder : folders) {
        appendTarHeader(
            tar, {"./" + folder.path, TarHeader::Type::Folder, 0, folder.modifiedNs, folder.mode});
    }
    endTar(tar);
    return tar;
}

} // namespace td

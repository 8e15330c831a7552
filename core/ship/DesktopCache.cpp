#include "core/ship/DesktopCache.h"

#include "core/base/Files.h"

#include <QDataStream>
#include <QDir>
#include <QStandardPaths>

namespace td::desktopCache {
namespace {

// A file holds this, the layer's size, and then each chunk's hash and size.
constexpr quint64 kIndexFormat = 0x7464'696e'6465'7801; // "tdindex", 1

QFileInfoList newestIndexesFirst()
{
    return QDir(folder()).entryInfoList(QDir::Files, QDir::Time);
}

qint64 readIndexHead(QDataStream &stream)
{
    quint64 format = 0;
    qint64 size = 0;
    stream >> format >> size;
    return format == kIndexFormat ? size : 0;
}

} // namespace

QString folder()
{
    const QString path = QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) +
                         u"/traindock/layers"_s;
    if (!QFileInfo::exists(path) && QDir().mkpath(path))
        QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    return path;
}

ChunkList readIndex(const QString &layer)
{
    QDataStream stream(readSmallFile(folder() + u'/' + layer, kCapacity).value_or(QByteArray()));
    const qint64 size = readIndexHead(stream);
    ChunkList chunks;
    while (!stream.atEnd()) {
        Chunk chunk{.start = sizeOf(chunks)};
        stream >> chunk.hash >> chunk.size;
        chunks.push_back(chunk);
    }
    return sizeOf(chunks) == size ? chunks : ChunkList();
}

qint64 layerSize(const QString &layer)
{
    QFile file(folder() + u'/' + layer);
    QDataStream stream(&file);
    return file.open(QIODevice::ReadOnly) ? readIndexHead(stream) : 0;
}

void writeIndex(const QString &layer, const ChunkList &chunks)
{
    QByteArray bytes;
    QDataStream stream(&bytes, QIODevice::WriteOnly);
    stream << kIndexFormat << sizeOf(chunks);
    for (const Chunk &chunk : chunks)
        stream << chunk.hash << chunk.size;
    // A torn file does not add up to its size, so it need not be written atomically.
    if (QFile file(folder() + u'/' + layer); file.open(QIODevice::WriteOnly))
        file.write(bytes);
}

void trim()
{
    constexpr qint64 kDiskBlock = 4 * kKiB;
    qint64 used = 0;
    for (const QFileInfo &index : newestIndexesFirst()) {
        used += std::max(index.size(), kDiskBlock);
        if (used > kCapacity)
            QFile::remove(index.filePath());
    }
}

qint64 size()
{
    qint64 total = 0;
    for (const QFileInfo &index : newestIndexesFirst())
        total += index.size();
    return total;
}

void clear()
{
    for (const QFileInfo &index : newestIndexesFirst())
        QFile::remove(index.filePath());
}

} // namespace td::desktopCache

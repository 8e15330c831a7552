#include "core/ship/DesktopCache.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/runtime/docker/Objects.h"

#include <QDataStream>
#include <QDir>

namespace td::desktopCache {
namespace {

// A file holds this, the layer's size, and then each chunk's hash and size.
constexpr quint64 kIndexFormat = 0x7464'696e'6465'7801; // "tdindex", 1

QFileInfoList newestFilesFirst()
{
    return QDir(folder()).entryInfoList(QDir::Files, QDir::Time);
}

/// A torn file does not read as valid, so none needs to be written atomically.
void writeCacheFile(const QString &name, const QByteArray &bytes)
{
    if (QFile file(folder() + u'/' + name); file.open(QIODevice::WriteOnly))
        file.write(bytes);
}

QByteArray readCacheFile(const QString &name)
{
    return readSmallFile(folder() + u'/' + name, kCapacity).value_or(QByteArray());
}

} // namespace

QString folder()
{
    return cacheFolder(u"layers"_s);
}

ChunkList readIndex(const QString &layer)
{
    QDataStream stream(readCacheFile(layer));
    quint64 format = 0;
    qint64 size = 0;
    stream >> format >> size;
    ChunkList chunks;
    while (!stream.atEnd()) {
        Chunk chunk{.start = sizeOf(chunks)};
        stream >> chunk.hash >> chunk.size;
        chunks.push_back(chunk);
    }
    return format == kIndexFormat && sizeOf(chunks) == size ? chunks : ChunkList();
}

void writeIndex(const QString &layer, const ChunkList &chunks)
{
    QByteArray bytes;
    QDataStream stream(&bytes, QIODevice::WriteOnly);
    stream << kIndexFormat << sizeOf(chunks);
    for (const Chunk &chunk : chunks)
        stream << chunk.hash << chunk.size;
    writeCacheFile(layer, bytes);
}

Json readDescriptors(const QString &imageId)
{
    return parseJson(readCacheFile(digestHex(imageId) + u".json"_s));
}

void writeDescriptors(const QString &imageId, const Json &descriptors)
{
    if (!digestHex(imageId).isEmpty())
        writeCacheFile(digestHex(imageId) + u".json"_s, jsonText(descriptors));
}

QStringList readLastShipped(const QString &route)
{
    return QString::fromLatin1(readCacheFile(sha256Hex(route.toUtf8()) + u".last"_s)).split(u'\n');
}

void writeLastShipped(const QString &route, const QStringList &layers)
{
    writeCacheFile(sha256Hex(route.toUtf8()) + u".last"_s, layers.join(u'\n').toLatin1());
}

void trim()
{
    constexpr qint64 kDiskBlock = 4 * kKiB;
    qint64 used = 0;
    for (const QFileInfo &file : newestFilesFirst()) {
        used += std::max(file.size(), kDiskBlock);
        if (used > kCapacity)
            QFile::remove(file.filePath());
    }
}

qint64 size()
{
    qint64 total = 0;
    for (const QFileInfo &file : newestFilesFirst())
        total += file.size();
    return total;
}

void clear()
{
    for (const QFileInfo &file : newestFilesFirst())
        QFile::remove(file.filePath());
}

} // namespace td::desktopCache

#include "core/base/TarWriter.h"

#include <QDateTime>

#include <cstdio>
#include <cstring>

namespace td {
namespace {

constexpr qsizetype kTarBlock = 512;
constexpr qsizetype kTarNameSize = 100;

constexpr qint64 kNsPerSecond = 1'000'000'000;

/// Writes a field and gives the sum of its bytes.
uint putTarField(char *field, const char *text, qsizetype size)
{
    uint sum = 0;
    for (qsizetype index = 0; index < size; ++index)
        sum += uchar(field[index] = text[index]);
    return sum;
}

/// In octal, or in base 256 where that does not fit.
uint putTarNumber(char *field, qsizetype width, qint64 number)
{
    char digits[24];
    if (const int count = std::snprintf(digits, sizeof digits, "%llo", number); count < width)
        return putTarField(field, digits, count);
    for (qsizetype index = width - 1; index > 0; --index, number >>= 8)
        digits[index] = char(number & 0xff);
    digits[0] = '\x80';
    return putTarField(field, digits, width);
}

// All that GNU tar can do without stays zero, so that a header compresses to a few bytes.
void appendTarBlock(QByteArray &tar, const TarHeader &header, char type, qint64 seconds = 0)
{
    char block[kTarBlock] = {};
    uint sum = 8 * ' '; // Stands for the checksum's own field.
    sum += putTarField(block, header.path.constData(), std::min(header.path.size(), kTarNameSize));
    sum += putTarNumber(block + 100, 8, header.mode);
    sum += putTarNumber(block + 108, 8, header.uid);
    sum += putTarNumber(block + 116, 8, header.gid);
    sum += putTarNumber(block + 124, 12, header.size);
    sum += putTarNumber(block + 136, 12, seconds);
    sum += putTarField(block + 156, &type, 1);
    sum += putTarField(block + 157, header.linkTarget.constData(),
                       std::min(header.linkTarget.size(), kTarNameSize));
    sum += putTarField(block + 257, "ustar\00000", 8);
    putTarNumber(block + 148, 8, sum);
    tar.append(block, kTarBlock);
}

void appendTarExtension(QByteArray &tar, char type, const QByteArray &contents)
{
    appendTarBlock(tar, {.path = "x"_ba, .size = contents.size()}, type);
    tar += contents;
    padTar(tar);
}

} // namespace

QByteArray decimalSeconds(qint64 nanoseconds)
{
    char text[32];
    return {text, std::snprintf(text, sizeof text, "%010lld.%09lld", nanoseconds / kNsPerSecond,
                                nanoseconds % kNsPerSecond)};
}

void appendTarHeader(QByteArray &tar, const TarHeader &header)
{
    const qint64 time = std::max<qint64>(header.modifiedNs, 0);
    const bool hasFraction = time % kNsPerSecond != 0;
    if (hasFraction) // A pax record begins with its own length.
        appendTarExtension(tar, 'x', "30 mtime=" + decimalSeconds(header.modifiedNs) + '\n');
    if (header.linkTarget.size() >= kTarNameSize)
        appendTarExtension(tar, 'K', header.linkTarget + '\0');
    if (header.path.size() >= kTarNameSize)
        appendTarExtension(tar, 'L', header.path + '\0');
    appendTarBlock(tar, header, char(header.type), hasFraction ? 0 : time / kNsPerSecond);
}

void padTar(QByteArray &tar)
{
    tar.append(-tar.size() & (kTarBlock - 1), '\0');
}

void endTar(QByteArray &tar)
{
    tar.append(2 * kTarBlock, '\0');
}

QByteArray tarHeader(const QByteArray &path, qint64 size)
{
    QByteArray header;
    appendTarHeader(header, {.path = path, .size = size, .mode = 0644});
    return header;
}

QByteArray tarPadding(qint64 size)
{
    return QByteArray(-size & (kTarBlock - 1), '\0');
}

QByteArray makeTar(const QList<TarItem> &items)
{
    const qint64 now = QDateTime::currentSecsSinceEpoch() * kNsPerSecond;
    QByteArray tar;
    for (const TarItem &item : items) {
        const QByteArray contents = item.contents.value_or(QByteArray());
        const auto type = !item.linkTarget.isEmpty() ? TarHeader::Type::Link
                          : item.contents            ? TarHeader::Type::File
                                                     : TarHeader::Type::Folder;
        appendTarHeader(tar, {item.path.toUtf8(), type, contents.size(), now, item.mode,
                              item.linkTarget.toUtf8(), item.uid, item.gid});
        tar += contents;
        padTar(tar);
    }
    endTar(tar);
    return tar;
}

} // namespace td

#include "core/sync/TarHeader.h"

#include <cstdio>
#include <cstring>

namespace td {
namespace {

constexpr qsizetype kTarBlock = 512;
constexpr qsizetype kTarNameSize = 100;

struct TarFields
{
    const QByteArray &name;
    char type;
    qint64 size;
    uint mode = 0;
    const QByteArray &target = {};
};

/// Writes a field and gives the sum of its bytes.
uint putTarField(char *field, const char *text, qsizetype size)
{
    uint sum = 0;
    for (qsizetype index = 0; index < size; ++index)
        sum += uchar(field[index] = text[index]);
    return sum;
}

uint putTarNumber(char *field, qint64 number)
{
    char digits[24];
    return putTarField(field, digits, std::snprintf(digits, sizeof digits, "%llo", number));
}

// All that GNU tar can do without stays zero, so that a header compresses to a few bytes.
void appendTarBlock(QByteArray &tar, const TarFields &fields)
{
    char block[kTarBlock] = {};
    uint sum = 8 * ' '; // Stands for the checksum's own field.
    sum += putTarField(block, fields.name.constData(), std::min(fields.name.size(), kTarNameSize));
    sum += putTarNumber(block + 100, fields.mode);
    sum += putTarNumber(block + 124, fields.size);
    sum += putTarField(block + 156, &fields.type, 1);
    sum += putTarField(block + 157, fields.target.constData(),
                       std::min(fields.target.size(), kTarNameSize));
    sum += putTarField(block + 257, "ustar\00000", 8);
    putTarNumber(block + 148, sum);
    tar.append(block, kTarBlock);
}

void appendTarExtension(QByteArray &tar, char type, const QByteArray &contents)
{
    appendTarBlock(tar, {"x"_ba, type, contents.size()});
    tar += contents;
    padTar(tar);
}

} // namespace

QByteArray decimalSeconds(qint64 nanoseconds)
{
    constexpr qint64 kPerSecond = 1'000'000'000;
    char text[32];
    return {text, std::snprintf(text, sizeof text, "%010lld.%09lld", nanoseconds / kPerSecond,
                                nanoseconds % kPerSecond)};
}

void appendTarHeader(QByteArray &tar, const TarHeader &header)
{
    if (header.modifiedNs > 0) // A pax record begins with its own length.
        appendTarExtension(tar, 'x', "30 mtime=" + decimalSeconds(header.modifiedNs) + '\n');
    if (header.linkTarget.size() >= kTarNameSize)
        appendTarExtension(tar, 'K', header.linkTarget + '\0');
    if (header.path.size() >= kTarNameSize)
        appendTarExtension(tar, 'L', header.path + '\0');
    appendTarBlock(tar,
                   {header.path, char(header.type), header.size, header.mode, header.linkTarget});
}

void padTar(QByteArray &tar)
{
    tar.append(-tar.size() & (kTarBlock - 1), '\0');
}

void endTar(QByteArray &tar)
{
    tar.append(2 * kTarBlock, '\0');
}

} // namespace td

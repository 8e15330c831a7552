#include "core/sync/Wholeness.h"

#include "core/base/Tr.h"
#include "core/base/Units.h"
#include "core/sync/LocalFile.h"

#include <QRegularExpression>
#include <QtEndian>

namespace td {
namespace {

/// Empty unless the file has all of them.
QByteArray bytesAt(const Fd &file, qint64 offset, qint64 size)
{
    QByteArray bytes;
    return offset >= 0 && readAt(file, offset, size, bytes) ? bytes : QByteArray();
}

template <typename Number>
qint64 numberAt(const Fd &file, qint64 offset)
{
    const QByteArray bytes = bytesAt(file, offset, sizeof(Number));
    return bytes.isEmpty() ? -1 : qint64(qFromLittleEndian<Number>(bytes.constData()));
}

/// Weights can hold the end record's signature by chance, and a stored zip within holds all of
/// one. So the record counts only if the directory that it names ends right before it.
Wholeness zipWholeness(const Fd &file, qint64 size)
{
    constexpr qint64 kRecord = 22;
    constexpr qint64 kLocator = 20;
    const qint64 start = std::max<qint64>(size - 65 * kKiB, 0); // A comment may follow it.
    const QByteArray end = bytesAt(file, start, size - start);
    for (qsizetype found = -1; (found = end.indexOf("PK\x05\x06", found + 1)) >= 0;) {
        const qint64 at = start + found;
        if (at + kRecord > size || at + kRecord + numberAt<quint16>(file, at + 20) > size)
            continue;
        const bool isZip64 = bytesAt(file, at - kLocator, 4) == "PK\x06\x07";
        if (isZip64 ? bytesAt(file, numberAt<qint64>(file, at - kLocator + 8), 4) == "PK\x06\x06"
                    : numberAt<quint32>(file, at + 12) + numberAt<quint32>(file, at + 16) == at)
            return Wholeness::Whole;
    }
    return Wholeness::Broken;
}

Wholeness safetensorsWholeness(const Fd &file, qint64 size)
{
    const qint64 length = numberAt<qint64>(file, 0);
    if (length < 0 || length > size - 8)
        return Wholeness::Broken;
    if (length > 16 * kMiB)
        return Wholeness::Unknown;
    // The library's ordered map would take quadratic time for a model with many tensors.
    static const QRegularExpression offsets(uR"("data_offsets"\s*:\s*\[\s*\d+\s*,\s*(\d+))"_s);
    const QString header = QString::fromLatin1(bytesAt(file, 8, length)).trimmed();
    qint64 data = 0;
    for (const auto &match : offsets.globalMatch(header))
        data = std::max(data, match.captured(1).toLongLong());
    return header.endsWith(u'}') && data <= size - 8 - length ? Wholeness::Whole
                                                              : Wholeness::Broken;
}

/// The superblock gets the file's length when the file is closed.
Wholeness hdf5Wholeness(const Fd &file, qint64 size)
{
    const qint64 version = numberAt<quint8>(file, 8);
    const bool isOld = version < 2;
    if (size < 64)
        return Wholeness::Broken;
    if (version > 3 || numberAt<quint8>(file, isOld ? 13 : 9) != 8)
        return Wholeness::Unknown;
    const qint64 end = numberAt<qint64>(file, isOld ? 40 + 4 * version : 28);
    const bool isOpen = (numberAt<quint8>(file, isOld ? 20 : 11) & 1) != 0;
    if (end > size || (isOpen && (version == 3 || end < size)))
        return Wholeness::Broken;
    return end == size ? Wholeness::Whole : Wholeness::Unknown;
}

} // namespace

Wholeness wholenessOf(const Fd &file, const QByteArray &name)
{
    const qint64 size = sizeOf(file);
    if (size <= 0)
        return size == 0 && isCheckable(name) && !name.endsWith(".bin") ? Wholeness::Broken
                                                                        : Wholeness::Unknown;
    if (name.endsWith(".safetensors"))
        return safetensorsWholeness(file, size);
    const QByteArray start = bytesAt(file, 0, std::min<qint64>(size, 8));
    const auto beginsAs = [&](const QByteArray &magic) {
        return start.startsWith(magic) || (magic.startsWith(start) && isCheckable(name));
    };
    if (beginsAs("PK\x03\x04"))
        return zipWholeness(file, size);
    return beginsAs("\x89HDF\r\n\x1a\n") ? hdf5Wholeness(file, size) : Wholeness::Unknown;
}

Error incompleteFile(const FileEntry &file)
{
    return Error{ErrorCode::Failed,
                 Tr::tr("%1 is incomplete on the server.").arg(file.displayPath()),
                 Tr::tr("It is being written, or its writer died. Download it again later.")}
        .because(Reason::Incomplete, file.displayPath());
}

bool isCheckable(const QByteArray &name)
{
    const auto endings = {".pt",    ".pth",     ".ckpt",        ".npz", ".zip", ".bin",
                          ".keras", ".pth.tar", ".safetensors", ".h5",  ".hdf5"};
    return std::ranges::any_of(endings, [&](const char *ending) { return name.endsWith(ending); });
}

} // namespace td

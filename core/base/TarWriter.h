#pragma once

#include "core/base/Tr.h"

#include <optional>

namespace td {

/// An entry of an archive that GNU tar and Docker will read.
struct TarHeader
{
    enum class Type : char { File = '0', HardLink = '1', Link = '2', Device = '3', Folder = '5' };

    QByteArray path;
    Type type = Type::File;
    qint64 size = 0;
    qint64 modifiedNs = 0;
    uint mode = 0;
    QByteArray linkTarget = {};
    uint uid = 0;
    uint gid = 0;
};

/// Keeps both names as bytes and times to the nanosecond, which no format of libarchive does in
/// every locale. A file's contents follow its header, and then padTar().
void appendTarHeader(QByteArray &tar, const TarHeader &header);
void padTar(QByteArray &tar);
void endTar(QByteArray &tar);
/// A time since 1970 as tar and touch read it.
QByteArray decimalSeconds(qint64 nanoseconds);

/// What precedes a plain file's contents in an archive that is streamed, and what follows them.
QByteArray tarHeader(const QByteArray &path, qint64 size);
QByteArray tarPadding(qint64 size);

struct TarItem
{
    QString path;
    std::optional<QByteArray> contents; ///< Nothing makes a folder.
    uint mode = 0;
    uint uid = 0;
    uint gid = 0;
    QString linkTarget = {}; ///< If there is one, the item is a symbolic link.
};

/// A whole archive, dated now.
QByteArray makeTar(const QList<TarItem> &items);

} // namespace td

#pragma once

#include "core/base/Tr.h"

namespace td {

/// An entry of an archive that GNU tar will read.
struct TarHeader
{
    enum class Type : char { File = '0', Link = '2', Folder = '5' };

    QByteArray path;
    Type type = Type::File;
    qint64 size = 0; ///< Under 8 GiB.
    qint64 modifiedNs = 0;
    uint mode = 0;
    QByteArray linkTarget = {};
};

/// Keeps both names as bytes and times to the nanosecond, which no format of libarchive does in
/// every locale. A file's contents follow its header, and then padTar().
void appendTarHeader(QByteArray &tar, const TarHeader &header);
void padTar(QByteArray &tar);
void endTar(QByteArray &tar);
/// A time since 1970 as tar and touch read it.
QByteArray decimalSeconds(qint64 nanoseconds);

} // namespace td

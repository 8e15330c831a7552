#pragma once

#include <QStringList>

namespace td {

struct ArchiveLayer
{
    QString digest;  ///< Of the plain tar, in hex.
    qint64 size = 0; ///< May be zero for one that the archive leaves out.
};

/// The path of a layer, or of any other blob, in an archive for `docker load`.
QByteArray blobPath(const QString &digest);

/// The end of such an archive, after the layers that it does hold: the config, and a table of
/// contents for each of Docker's two image stores. Docker loads nothing from a stream that breaks
/// off before these.
QByteArray archiveEnding(const QByteArray &config, const QList<ArchiveLayer> &layers,
                         const QStringList &tags);

/// `python:3` as containerd names it: `docker.io/library/python:3`.
QString fullImageName(const QString &tag);

} // namespace td

#pragma once

#include "core/runtime/docker/Objects.h"

namespace td {

struct ArchiveLayer
{
    QString digest; ///< Of the plain tar, in hex.
    qint64 size = 0;
};

/// What an OCI manifest says of a layer that is stored as its plain tar.
Json layerDescriptor(const ArchiveLayer &layer);

/// The path of a layer, or of any other blob, in an archive for `docker load`.
QByteArray blobPath(const QString &digest);

/// The end of such an archive, after the layers that it does hold: the config, and a table of
/// contents for each of Docker's two image stores. Docker loads nothing from a stream that breaks
/// off before these. `descriptors` are the layers as the containerd store has them, or will.
QByteArray archiveEnding(const QByteArray &config, const Json &descriptors,
                         const QStringList &tags);

/// `python:3` as containerd names it: `docker.io/library/python:3`.
QString fullImageName(const QString &tag);
/// The one of the image's names that `reference` stands for; none for an ID or a digest.
QStringList tagsNamedBy(const QString &reference, const Image &image);

} // namespace td

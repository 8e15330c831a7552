#pragma once

#include "core/ship/LayerSource.h"

/// Turning an image's layers into squashfs files, on this computer.
namespace td {

/// The layers from `from` up to `to`, which is not among them, as one file.
struct ImagePart
{
    qsizetype from = 0;
    qsizetype to = 0;
    /// It comes from the digests of all layers up to `to`, so it means the same bytes in any image.
    QString name;
};

/// Uses the parts that a server has as far as they go. Of the rest, the `baseDepth` layers of the
/// base image stay together, and each of the top ones, which change most, is a part by itself.
QList<ImagePart> planImageParts(const QStringList &layers, qsizetype baseDepth,
                                const QSet<QString> &present);

/// Makes each of the parts in `folder`, under its name, unless it is there.
Result<> squashParts(const QStringList &layers, const QList<ImagePart> &parts,
                     const OpenLayers &open, const QString &folder, const Context &context);

} // namespace td

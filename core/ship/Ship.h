#pragma once

#include "core/machine/Machine.h"

namespace td {

struct Shipment
{
    Image image;          ///< As the server has it.
    qint64 bytesSent = 0; ///< After compression. Zero if the server had it already.
    QString name = {};

    /// For example "Sent 2 MB of 1.8 GB: NAME is on SERVER."
    [[nodiscard]] QString summary(const QString &server) const;
};

/// Gets the desktop's image `reference` to the server under the same name, with only the bytes that
/// the server lacks, and checks that it arrived whole and can be used. It goes on after a lost
/// link, and a later call goes on from where a failed one got to. For Apptainer, the layers of the
/// image `base` stay together, so that other images can share them.
Result<Shipment> shipImage(Machine &desktop, Machine &server, const QString &reference,
                           const Context &context, const QString &base = {});

/// Passes an image from one server to another, through this computer and without its engine.
Result<Shipment> relayImage(Machine &from, Machine &to, const QString &reference,
                            const Context &context);

/// Like shipImage(), for each image in a file that `docker save` or saveImage() wrote. The server
/// may be this computer, which otherwise needs no Docker.
Result<QList<Shipment>> shipFile(const QString &path, Machine &server, const Context &context);

} // namespace td

#pragma once

#include "core/machine/Machine.h"

namespace td {

struct Shipment
{
    Image image;          ///< As the server has it.
    qint64 bytesSent = 0; ///< Zero if the server had it already.
};

/// Streams the desktop's image `reference` to the server under the same name, unless the server
/// has the same image by that name, and checks that it arrived whole and can be used.
Result<Shipment> shipImage(Machine &desktop, Machine &server, const QString &reference,
                           const Context &context);

} // namespace td

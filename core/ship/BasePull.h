#pragma once

#include "core/machine/Machine.h"

namespace td {

/// Has the server pull the desktop's image `base` from its registry, if it lacks those layers, so
/// that a ship has only the layers above to send. A server that cannot is not asked again for a
/// week. Only a cancel is an error.
Result<> letServerPull(Machine &desktop, Machine &server, const QString &base,
                       const Context &context);

} // namespace td

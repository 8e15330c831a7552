#pragma once

#include "core/machine/Machine.h"

namespace td {

/// Fails, with Reason::MountRefused, if the engine may not enter one of the server's folders. That
/// happens on NFS with root_squash, and with Docker from a snap. A success is remembered.
Result<> checkMountable(Machine &server, const QStringList &folders, const Context &context);

} // namespace td

#pragma once

#include "core/host/Host.h"

namespace td {

/// Makes ~/.ssh/traindock_ed25519 on this computer unless it is there, and adds it to the
/// account's authorized_keys on the server unless it is there. Gives the private key's path.
Result<QString> installKey(Host &server, const Context &context);

} // namespace td

#pragma once

#include "core/host/TerminalLink.h"
#include "core/runtime/docker/Docker.h"

namespace td {

/// Serves a terminal with a shell in a running container. Stopping it hangs that shell up.
Result<int> serveContainerShell(TerminalLink &link, Host &host, const Docker &docker,
                                const QString &container, const Context &context);

} // namespace td

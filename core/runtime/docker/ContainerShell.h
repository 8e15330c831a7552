#pragma once

#include "core/host/TerminalLink.h"
#include "core/runtime/docker/Docker.h"

namespace td {

/// Serves a terminal with a shell in a running container. Stopping it hangs that shell up.
Result<int> serveContainerShell(TerminalLink &link, Host &host, const Docker &docker,
                                const QString &container, const Context &context);

/// The command with which the user gets such a shell on the host.
Command containerShellCommand(const Docker &docker, const QString &container);
/// Runs a command beside that of a container that is running.
Result<std::unique_ptr<Process>> startInContainer(const Docker &docker, const QString &container,
                                                  const Command &command, StreamMode mode,
                                                  const Context &context);

} // namespace td

#pragma once

#include "core/host/Windows.h"
#include "core/ssh/SshTarget.h"

namespace td {

/// The hosts that an ssh_config and the files it includes name outright, in order. Patterns are
/// left out. An empty `configFile` means the user's own, and under WSL also the Windows user's.
QStringList sshConfigAliases(const QString &configFile, const Context &context = {});

/// Whether the Windows user's ssh_config names this host outright, and the Linux user's does not.
bool isWindowsSshAlias(const QString &host, const WindowsUser &user);

/// Reads a pasted command such as `ssh -p 2222 -i key me@host`, or else a plain address. An option
/// that would change the connection and cannot be kept is an error.
Result<SshAddress> parseSshCommand(const QString &text);

/// The `ssh -L` line that makes the same tunnel.
Command sshTunnelCommand(const SshAddress &address, const QString &configFile, quint16 localPort,
                         quint16 remotePort);

} // namespace td

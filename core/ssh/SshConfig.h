#pragma once

#include "core/ssh/SshTarget.h"

namespace td {

/// The hosts that an ssh_config and the files it includes name outright, in order. Patterns are
/// left out. An empty `configFile` means the user's own.
QStringList sshConfigAliases(const QString &configFile);

/// Reads a pasted command such as `ssh -p 2222 -i key me@host`, or else a plain address. An option
/// that would change the connection and cannot be kept is an error.
Result<SshAddress> parseSshCommand(const QString &text);

/// The `ssh -L` line that makes the same tunnel.
Command sshTunnelCommand(const SshAddress &address, const QString &configFile, quint16 localPort,
                         quint16 remotePort);

} // namespace td

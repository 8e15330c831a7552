#pragma once

#include "core/dashboard/Dashboard.h"
#include "core/share/FileServer.h"
#include "core/share/Link.h"

namespace td {

/// Starts the run's dashboard, since a viewer without Docker rights cannot, and says where it is.
/// The link has real host names in place of this user's aliases. No `address` means this computer.
Result<Link> shareRun(Machine &server, const std::optional<SshAddress> &address,
                      const QString &sshConfigFile, const Run &run, const Context &context,
                      FileSharing files = FileSharing::Unchanged);

/// The saved server, or else the ssh_config alias, that leads where the link does. Reaches nobody.
std::optional<SavedServer> knownServerOf(const Link &link, const Settings &settings,
                                         const QString &sshConfigFile, const Context &context);

/// Watches through Docker where the account may use it unasked, and otherwise by the port alone.
Result<> watchLink(Machine &server, const Link &link, const UrlSink &publish,
                   const Context &context);

} // namespace td

#pragma once

#include "core/host/Host.h"
#include "core/sync/Listing.h"

namespace td {

/// A copy whose time is its source's cut to whole seconds passes for the same version, as some
/// filesystems keep no more. This finds out whether the one that holds `folder` does. If it keeps
/// more, those `copies` are of an earlier version, and their times are cleared to show that.
Result<> unmaskEarlierVersions(const Listing &sources, Listing &copies, Host &host,
                               const QByteArray &folder, const Context &context);

} // namespace td

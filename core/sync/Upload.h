#pragma once

#include "core/sync/Listing.h"

namespace td {

/// Copies what is new or changed in a folder of this computer into `folder` on the host, and
/// deletes nothing. Gives the bytes of file contents that were sent.
Result<qint64> upload(const QString &localFolder, Host &host, const QString &folder,
                      const Context &context);

} // namespace td

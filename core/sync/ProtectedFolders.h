#pragma once

#include "core/sync/Sync.h"

namespace td {

/// Refuses a request that would delete in a folder that is or holds a home, ~/.ssh or the runs.
Result<> checkDeletion(Host &host, const SyncRequest &request, const Context &context);

} // namespace td

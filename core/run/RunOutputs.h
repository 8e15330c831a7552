#pragma once

#include "core/run/Run.h"
#include "core/sync/Sync.h"

/// A run's outputs folder may be its working folder, which holds more than results.
namespace td {

struct ResultListing
{
    Listing entries;
    std::optional<Error> problem = {}; ///< Why there may be more.
};

/// What a run with a snapshot has made or changed in its working folder, less caches.
Result<ResultListing> listWrittenFiles(Host &host, const Run &run, const Context &context);
Result<ResultListing> listResults(Host &host, const Run &run, const Context &context);

/// Copies results file by file into a folder of this computer. It sets the request's direction and
/// source.
Result<SyncReport> copyResults(Host &host, const Run &run, SyncRequest request,
                               const Context &context);

} // namespace td

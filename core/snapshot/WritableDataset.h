#pragma once

#include "core/snapshot/SnapshotStore.h"

namespace td {

/// A dataset that runs may write into. It lives in one folder on the server, where each run finds
/// what earlier ones have written.
struct WritableDataset
{
    QString folder;
    bool isInUse = false; ///< By a run that has not ended.
};

/// Makes the folder's files those of the snapshot, and leaves what runs have written there. A run
/// that is using the folder keeps it as it is. docs/code.md has the rules.
Result<SnapshotReport> mirrorWritableDataset(Host &host, const LocalSnapshot &source,
                                             const WritableDataset &dataset,
                                             const Context &context);

/// What the folder holds that was not uploaded into it, or has changed since.
Result<Listing> listDatasetWrites(Host &host, const QString &folder, const Context &context);

} // namespace td

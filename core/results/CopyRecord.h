#pragma once

#include "core/run/Run.h"
#include "core/sync/Listing.h"

namespace td {

/// Where on this computer a run's results have been copied to. It says where to look, and never
/// that a file is there.
struct CopyRecord
{
    /// By absolute folders: the checkpoints that keeping has brought there, as they were then.
    /// Only these are ever removed to keep fewer.
    QMap<QString, Listing> folders;
};

/// Empty if there is none, or if it is from a later release.
CopyRecord readCopyRecord(const Run &run);
/// `kept` is sorted by path.
Result<> noteCopies(const Run &run, const QString &folder, const Listing &kept = {});
void forgetCopies(const Run &run);

} // namespace td

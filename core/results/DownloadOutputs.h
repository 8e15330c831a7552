#pragma once

#include "core/results/Outputs.h"

namespace td {

struct DownloadRequest
{
    QString folder; ///< On this computer.
    /// These paths and what is below them. Empty means all. Weights bring the rest of their
    /// checkpoint along, except for what is needed only to train on.
    QSet<QByteArray> selection = {};
    Extras extras = Extras::Keep;
    bool keepsPrevious = false;   ///< As in SyncRequest.
    bool takesIncomplete = false; ///< Flawed checkpoints are copied as they are.
    bool isDryRun = false;
    QString runRoot =
        {}; ///< Where this computer keeps its own runs, which deleting must not reach.
};

/// Copies results into a folder. Each checkpoint arrives whole and from one save, or not at all.
/// One that the run removes meanwhile is no error.
Result<SyncReport> downloadOutputs(ResultSource &source, const DownloadRequest &request,
                                   const Context &context);

/// One try, for checkpoints in the versions of `listing`. Those that have changed or gone since
/// are neither copied nor reported.
Result<SyncReport> downloadListed(ResultSource &source, const OutputListing &listing,
                                  const DownloadRequest &request, const Context &context);

} // namespace td

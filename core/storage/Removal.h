#pragma once

#include "core/storage/Loss.h"

namespace td {

/// Deletes runs, and what this computer has noted about their copies. The copies stay.
Result<> deleteRuns(const QList<RunRef> &runs, const Context &context);

/// Brings all that a run has written into `folder`, with its log, and checks that it is there.
Result<> downloadEverything(const Settings &settings, const RunRef &subject, const QString &folder,
                            const Context &context);

/// Deletes files and checkpoints on the server. One that has changed since it was listed stays,
/// and is an error.
Result<> deleteOutputs(const RunRef &subject, const QList<Output> &outputs, const Context &context);

/// The checkpoints on the server that the rule does not keep.
Result<QList<Output>> findSurplus(const RunRef &subject, const Retention &retention,
                                  const Context &context);

} // namespace td

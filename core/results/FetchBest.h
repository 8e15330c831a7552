#pragma once

#include "core/results/Retention.h"
#include "core/run/Run.h"

namespace td {

/// Downloads a run's best checkpoint into `folder`, with the configs beside it, and gives a
/// sentence that says which one it is and why.
Result<QString> fetchBestCheckpoint(const RunRef &subject, const Goal &goal, const QString &folder,
                                    const Context &context);

} // namespace td

#pragma once

#include "core/machine/Machine.h"
#include "core/results/Outputs.h"
#include "core/run/Run.h"

namespace td {

/// The outputs of which the run's folder on this computer has no current copy.
Result<QList<Output>> outputsOnlyOnServer(const Settings &settings, const QList<RunRef> &parts,
                                          const Context &context);

} // namespace td

#pragma once

#include "core/machine/Machine.h"
#include "core/run/Run.h"

namespace td {

/// Makes a run of a container that was started by hand, and changes nothing about it.
/// `logFolder` is as the container sees it: absolute, or relative to its working folder.
Result<Run> adopt(Machine &server, const QString &container, const QString &logFolder,
                  DashboardKind dashboard, const Context &context);

} // namespace td

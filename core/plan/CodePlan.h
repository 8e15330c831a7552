#pragma once

#include "core/plan/LaunchPlan.h"

namespace td {

/// Gives a plan whose other mounts are settled its working folder, if it has a snapshot. It also
/// notes in the run's folder which trees of the store the run needs.
void addSnapshots(LaunchPlan &plan, const LaunchFacts &facts);

} // namespace td

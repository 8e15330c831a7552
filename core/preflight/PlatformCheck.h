#pragma once

#include "core/plan/LaunchPlan.h"

/// The checks of a launch that only servers without Docker need.
namespace td {

/// What can be told without asking the server. `servers` is how many the run is to use.
Result<> checkFitsPlatform(const LaunchFacts &facts, const GpuNeed &need, int servers,
                           const QString &server, Reporter &report);
/// Whether the runtime can be used, and whether Slurm would take the job.
Result<> checkPlatform(Machine &server, const JobWish &wish, const Context &context);
/// The folder for runs has to exist.
Result<> checkNodesSeeRuns(Machine &server, const JobWish &wish, const Context &context);

} // namespace td

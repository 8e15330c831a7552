#pragma once

#include "core/plan/LaunchPlan.h"

/// What changes about a launch where there is no container engine: in the server's own environment,
/// with Apptainer, and under Slurm.
namespace td {

/// The project's `setup`, or what Apptainer's image has in its home.
CommandHooks environmentHooks(const LaunchFacts &facts);

/// Completes the plan's workload and files. It fails for a mount that cannot be made.
Result<> fitToScript(LaunchPlan &plan, const Spec &spec, const LaunchFacts &facts);

/// A sentence for each of the project's settings that this engine leaves out or treats otherwise.
QStringList settingsThatDiffer(const Spec &spec, const Engine &engine);

} // namespace td

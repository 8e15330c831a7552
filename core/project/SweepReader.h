#pragma once

#include "core/project/Spec.h"
#include "core/project/SpecField.h"

/// Reads the keys `params`, `sweep` and `goal` of traindock.yaml.
namespace td {

Result<Parameters> readParameters(const Field &field);
Result<Sweep> readSweep(const Field &field);
Result<Goal> readGoal(const Field &field);

} // namespace td

#pragma once

#include "core/project/Spec.h"
#include "core/project/ValueShape.h"

/// The values of the keys `params`, `sweep` and `goal` of traindock.yaml.
namespace td {

ValueShape<Parameters> parametersShape();
ValueShape<Sweep> sweepShape();
ValueShape<Goal> goalShape();

} // namespace td

#pragma once

#include "core/gpu/Allocation.h"
#include "core/gpu/Gpu.h"

namespace td {

/// Decides which cards a run gets, and whether it waits for them. It leaves the passthrough unset.
/// Warns of cards that will be shared or left out.
Result<GpuAllocation> pickGpus(const GpuNeed &need, const QList<Gpu> &gpus, const QString &hostName,
                               Reporter &report);

} // namespace td

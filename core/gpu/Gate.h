#pragma once

#include "core/gpu/Allocation.h"

namespace td {

namespace label {
/// On a container that waits for GPUs, or has waited: how many it takes of those that it sees.
inline const QString kWantedGpus = u"traindock.gpus.wanted"_s;
} // namespace label

/// In such a container, once it has them.
QString takenGpusFile();

/// What a container does ahead of its command: it waits for its cards if it has to, and marks them
/// as its own for as long as it lives, so that none that waits takes them before they show any use.
ContainerPart gatePart(const GpuAllocation &allocation);

} // namespace td

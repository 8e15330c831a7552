#pragma once

#include "core/gpu/Allocation.h"

namespace td {

/// What a server's files say of NVIDIA's container toolkit.
struct ToolkitSigns
{
    bool hasHook = false;    ///< The program behind `--gpus`.
    bool hasCdiSpec = false; ///< For `nvidia.com/gpu`, in a folder that the engine reads.
};

/// Nothing if the signs show no way.
std::optional<GpuPassthrough> chooseGpuPassthrough(const Engine &engine, ToolkitSigns signs);
/// Where the signs show no way, this still tries `--gpus`, on an empty image.
Result<GpuPassthrough> findGpuPassthrough(Machine &server, const Context &context);

QString gpuPassthroughTitle(GpuPassthrough method);
/// The options of `docker create` that give a container these cards and no others.
Command gpuOptions(GpuPassthrough method, const QList<int> &indexes);

} // namespace td

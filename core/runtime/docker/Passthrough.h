#pragma once

#include "core/runtime/Workload.h"
#include "core/runtime/docker/Docker.h"

namespace td {

/// What a server's files say of NVIDIA's container toolkit.
struct ToolkitSigns
{
    bool hasHook = false;     ///< The program behind `--gpus`.
    bool hasCdiSpec = false;  ///< For `nvidia.com/gpu`, in a folder that the engine reads.
    bool refusesHook = false; ///< It is a Jetson, or the toolkit is set to its mode csv or cdi.
};

/// Nothing if the signs show no way.
std::optional<GpuPassthrough> chooseGpuPassthrough(const Engine &engine, ToolkitSigns signs);
/// Where the signs show no way, this still tries `--gpus`, on an empty image.
Result<GpuPassthrough> findDockerGpuPassthrough(Runner &server, const Docker &docker,
                                                const Context &context);

QString gpuPassthroughTitle(GpuPassthrough method);
} // namespace td

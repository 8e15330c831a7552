#pragma once

#include "core/runtime/docker/Docker.h"

namespace td {

enum class GpuQueryScope {
    All,
    Claims, ///< Only the containers, without nvidia-smi.
};

/// Starts docker/gpu-query.sh, which asks nvidia-smi and Docker in one command.
Result<std::unique_ptr<Process>> startGpuQuery(const Docker &docker, GpuQueryScope scope,
                                               const Context &context);
/// For a query that has printed no containers.
Error gpuQueryFailed(const Docker &docker, const Exit &exit);

} // namespace td

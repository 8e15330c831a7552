#include "core/runtime/docker/GpuQueryScript.h"

#include "core/runtime/Labels.h"
#include "core/runtime/Workload.h"

namespace td {

Result<std::unique_ptr<Process>> startGpuQuery(const Docker &docker, GpuQueryScope scope,
                                               const Context &context)
{
    return docker.startScript(Script::load("docker/gpu-query"),
                              {scope == GpuQueryScope::All ? u"all"_s : u"claims"_s,
                               label::kWantedGpus, kStateFolder + u"/gpus"_s},
                              StreamMode::Plain, context);
}

Error gpuQueryFailed(const Docker &docker, const Exit &exit)
{
    return docker.failed({"docker", "ps"}, exit,
                         Tr::tr("Docker on %1 cannot list its containers.").arg(docker.hostName()));
}

} // namespace td

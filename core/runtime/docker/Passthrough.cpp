#include "core/runtime/docker/Passthrough.h"

#include "core/base/Text.h"

#include <QRegularExpression>
#include <QVersionNumber>

namespace td {
namespace {

bool knowsGpusFlag(const Engine &engine)
{
    return QVersionNumber::fromString(engine.version) >= QVersionNumber(19, 3);
}

} // namespace

std::optional<GpuPassthrough> chooseGpuPassthrough(const Engine &engine, ToolkitSigns signs)
{
    // A container keeps CDI's devices through `systemctl daemon-reload`, and loses the hook's.
    if (signs.hasCdiSpec && !engine.cdiFolders.isEmpty())
        return GpuPassthrough::Cdi;
    if (engine.kind == RuntimeKind::Podman) // It takes --gpus, and hands out nothing.
        return {};
    const bool hasRuntime = engine.runtimes.contains(u"nvidia");
    const bool needsRuntime = hasRuntime && (signs.refusesHook || engine.isSnap());
    if (signs.hasHook && knowsGpusFlag(engine) && !needsRuntime)
        return GpuPassthrough::Flag;
    if (hasRuntime)
        return GpuPassthrough::Runtime;
    return {};
}

Result<GpuPassthrough> findDockerGpuPassthrough(Runner &server, const Docker &docker,
                                                const Context &context)
{
    const Engine &engine = docker.engine();
    TD_TRY(signs, server.run(Command::script(Script::load("gpu-toolkit")).addAll(engine.cdiFolders),
                             context));
    if (const auto method = chooseGpuPassthrough(engine, {signs.output.contains("hook"),
                                                          signs.output.contains("cdi"),
                                                          signs.output.contains("runtime-only")}))
        return *method;
    if (docker.isPodman()) {
        return Error{ErrorCode::InvalidInput,
                     Tr::tr("Podman on %1 has no list of CDI devices, so it cannot hand out GPUs.")
                         .arg(server.name()),
                     Tr::tr("Have the NVIDIA Container Toolkit installed there, and this run as "
                            "root: nvidia-ctk cdi generate --output=/etc/cdi/nvidia.yaml")};
    }
    if (!knowsGpusFlag(engine)) {
        return Error{ErrorCode::InvalidInput,
                     Tr::tr("Docker %1 on %2 has no way to hand out GPUs.")
                         .arg(engine.version, server.name()),
                     Tr::tr("Have nvidia-docker2 installed there, or Docker 19.03 or newer with "
                            "the NVIDIA Container Toolkit.")};
    }

    // The daemon may have a hook that the account cannot see, as a snap or Docker Desktop has.
    TD_TRY(exit, docker.runScript(Script::load("docker/try-gpus-flag"), {randomHex(12)},
                                  context.uncancellable()));
    static const QRegularExpression refusal(
        u"could not select device driver|no known GPU vendor|runtime-hook\\W+executable file not"_s);
    if (!QString::fromUtf8(exit.output).contains(refusal))
        return GpuPassthrough::Flag;
    return Error{ErrorCode::InvalidInput,
                 Tr::tr("Docker on %1 has no way to hand out GPUs.").arg(server.name()),
                 Tr::tr("Have the package nvidia-container-toolkit installed there, and Docker "
                        "restarted."),
                 u"$ docker run --gpus all …\n%1"_s.arg(lastLines(exit.output, 5))};
}

QString gpuPassthroughTitle(GpuPassthrough method)
{
    const std::array titles{Tr::tr("Through --gpus"), Tr::tr("Through --runtime=nvidia"),
                            Tr::tr("As CDI devices")};
    return titles.at(size_t(method));
}

} // namespace td

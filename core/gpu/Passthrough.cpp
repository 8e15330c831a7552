#include "core/gpu/Passthrough.h"

#include "core/base/Text.h"

#include <QRegularExpression>
#include <QVersionNumber>

namespace td {
namespace {

// The arguments are the engine's CDI folders.
constexpr const char *kFindToolkit = R"sh(for folder; do
    grep -qsE 'kind"?: *"?nvidia\.com/gpu' "$folder"/*.yaml "$folder"/*.json && echo cdi
done
IFS=:
for folder in $PATH /usr/bin /usr/local/bin /usr/sbin /usr/local/sbin; do
    [ -x "$folder/nvidia-container-runtime-hook" ] && echo hook
done
exit 0)sh";

// Docker looks for its GPU driver before it looks for the command, which is not there. The name,
// $1, in the label keeps the image apart from that of any other launch.
constexpr const char *kTryGpusFlag = R"sh(image=$(head -c 1024 /dev/zero |
    feed docker import --change "LABEL traindock.probe=$1" -) || exit
run docker run --rm --network none --gpus all "$image" /nothing 2>&1
run docker rmi "$image" >/dev/null
exit 0)sh";

bool knowsGpusFlag(const Engine &engine)
{
    return QVersionNumber::fromString(engine.version) >= QVersionNumber(19, 3);
}

} // namespace

std::optional<GpuPassthrough> chooseGpuPassthrough(const Engine &engine, ToolkitSigns signs)
{
    if (signs.hasHook && knowsGpusFlag(engine))
        return GpuPassthrough::Flag;
    if (engine.runtimes.contains(u"nvidia"))
        return GpuPassthrough::Runtime;
    if (signs.hasCdiSpec && !engine.cdiFolders.isEmpty())
        return GpuPassthrough::Cdi;
    return {};
}

Result<GpuPassthrough> findGpuPassthrough(Machine &server, const Context &context)
{
    TD_TRY(docker, server.docker(context));
    const Engine &engine = docker.engine();
    TD_TRY(signs,
           server.host().run(Command::script(kFindToolkit).addAll(engine.cdiFolders), context));
    if (const auto method = chooseGpuPassthrough(
            engine, {signs.output.contains("hook"), signs.output.contains("cdi")}))
        return *method;
    if (!knowsGpusFlag(engine)) {
        return Error{ErrorCode::InvalidInput,
                     Tr::tr("Docker %1 on %2 has no way to hand out GPUs.")
                         .arg(engine.version, server.name()),
                     Tr::tr("Have nvidia-docker2 installed there, or Docker 19.03 or newer with "
                            "the NVIDIA Container Toolkit.")};
    }

    // The daemon may have a hook that the account cannot see, as a snap or Docker Desktop has.
    const Context brief = context.uncancellable();
    TD_TRY(process, docker.startScript(kTryGpusFlag, {randomHex(12)}, StreamMode::Plain, brief));
    TD_TRY(exit, process->finish(brief.stop));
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

Command gpuOptions(GpuPassthrough method, const QList<int> &indexes)
{
    const QString list = joinNumbers(indexes, u",");
    if (indexes.isEmpty() || method == GpuPassthrough::Cdi) {
        // CUDA images ask for all cards, and get them where nvidia is the default runtime.
        Command options{"--env", "NVIDIA_VISIBLE_DEVICES=void"};
        for (const int index : indexes)
            options.add({"--device", u"nvidia.com/gpu=%1"_s.arg(index)});
        return options;
    }
    if (method == GpuPassthrough::Runtime) {
        // Unless an image asks for more, nvidia-docker2 gives it nvidia-smi but no CUDA.
        return {"--runtime", "nvidia",
                "--env",     u"NVIDIA_VISIBLE_DEVICES="_s + list,
                "--env",     "NVIDIA_DRIVER_CAPABILITIES=all"};
    }
    // Docker reads this as CSV, so the quotes belong to the argument.
    return {"--gpus", u"\"device=%1\""_s.arg(list)};
}

} // namespace td

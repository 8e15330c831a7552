#include "core/doctor/ServerCheck.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/gpu/GpuQuery.h"
#include "core/run/Mountable.h"
#include "core/run/RunFolder.h"
#include "core/runtime/docker/DockerRuntime.h"
#include "core/runtime/docker/Passthrough.h"
#include "core/runtime/script/HostRuntime.h"

namespace td::doctor {
namespace {

Result<Exit> tryContainer(const Docker &docker, GpuPassthrough method, int card,
                          const Context &context)
{
    context.report->status(Tr::tr("Trying a container with a GPU…"));
    return listGpusInContainer(docker, {{card}, method}, context);
}

ScriptFacts readScriptFacts(const Platform &platform, const Context &context)
{
    ScriptFacts facts{platform.engine()};
    if (const auto *own = dynamic_cast<const HostRuntime *>(platform.runtime.get())) {
        const Result<HostEnvironment> environment = own->describe(context);
        facts.runtime = environment ? Result<QString>(environment->python) : environment.error();
        facts.environments = environment.value_or(HostEnvironment()).environments;
    } else {
        facts.runtime = platform.apptainer()->version(context);
    }
    if (const Slurm *slurm = platform.slurm())
        facts.cluster.emplace(slurm->readStatus(context));
    return facts;
}

} // namespace

Engine ServerReport::engine() const
{
    return scripts ? scripts->engine : docker.value_or(DockerFacts()).engine;
}

QString ServerReport::betterRunRoot() const
{
    const qint64 free = system.runDisk.value_or(Filesystem{{}, kGiB * kGiB}).free;
    const Filesystem other = system.dataDisk.value_or(Filesystem());
    // With Docker, another disk may be one that its daemon cannot use.
    const bool isWorthIt = scripts && free < 100 * kGiB && other.free > free + 10 * kGiB;
    return isWorthIt && !isWithin(account.runRoot, other.mountPoint)
               ? other.mountPoint + u"/traindock"_s
               : QString();
}

Result<ServerReport> checkServer(Machine &machine, Depth depth, const Context &context)
{
    Host &host = machine.host();
    TD_CHECK(host.run({"true"}, context));
    const Result<Platform> platform = machine.rediscover(context);
    TD_TRY(account, machine.account(context));
    const Result<Docker> docker = platform ? machine.docker(context) : platform.error();

    ServerReport report{.server = machine.name(),
                        .account = account,
                        .runRoot = checkRunRoot(machine, context),
                        .gpus = readGpus(host, context)};
    if (docker)
        report.docker = DockerFacts{docker->engine(), docker->access()};
    else
        report.docker = docker.error();
    if (platform && platform->scripts)
        report.scripts = readScriptFacts(*platform, context);
    constexpr quint16 kDiscardPort = 9; // Any port shows whether the server is willing to try.
    if (!host.isLocal())
        report.forwarding.emplace(checkForwarding(host, kDiscardPort, context));
    TD_TRY(system, readSystem(host, docker ? docker->engine().imageFolder() : QString(),
                              account.runRoot, context));
    report.system = system;
    report.doubtOfRoute = host.doubtOfRoute();
    if (docker && report.runRoot && (system.hasRemoteRunDisk || docker->engine().isSnap()))
        report.runRoot = checkMountable(machine, {account.runRoot}, context);

    QList<Gpu> cards = report.gpus.value_or(QList<Gpu>());
    cards.removeIf([](const Gpu &gpu) { return gpu.isLost; });
    if (docker && !cards.isEmpty()) {
        const Result<GpuPassthrough> &method =
            report.gpuMethod.emplace(findDockerGpuPassthrough(host, *docker, context));
        if (method && depth == Depth::Try) {
            TD_TRY(exit, tryContainer(*docker, *method, cards.first().index, context));
            report.gpuTrial = exit;
        }
    }
    TD_CHECK(context.checkStop());
    return report;
}

} // namespace td::doctor

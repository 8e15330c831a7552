#include "core/doctor/ServerCheck.h"

#include "core/base/Text.h"
#include "core/gpu/GpuQuery.h"
#include "core/gpu/Passthrough.h"
#include "core/run/RunActions.h"

namespace td::doctor {
namespace {

// An offline server may have no image at all, so one is made of its own shell and C library.
// The toolkit brings nvidia-smi. $1 keeps the image apart from any other; the rest are options.
constexpr const char *kTryContainer = R"sh(name=$1; shift
files=$(ldd /bin/sh | grep -o '/[^ ]*')
libc=$(printf '%s\n' "$files" | grep '/libc\.so')
files="$files $(ls "${libc%/*}"/libm.so.6 "${libc%/*}"/libdl.so.2 "${libc%/*}"/libpthread.so.0 "${libc%/*}"/librt.so.1 2>/dev/null)"
image=$(tar --no-recursion -chf - /etc /usr/bin /bin/sh $files 2>/dev/null |
    feed docker import --change "LABEL traindock.probe=$name" -) || exit
run docker run --rm --network none "$@" "$image" /bin/sh -c 'nvidia-smi -L' 2>&1
status=$?
run docker rmi "$image" >/dev/null
exit $status)sh";

Result<Exit> tryContainer(const Docker &docker, GpuPassthrough method, int card,
                          const Context &context)
{
    context.report->status(Tr::tr("Trying a container with a GPU…"));
    const Context brief = context.uncancellable();
    const QStringList parameters =
        QStringList{randomHex(12)} + gpuOptions(method, {card}).arguments();
    TD_TRY(process, docker.startScript(kTryContainer, parameters, StreamMode::Plain, brief));
    return process->finish(brief.stop);
}

} // namespace

Result<ServerReport> checkServer(Machine &machine, Depth depth, const Context &context)
{
    Host &host = machine.host();
    TD_CHECK(host.run({"true"}, context));
    TD_TRY(account, machine.account(context));
    const Result<Docker> docker = machine.rediscoverDocker(context);

    ServerReport report{.server = machine.name(),
                        .account = account,
                        .runRoot = checkRunRoot(machine, context),
                        .gpus = readGpus(host, context)};
    if (docker)
        report.docker = DockerFacts{docker->engine(), docker->access()};
    else
        report.docker = docker.error();
    constexpr quint16 kDiscardPort = 9; // Any port shows whether the server is willing to try.
    if (!host.isLocal())
        report.forwarding.emplace(checkForwarding(host, kDiscardPort, context));
    TD_TRY(system, readSystem(host, docker ? docker->engine().imageFolder() : QString(),
                              account.runRoot, context));
    report.system = system;

    QList<Gpu> cards = report.gpus.value_or(QList<Gpu>());
    cards.removeIf([](const Gpu &gpu) { return gpu.isLost; });
    if (docker && !cards.isEmpty()) {
        const Result<GpuPassthrough> &method =
            report.gpuMethod.emplace(findGpuPassthrough(machine, context));
        if (method && depth == Depth::Try) {
            TD_TRY(exit, tryContainer(*docker, *method, cards.first().index, context));
            report.gpuTrial = exit;
        }
    }
    TD_CHECK(context.checkStop());
    return report;
}

} // namespace td::doctor

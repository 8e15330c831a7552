#include "core/plan/LauncherCommand.h"

#include "core/base/Files.h"
#include "core/base/Units.h"

#include <QDir>
#include <QRegularExpression>

namespace td {
namespace {

QRegularExpressionMatch lastPython(const QString &command)
{
    static const QRegularExpression python(
        uR"((?:^|&&|;)\s*(?:\w+=[^\s;&]*\s+)*\K((?:[\w./-]*/)?python[0-9.]*)(?:\s+-u)?(?=\s+(\S+)))"_s,
        QRegularExpression::MultilineOption);
    QRegularExpressionMatch last;
    for (const auto &match : python.globalMatch(command))
        last = match;
    return last;
}

QString meetingOptions(const Rendezvous &meeting)
{
    if (meeting.isLeftToScript) {
        const QString first =
            meeting.nodes == 1
                ? u" --master_addr=127.0.0.1"_s
                : uR"( --nnodes=%1 --node_rank="$TRAINDOCK_RANK" --master_addr="$MASTER_ADDR")"_s
                      .arg(meeting.nodes);
        return first + uR"( --master_port="$MASTER_PORT")"_s;
    }
    if (meeting.port == 0)
        return {};
    const QString nodes =
        meeting.nodes == 1 ? QString()
                           : u" --nnodes=%1 --node_rank=%2"_s.arg(meeting.nodes).arg(meeting.rank);
    return nodes + u" --master_addr=%1 --master_port=%2"_s.arg(meeting.address).arg(meeting.port);
}

QString torchLauncher(Launcher launcher, const QString &python, const QString &options,
                      const LauncherTools &tools, bool isPrivate)
{
    const QString old = python + u" -m torch.distributed.launch"_s;
    const auto isBefore = [&tools](int major, int minor) {
        return !tools.torch.isNull() && tools.torch < QVersionNumber(major, minor);
    };
    if (launcher == Launcher::Torchrun) {
        if (isBefore(1, 9))
            return old + u" --use_env"_s + options;
        // The torchrun on the PATH may belong to another Python than one given by its path.
        const QString program = tools.hasTorchrun && !python.contains(u'/')
                                    ? u"torchrun"_s
                                    : python + u" -m torch.distributed.run"_s;
        return program + (isPrivate ? u" --standalone"_s : QString()) + options;
    }
    if (tools.torch.isNull() || isBefore(2, 0) || tools.takesDashRank)
        return old + options;
    // PyTorch 2 passes --local-rank, which scripts written for this launcher reject.
    const QString shim = uR"(exec %1 -u "$@" --local_rank="$LOCAL_RANK")"_s.arg(python);
    return old + u" --use_env --no_python"_s + options + u' ' +
           Command{"sh", "-c", shim, "sh"}.toShell();
}

} // namespace

Result<QString> launcherCommand(const Spec &spec, int processes, const LauncherTools &tools,
                                const Rendezvous &rendezvous)
{
    const bool isTorch =
        spec.launcher == Launcher::Torchrun || spec.launcher == Launcher::TorchDistributedLaunch;
    if (rendezvous.nodes > 1 && !isTorch) {
        return Error{ErrorCode::InvalidInput,
                     Tr::tr("A run on several servers or nodes needs one of PyTorch's launchers."),
                     Tr::tr("Choose the launcher torchrun, or a single one.")};
    }
    if (spec.launcher == Launcher::None)
        return spec.command;
    const QRegularExpressionMatch call = lastPython(spec.command);
    if (!call.hasMatch()) {
        return Error{ErrorCode::InvalidInput,
                     Tr::tr("The launcher %1 needs a command like “python train.py”.")
                         .arg(kLauncherNames.name(spec.launcher)),
                     Tr::tr("Change the command, or choose no launcher and call it yourself.")};
    }
    const QString count = QString::number(std::max(processes, 1));
    // Left alone, Open MPI refuses root, and pins each process and its data loaders to one core.
    const QString mpirun =
        tools.hasOtherMpi ? u"mpirun"_s
                          : u"setsid mpirun --allow-run-as-root --oversubscribe --bind-to none"_s;
    const QString launcher =
        isTorch ? torchLauncher(spec.launcher, call.captured(1),
                                u" --nproc_per_node="_s + count + meetingOptions(rendezvous), tools,
                                !rendezvous.sharesNetwork())
                : u"%1 -n %2 %3"_s.arg(mpirun, count, call.captured());
    return QString(spec.command).replace(call.capturedStart(), call.capturedLength(), launcher);
}

CommandHooks launcherHooks(const Spec &spec, const LauncherTools &tools)
{
    if (spec.launcher != Launcher::Mpirun || tools.hasOtherMpi)
        return {};
    // Open MPI answers TERM by killing its processes within seconds. So setsid keeps Stop from it,
    // and this passes Stop on to them.
    return {.before = uR"sh((trap 'kill $(grep -lsz ^OMPI_COMM_WORLD_RANK= /proc/[0-9]*/environ |
xargs -r grep -lszF "${TRAINDOCK_RUN:+TRAINDOCK_RUN=$TRAINDOCK_RUN}" | cut -d/ -f3); exit' TERM
while :; do sleep 3600 & wait; done) 2>/dev/null &)sh"_s};
}

Result<LauncherTools> findLauncherTools(const Spec &spec, const Runtime &runtime,
                                        const Image &image, const QString &codeFolder,
                                        const Context &context)
{
    // What a setup is about to install cannot be looked for.
    if (spec.launcher == Launcher::None || (runtime.engine().isHost() && !spec.setup.isEmpty()))
        return LauncherTools{};
    const QRegularExpressionMatch call = lastPython(spec.command);
    Workload look = commandInImage(image, Command::script(Script::load("image-launchers"),
                                                          {call.captured(1), call.captured(2)}));
    look.workDir = keepsContainers(runtime.engine().kind) ? spec.workDir : QString();
    const auto exit = runtime.probeOnce(image, look, context);
    TD_CHECK(context.checkStop());
    // An image that cannot run here says nothing about its tools.
    const QString said = exit && *exit ? QString::fromUtf8((*exit)->output) : QString();
    if (!said.contains(u"traindock: end"))
        return LauncherTools{};

    static const QRegularExpression version(uR"(traindock: torch (\S+))"_s);
    const bool hasMpi = said.contains(u"traindock: mpirun");
    const LauncherTools tools{QVersionNumber::fromString(version.match(said).captured(1)),
                              said.contains(u"traindock: torchrun"),
                              hasMpi && !said.contains(u"Open MPI") && !said.contains(u"OpenRTE"),
                              codeFolder.isEmpty()
                                  ? said.contains(u"traindock: dash")
                                  : readSmallFile(QDir(codeFolder).filePath(call.captured(2)), kMiB)
                                        .value_or(QByteArray())
                                        .contains("--local-rank")};
    const bool wantsMpi = spec.launcher == Launcher::Mpirun;
    if (wantsMpi ? hasMpi : tools.hasTorchrun || !tools.torch.isNull())
        return tools;
    context.report->warning(
        {ErrorCode::NotFound,
         Tr::tr("The launcher %1 needs %2, which the image does not seem to have.")
             .arg(kLauncherNames.name(spec.launcher), wantsMpi ? u"MPI"_s : u"PyTorch"_s),
         Tr::tr("Install it in the Dockerfile, or choose no launcher. If your command switches to "
                "another environment first, all is well.")});
    return LauncherTools{};
}

} // namespace td

#include "core/plan/LaunchPlan.h"

#include "core/base/Files.h"
#include "core/base/ShellWords.h"
#include "core/base/Units.h"
#include "core/frameworks/DatasetCache.h"
#include "core/run/Journal.h"
#include "core/run/Purpose.h"

#include <QDir>
#include <QRegularExpression>

namespace td {
namespace {

const QString kHome = u"/home/traindock"_s;

Result<QString> mountPoint(const QString &path, const LaunchFacts &facts)
{
    const QString workDir = facts.workDir();
    QString target = QDir::cleanPath(QDir(workDir).absoluteFilePath(path));
    if (!isWithin(workDir, target) && !target.startsWith(u"/.."))
        return target;
    return Error{
        ErrorCode::InvalidInput,
        Tr::tr("A folder mounted at “%1” would hide the image's code in %2.").arg(path, workDir),
        Tr::tr("Use a folder of its own, such as “data” or “runs”.")};
}

QString checkpointTarget(const LaunchFacts &facts, const QString &outputs)
{
    const QString &path = facts.checkpoint->checkpoint.path;
    return facts.purpose == Purpose::Resume ? outputs + u'/' + path
                                            : u"/traindock/checkpoint/"_s + path.section(u'/', -1);
}

Result<QString> commandOf(const Spec &spec, const LaunchFacts &facts, const QString &outputs)
{
    if (!spec.command.isEmpty() || spec.launcher != Launcher::None) {
        TD_TRY(command, launcherCommand(spec, facts.gpus.count, facts.tools, facts.rendezvous));
        return facts.checkpoint ? fillIn(command, kCheckpointMark, checkpointTarget(facts, outputs))
                                : command;
    }
    const QStringList own = facts.image.entrypoint + facts.image.command;
    static const QRegularExpression idle(uR"(\A(.*/)?(sh|bash|python3?|.*entrypoint\.sh)?\z)"_s);
    if (own.size() <= 1 && idle.match(own.value(0)).hasMatch()) {
        return Error{ErrorCode::InvalidInput,
                     Tr::tr("Neither the project nor its image says what to run."),
                     Tr::tr("Set the command, such as “python train.py”.")};
    }
    return Command().addAll(own).toShell();
}

/// Each process would otherwise start a thread for every core of the whole server, or under
/// torchrun only one. A run's share of the cores is its share of the GPUs.
int threadsPerProcess(const Spec &spec, const LaunchFacts &facts)
{
    constexpr int kMostThatHelpBesideAGpu = 16;
    const GpuAllocation &gpus = facts.gpus;
    const int cores = std::max(facts.engine.cpus, 1);
    const int share = spec.cpus        ? std::min(int(*spec.cpus), cores)
                      : gpus.count > 0 ? cores * gpus.count / std::max(gpus.total, gpus.count)
                                       : cores;
    if (gpus.count == 0)
        return std::max(share, 1);
    return std::clamp(share / gpus.count, 1, kMostThatHelpBesideAGpu);
}

Command environmentOptions(const Spec &spec, const LaunchFacts &facts, bool needsAccount)
{
    // Unbuffered, or a killed job leaves an empty log. With the signal going to the whole group,
    // Stop reaches the code even behind `cd x && python ...`.
    QList<Variable> variables{{u"PYTHONUNBUFFERED"_s, u"1"_s},
                              {u"TINI_KILL_PROCESS_GROUP"_s, u"1"_s}};
    const auto suggest = [&](const QString &name, const QString &value) {
        const auto isIt = [&name](const QString &line) { return line.startsWith(name + u'='); };
        if (!value.isEmpty() && std::ranges::none_of(facts.image.environment, isIt))
            variables.append({name, value});
    };
    suggest(u"OMP_NUM_THREADS"_s, QString::number(threadsPerProcess(spec, facts)));
    if (spec.launcher == Launcher::Mpirun) { // Open MPI insists on an ssh, and does not use it.
        suggest(u"OMPI_MCA_plm_rsh_agent"_s, u"sh"_s);
        suggest(u"PRTE_MCA_plm_ssh_agent"_s, u"sh"_s);
    } else if (spec.launcher != Launcher::None) {
        suggest(u"TORCH_ELASTIC_SHUTDOWN_TIMEOUT"_s, QString::number(spec.grace));
    }
    if (facts.rendezvous.port != 0)
        variables.append({u"MASTER_PORT"_s, QString::number(facts.rendezvous.port)});
    suggest(u"GLOO_SOCKET_IFNAME"_s, facts.rendezvous.interface);
    suggest(u"NCCL_SOCKET_IFNAME"_s, facts.rendezvous.interface);
    if (needsAccount && facts.image.environment.contains(u"HOME=/root"))
        variables.append({u"HOME"_s, kHome});

    variables.removeIf([&spec](const Variable &ours) {
        return std::ranges::count(spec.env, ours.name, &Variable::name) > 0 ||
               spec.secrets.contains(ours.name);
    });
    Command options;
    for (const auto &[name, value] : variables + spec.env)
        options.add({"--env", name + u'=' + value});
    return options;
}

Command limitOptions(const Spec &spec, const LaunchFacts &facts)
{
    constexpr qint64 kShmPerGpu = 4 * kGiB;
    Command options;
    if (spec.ipc == Ipc::Host) {
        options.add({"--ipc", "host"});
    } else {
        const qint64 usual = std::max(kDefaultShm, kShmPerGpu * facts.gpus.count);
        options.add({"--shm-size", sizeSpelling(spec.shm.value_or(usual))});
    }
    // NCCL and pinned memory need these.
    if (facts.mayLockMemory && !facts.engine.rootless)
        options.add({"--ulimit", "memlock=-1"});
    options.add({"--ulimit", "stack=67108864"});
    if (spec.memory)
        options.add({"--memory", sizeSpelling(*spec.memory)});
    if (spec.cpus) { // Docker refuses more than there are.
        const double cores = facts.engine.cpus > 0 ? facts.engine.cpus : *spec.cpus;
        options.add({"--cpus", QString::number(std::min(*spec.cpus, cores))});
    }
    return options;
}

Command networkOptions(const Spec &spec, const Rendezvous &rendezvous)
{
    if (rendezvous.port != 0) {
        return {"--network", "host", "--label",
                label::kRendezvous + u'=' + QString::number(rendezvous.port)};
    }
    if (spec.network != Network::Private)
        return {"--network", kNetworkNames.name(spec.network)};
    Command options;
    for (const int port : spec.ports)
        options.add({"--publish", u"127.0.0.1::%1"_s.arg(port)});
    return options;
}

Result<ContainerPart> mountsPart(const Spec &spec, const LaunchFacts &facts, const Run &run)
{
    const QString &outputs = run.record.outputsAt;
    ContainerPart part{{"--mount", bindMount(run.outputsFolder(), outputs, false)}};
    const QList<Mount> mounts = spec.datasets + spec.mounts;
    const QStringList sources = facts.datasetSources + facts.mountSources;
    for (qsizetype index = 0; index < mounts.size(); ++index) {
        const Mount &mount = mounts[index];
        TD_TRY(target, facts.startsIn(mount) ? Result<QString>(QDir::cleanPath(mount.at))
                                             : mountPoint(mount.at, facts));
        if (outputs == target || (isWithin(outputs, target) && !mount.writable)) {
            return Error{
                ErrorCode::InvalidInput,
                Tr::tr("The outputs folder %1 lies in the dataset at %2, which is read-only.")
                    .arg(outputs, target),
                Tr::tr("Give each dataset, and the outputs, a folder of its own.")};
        }
        const bool isVolume = mount.origin == Mount::Origin::Volume;
        const auto option = isVolume ? volumeMount : bindMount;
        part.options.add({"--mount", option(sources.at(index), target, !mount.writable)});
        // A new volume is root's.
        if (isVolume && mount.writable && facts.newVolumes.contains(mount.path) &&
            run.record.containerUser != u"0:0")
            part.files.append({target.mid(1), {}, 0755, facts.account.uid, facts.account.gid});
    }
    if (facts.checkpoint && facts.purpose == Purpose::Evaluate) {
        const QString source = facts.checkpoint->outputs + u'/' + facts.checkpoint->realPath;
        part.options.add({"--mount", bindMount(source, checkpointTarget(facts, outputs), true)});
    }
    return part;
}

RunRecord recordOf(const Spec &spec, const LaunchFacts &facts)
{
    return {
        .id = facts.runId,
        .name = facts.runName,
        .project = spec.name,
        .owner = facts.account.user,
        .hostId = facts.account.hostId,
        .created = facts.now,
        .imageReference = facts.imageReference,
        .imageId = facts.image.id,
        .imageFingerprint = facts.image.fingerprint,
        .git = facts.git,
        .gpus = facts.gpus.indexes,
        .command = {},
        .containerUser = {},
        .dashboard = spec.dashboard,
        .spec = specToJson(facts.spec),
        .purpose = facts.purpose,
        .checkpoint = facts.checkpoint ? std::optional(facts.checkpoint->checkpoint) : std::nullopt,
        .group = facts.group,
        .projectFolder = facts.projectFolder,
        .datasetSources = facts.datasetSources,
        .ports = spec.ports,
        .waitsForGpus = facts.gpus.waits,
        .hasCache = spec.cache,
        .dashboardPort = spec.dashboard == DashboardKind::None ? quint16() : facts.dashboardPort};
}

QString scriptOf(const QList<ContainerPart> &parts, const QString &command)
{
    // With a trap, the shell waits for the code to save instead of dying at once.
    QStringList lines{u"trap 'exit 143' TERM"_s};
    QStringList endings;
    for (const ContainerPart &part : parts) {
        lines.append(part.before.trimmed());
        endings.prepend(part.atExit.trimmed());
    }
    lines.removeAll(QString());
    endings.removeAll(QString());
    if (!endings.isEmpty())
        lines.insert(1, Command{"trap", endings.join(u'\n'), "EXIT"}.toShell());
    return (lines << command).join(u'\n');
}

} // namespace

QString LaunchFacts::workDir() const
{
    return QDir::cleanPath(u'/' + (spec.workDir.isEmpty() ? image.workDir : spec.workDir));
}

bool LaunchFacts::startsIn(const Mount &mount) const
{
    return !spec.workDir.isEmpty() && isWithin(workDir(), QDir::cleanPath(mount.at));
}

Result<LaunchPlan> planLaunch(const LaunchFacts &facts)
{
    TD_TRY(spec, specFor(facts.purpose, facts.spec));
    if (facts.rendezvous.rank > 0) // Only the first process of all writes curves.
        spec.dashboard = DashboardKind::None;
    TD_TRY(outputs, mountPoint(spec.outputs, facts));
    TD_TRY(command, commandOf(spec, facts, outputs));

    // Under rootless Docker, the container's root already is the account.
    const bool rootIsMe = facts.engine.rootless || facts.account.uid == 0;
    const QString me = u"%1:%2"_s.arg(facts.account.uid).arg(facts.account.gid);
    LaunchPlan plan;
    plan.needsAccount = !rootIsMe && spec.user == ContainerUser::Me;
    plan.run = {recordOf(spec, facts), facts.account.runRoot + u'/' + facts.runId};
    RunRecord &record = plan.run.record;
    record.command = command;
    record.containerUser = plan.needsAccount ? me : u"0:0"_s;
    record.outputsAt = outputs;

    TD_TRY(mounts, mountsPart(spec, facts, plan.run));
    if (!rootIsMe && spec.user == ContainerUser::Root)
        mounts.atExit = Command{"chown", "-hR", me, outputs}.toShell();
    QList<ContainerPart> parts{gpuPart(facts.gpus),
                               {limitOptions(spec, facts)},
                               {networkOptions(spec, facts.rendezvous)},
                               {environmentOptions(spec, facts, plan.needsAccount)},
                               mounts,
                               launcherPart(spec, facts.tools)};
    if (spec.cache)
        parts.append(datasetCachePart(facts.rendezvous.port != 0));

    parts.append({{"--mount", bindMount(plan.run.stateFolder(), kStateFolder, false)}});

    Command &arguments = plan.createArguments;
    arguments.addAll(plan.run.identityOptions(ContainerRole::Training));
    arguments.add({"--init", "--stop-signal", "TERM", "--stop-timeout", QString::number(spec.grace),
                   "--user", record.containerUser});
    for (const ContainerPart &part : parts) {
        arguments.addAll(part.options.arguments());
        plan.files += part.files;
    }
    if (!spec.workDir.isEmpty())
        arguments.add({"--workdir", facts.workDir()});
    Image image = facts.image;
    if (spec.command.isEmpty())
        image.entrypoint.clear(); // It is part of the command already.
    arguments.addAll(spec.extra)
        .addAll(shellInImage(image, facts.imageReference, journalScript(facts.runId, spec.secrets))
                    .arguments())
        .add({"sh", scriptOf(parts, command)});
    return plan;
}

QList<TarItem> accountFiles(const QByteArray &imagePasswd, const Account &account,
                            const QString &workDir)
{
    QByteArrayList lines = imagePasswd.split('\n');
    lines.removeAll(QByteArray());
    const bool known = std::ranges::any_of(lines, [&](const QByteArray &line) {
        return line.split(':').value(2) == QByteArray::number(account.uid);
    });
    if (!known) {
        lines.append(u"%1:x:%2:%3::%4:/bin/sh"_s
                         .arg(QString(account.user).remove(u':'), QString::number(account.uid),
                              QString::number(account.gid), kHome)
                         .toUtf8());
    }
    QList<TarItem> items{{u"etc/passwd"_s, lines.join('\n') + '\n', 0644},
                         {u"root"_s, {}, 0755},
                         {kHome.mid(1), {}, 0755, account.uid, account.gid}};
    if (const QString folder = QDir::cleanPath(u'/' + workDir).mid(1); !folder.isEmpty())
        items.append({folder, {}, 0755, account.uid, account.gid});
    return items;
}

} // namespace td

#include "core/plan/LaunchPlan.h"

#include "core/base/Files.h"
#include "core/base/ShellWords.h"
#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/plan/CodePlan.h"
#include "core/plan/HomePlan.h"
#include "core/plan/Supervision.h"
#include "core/project/Parameters.h"
#include "core/run/Purpose.h"
#include "core/snapshot/SnapshotStore.h"

#include "core/plan/LivePlan.h"
#include "core/plan/ScriptPlan.h"
#include <QDir>
#include <QRegularExpression>

namespace td {
namespace {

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
    if (facts.engine.isHost()) {
        return facts.inheritsOutputs()
                   ? u"%1/%2/outputs/%3"_s.arg(facts.account.runRoot, facts.runId, path)
                   : facts.checkpoint->outputs + u'/' + facts.checkpoint->realPath;
    }
    return facts.inheritsOutputs() ? outputs + u'/' + path
                                   : u"/traindock/checkpoint/"_s + path.section(u'/', -1);
}

Result<QString> commandOf(const Spec &spec, const LaunchFacts &facts, const QString &outputs)
{
    if (!spec.command.isEmpty() || spec.launcher != Launcher::None) {
        TD_TRY(command, launcherCommand(spec, facts.gpus.count, facts.tools, facts.rendezvous));
        MarkWords words = facts.isWorker ? MarkWords() : wordsOfMarks(spec.params);
        if (facts.checkpoint)
            words.insert(kCheckpointMark, joinShellWords({checkpointTarget(facts, outputs)}));
        return fillIn(command, words);
    }
    const QStringList own = facts.image.entrypoint + facts.image.command;
    static const QRegularExpression idle(uR"(\A(.*/)?(sh|bash|python3?|.*entrypoint\.sh)?\z)"_s);
    if (own.size() <= 1 && idle.match(own.value(0)).hasMatch()) {
        if (facts.purpose == Purpose::Live)
            return QString();
        return noCommand();
    }
    return Command().addAll(own).toShell();
}

/// Empty if a retry starts from the beginning.
Result<QString> retryCommandOf(Spec spec, const LaunchFacts &facts)
{
    spec.command = spec.resume.isEmpty() ? facts.proposedResume : spec.resume;
    if (spec.retries == 0 || spec.command.isEmpty())
        return QString();
    TD_TRY(command, launcherCommand(spec, facts.gpus.count, facts.tools, facts.rendezvous));
    MarkWords words = facts.isWorker ? MarkWords() : wordsOfMarks(spec.params);
    words.insert(kCheckpointMark, uR"("$TRAINDOCK_CHECKPOINT")"_s);
    return fillIn(command, words);
}

/// Each process would otherwise start a thread for every core of the whole server, or under
/// torchrun only one. A run's share of the cores is its share of the GPUs.
int threadsPerProcess(const Spec &spec, const LaunchFacts &facts)
{
    constexpr int kMostThatHelpBesideAGpu = 16;
    const GpuAllocation &gpus = facts.gpus;
    const int cores =
        std::max(facts.engine.hasSlurm() ? int(spec.cpus.value_or(1)) : facts.engine.cpus, 1);
    const int share = spec.cpus        ? std::min(int(*spec.cpus), cores)
                      : gpus.count > 0 ? cores * gpus.count / std::max(gpus.total, gpus.count)
                                       : cores;
    if (gpus.count == 0)
        return std::max(share, 1);
    return std::clamp(share / gpus.count, 1, kMostThatHelpBesideAGpu);
}

QList<Variable> environmentOf(const Spec &spec, const LaunchFacts &facts, bool needsAccount)
{
    // Unbuffered, or a killed job leaves an empty log.
    QList<Variable> variables{{u"PYTHONUNBUFFERED"_s, u"1"_s}};
    const auto suggest = [&](const QString &name, const QString &value) {
        if (!value.isEmpty() && !facts.image.variable(name))
            variables.append({name, value});
    };
    if (!facts.engine.hasSlurm() || spec.cpus) // A job is given its own cores, and sees only those.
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
    variables += homeVariables(facts, needsAccount);

    variables.removeIf([&spec](const Variable &ours) {
        return std::ranges::count(spec.env, ours.name, &Variable::name) > 0 ||
               spec.secrets.contains(ours.name);
    });
    return variables + spec.env;
}

Limits limitsOf(const Spec &spec, const LaunchFacts &facts)
{
    constexpr qint64 kShmPerGpu = 4 * kGiB;
    // NCCL and pinned memory need the last two.
    Limits limits{.memory = spec.memory,
                  .cpus = spec.cpus,
                  .ipc = spec.ipc,
                  .shm = spec.shm.value_or(std::max(kDefaultShm, kShmPerGpu * facts.gpus.count)),
                  .locksAnyMemory = facts.mayLockMemory && !facts.engine.rootless,
                  .stack = 64 * kMiB};
    if (spec.cpus && facts.engine.cpus > 0) // Docker refuses more than there are.
        limits.cpus = std::min(*spec.cpus, double(facts.engine.cpus));
    return limits;
}

void addNetwork(Workload &workload, const Spec &spec, const Rendezvous &rendezvous)
{
    workload.network = rendezvous.port != 0 ? Network::Host : spec.network;
    if (rendezvous.port != 0)
        workload.labels.insert(label::kRendezvous, QString::number(rendezvous.port));
    for (const int port : spec.ports)
        workload.ports.append(PublishedPort{quint16(port)});
}

Result<> addMounts(Workload &workload, const Spec &spec, const LaunchFacts &facts, const Run &run)
{
    const QString &outputs = run.record.outputsAt;
    if (!spec.outputs.isEmpty())
        workload.mounts.append({run.outputsFolder(), outputs});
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
        workload.mounts.append({sources.at(index), target, !mount.writable,
                                isVolume ? Bind::Kind::Volume : Bind::Kind::Folder});
        // A new volume is root's.
        if (isVolume && mount.writable && facts.newVolumes.contains(mount.path) &&
            run.record.containerUser != u"0:0")
            workload.folders.append({target, 0755, facts.account.uid, facts.account.gid});
    }
    if (facts.checkpoint && facts.purpose == Purpose::Evaluate && !facts.engine.isHost()) {
        const QString source = facts.checkpoint->outputs + u'/' + facts.checkpoint->realPath;
        workload.mounts.append({source, checkpointTarget(facts, outputs), true});
    }
    return {};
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

} // namespace

QString workDirOf(const Spec &spec, const Image &image)
{
    const QString folder =
        QDir::cleanPath(u'/' + (spec.workDir.isEmpty() ? image.workDir : spec.workDir));
    return folder == u"/" && !spec.code.isEmpty() ? u"/workspace"_s : folder;
}

QStringList LaunchFacts::codeTrees() const
{
    if (!code)
        return {};
    const QString store = snapshotStoreOf(account);
    QStringList trees{snapshotTree(store, code->snapshot.id())};
    if (!code->imageFiles.isEmpty()) {
        const QByteArray key =
            (image.fingerprint + workDir()).toUtf8() + '\n' + code->imageFiles.join('\n');
        trees.prepend(snapshotTree(store, sha256Hex(key).left(kDigestLength)));
    }
    return trees;
}

bool LaunchFacts::startsIn(const Mount &mount) const
{
    return spec.code.isEmpty() && !spec.workDir.isEmpty() &&
           isWithin(workDir(), QDir::cleanPath(mount.at));
}

Error noCommand()
{
    return {ErrorCode::InvalidInput, Tr::tr("Neither the project nor its image says what to run."),
            Tr::tr("Set the command, such as “python train.py”.")};
}

Result<LaunchPlan> planLaunch(const LaunchFacts &facts)
{
    TD_TRY(spec, specWithMarksFor(facts.purpose, facts.spec));
    // Its parts would not start again together, as the nodes of a job that is requeued do.
    if (facts.rendezvous.nodes > 1 && !facts.engine.hasSlurm())
        spec.retries = 0;
    if (facts.rendezvous.rank > 0) // Only the first process of all writes curves.
        spec.dashboard = DashboardKind::None;
    const bool isLive = facts.purpose == Purpose::Live;
    if (isLive && !facts.engine.hasSlurm()) // The limit is for a training, but a job needs one.
        spec.time.reset();
    TD_TRY(outputs, spec.outputs.isEmpty() && facts.code ? Result<QString>(facts.workDir())
                                                         : mountPoint(spec.outputs, facts));
    TD_TRY(command, commandOf(spec, facts, outputs));
    TD_TRY(retryCommand, retryCommandOf(spec, facts));

    // Under rootless Docker, the container's root already is the account.
    const bool hasContainer = keepsContainers(facts.engine.kind);
    const bool rootIsMe = facts.engine.rootless || facts.account.uid == 0 || !hasContainer;
    const QString me = u"%1:%2"_s.arg(facts.account.uid).arg(facts.account.gid);
    LaunchPlan plan;
    const bool needsAccount = !rootIsMe && spec.user == ContainerUser::Me;
    plan.run = {recordOf(spec, facts), facts.account.runRoot + u'/' + facts.runId};
    RunRecord &record = plan.run.record;
    record.command = command;
    record.containerUser = needsAccount || !hasContainer ? me : u"0:0"_s;
    record.outputsAt = outputs;
    record.runtime = facts.engine.kind;
    if (facts.engine.hasSlurm())
        record.job = facts.job;
    record.datasetVersions = facts.datasetVersions;
    if (facts.code)
        record.code = {facts.code->snapshot.id(), facts.workDir(), spec.outputs.isEmpty(),
                       facts.code->isOverlay};

    Workload &workload = plan.workload;
    workload.image = facts.imageReference;
    workload.name = plan.run.containerName(ContainerRole::Training);
    workload.labels = plan.run.labels(ContainerRole::Training);
    workload.user = record.containerUser;
    workload.workDir = spec.workDir.isEmpty() && !facts.code ? QString() : facts.workDir();
    workload.env = environmentOf(spec, facts, needsAccount);
    workload.limits = limitsOf(spec, facts);
    workload.gpus = facts.gpus.access();
    workload.extra = spec.extra;
    addNetwork(workload, spec, facts.rendezvous);
    TD_CHECK(addMounts(workload, spec, facts, plan.run));
    if (!hasContainer)
        workload.mounts.append({plan.run.folder + u"/home"_s, kOwnHome});
    TD_CHECK(addPretrained(workload, facts, needsAccount));
    if (facts.rendezvous.nodes > 1)
        workload.devices = facts.infiniBand;
    if (needsAccount)
        addGuest(workload, facts, plan.run);

    // With no command of the project's, the entrypoint is part of the command already.
    plan.scripts =
        supervise(workload, plan.run, spec,
                  {.command = isLive ? kLiveCommand : command,
                   .hooks = {environmentHooks(facts), launcherHooks(spec, facts.tools),
                             spec.cache ? datasetCacheHooks(facts.rendezvous.sharesNetwork())
                                        : CommandHooks()},
                   .entrypoint = spec.command.isEmpty() && !isLive ? QStringList()
                                                                   : wrapperEntrypoint(facts.image),
                   .gpus = facts.gpus,
                   .outputsOwner = !rootIsMe && spec.user == ContainerUser::Root ? me : QString(),
                   .retryCommand = retryCommand,
                   .isWorker = facts.isWorker});
    plan.files = supervisorFiles(spec);
    addSnapshots(plan, facts);
    if (isLive)
        addLiveAgent(plan, facts, facts.checkpoint ? checkpointTarget(facts, outputs) : QString());
    if (!hasContainer)
        TD_CHECK(fitToScript(plan, spec, facts));
    return plan;
}

} // namespace td

#include "core/preflight/Preflight.h"

#include "core/base/Concurrent.h"
#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/plan/Rendezvous.h"
#include "core/plan/RunName.h"
#include "core/preflight/RoomCheck.h"
#include "core/project/Blanks.h"
#include "core/project/Trials.h"
#include "core/project/Trust.h"
#include "core/run/Purpose.h"
#include "core/run/RunActions.h"
#include "core/run/RunFolder.h"
#include "core/run/RunList.h"

#include "core/preflight/PlatformCheck.h"
#include "core/results/Outputs.h"
#include <QDir>
#include <QRegularExpression>

namespace td {
namespace {

Result<> checkLocalFiles(const Project &project)
{
    for (const Mount &dataset : project.spec.datasets) {
        const QString path = project.resolve(dataset.path);
        if (dataset.origin == Mount::Origin::Local && !QFileInfo(path).isDir()) {
            return Error{
                ErrorCode::InvalidInput,
                Tr::tr("The dataset folder %1 does not exist on this computer.").arg(path),
                Tr::tr("Correct its path; a relative one starts at the project's folder.")};
        }
    }
    return {};
}

/// From the environment, else the keychain, else the user.
Result<QByteArray> readSecrets(const QStringList &names, Secrets &kept, const Context &context)
{
    QByteArray lines;
    for (const QString &name : names) {
        QByteArray value = qgetenv(name.toUtf8().constData());
        const SecretQuestion question{Tr::tr("The value of the project's secret %1").arg(name),
                                      u"variable:"_s + name, SecretKind::Variable};
        const auto answer = value.isEmpty() ? kept.obtain(question, context) : std::nullopt;
        TD_CHECK(context.checkStop());
        if (answer)
            value = answer->text.toUtf8();
        if (value.isEmpty() || value.contains('\n') || !value.isValidUtf8()) {
            return Error{ErrorCode::InvalidInput,
                         Tr::tr("The secret %1 is not set, or is not one line of text.").arg(name),
                         Tr::tr("Type it when you are asked, or set the environment variable %1 "
                                "before you start Traindock.")
                             .arg(name)};
        }
        if (answer)
            kept.accept(question.key, *answer, context);
        lines += name.toUtf8() + '=' + value + '\n';
    }
    return lines;
}

Result<> checkSeveralServers(const LaunchRequest &request, const Spec &spec)
{
    if (request.purpose == Purpose::Evaluate || isInteractive(request.purpose) ||
        request.waitsForGpus) {
        return Error{ErrorCode::InvalidInput,
                     Tr::tr("Only a training that starts at once can use several servers."),
                     Tr::tr("To evaluate, open a shell or wait for GPUs, choose a single server.")};
    }
    if (spec.network == Network::None) {
        return Error{ErrorCode::InvalidInput,
                     Tr::tr("Containers with no network cannot train together."),
                     Tr::tr("Change the project's network, or choose a single server.")};
    }
    return {};
}

Result<QString> locateMount(const Project &project, const Mount &mount, Machine &desktop,
                            Machine &server, const Context &context)
{
    if (mount.origin == Mount::Origin::Volume)
        return mount.path;
    TD_TRY(account, server.account(context));
    if (mount.origin == Mount::Origin::Local) {
        const QString path = project.resolve(mount.path);
        if (server.host().isLocal())
            return path;
        TD_TRY(here, desktop.account(context));
        return u"%1/.datasets/%2-%3"_s.arg(account.runRoot, slug(QDir(path).dirName(), u"data"_s),
                                           sha256Hex((here.hostId + path).toUtf8()).left(12));
    }
    return QDir::cleanPath(expandHome(mount.path, account.home));
}

Result<FoundCheckpoint> locateCheckpoint(const LaunchRequest &request, const Checkpoint &wanted,
                                         Machine &server, const Context &context)
{
    const std::shared_ptr<Machine> &holder = request.checkpointServer;
    if (!holder || holder->name() == server.name())
        return findCheckpoint(server, wanted, context);
    if (request.purpose == Purpose::Evaluate) {
        return Error{
            ErrorCode::InvalidInput,
            Tr::tr("A checkpoint is evaluated on its own server, which is %1.").arg(holder->name()),
            Tr::tr("Choose that server. Only resuming moves a checkpoint to another.")};
    }
    TD_TRY(found, findCheckpoint(*holder, wanted, context));
    found.elsewhere = holder;
    found.checkpoint.hasMoved = true;
    return found;
}

/// A Live that debugs a run starts with the newest whole checkpoint of that run.
Result<std::optional<Checkpoint>> wantedCheckpoint(const LaunchRequest &request,
                                                   const Context &context)
{
    if (request.checkpoint || !request.live.debugged)
        return request.checkpoint;
    TD_TRY(results, RunResults(*request.live.debugged).list(context));
    const QList<Output> outputs = outputsOf(results.entries, {});
    const Output *newest = newestCheckpoint(outputs);
    if (!newest)
        return std::nullopt;
    return Checkpoint{request.live.debugged->run.record.id, newest->entry.displayPath()};
}

Result<LaunchFacts> locateMounts(const LaunchRequest &request, Machine &desktop, Machine &server,
                                 const Context &context)
{
    const Project &project = request.project;
    TD_CHECK(server.prepare(context));
    TD_TRY(runtime, server.runtime(context));
    TD_TRY(account, server.account(context));
    LaunchFacts facts{.spec = request.isSweep ? project.spec : withoutSweep(project.spec),
                      .projectFolder = project.folder,
                      .purpose = request.purpose,
                      .account = account,
                      .engine = runtime->engine()};
    if (const auto *scripted = dynamic_cast<const ScriptRuntime *>(runtime.get()))
        facts.choice = scripted->choice();
    facts.live = request.live;
    facts.isBesideDebugged =
        request.live.debugged && request.live.debugged->machine->name() == server.name();
    if (facts.engine.hasSlurm())
        facts.job = request.jobs.value(server.name());
    if (request.purpose == Purpose::Evaluate || isInteractive(request.purpose))
        facts.job.nodes = 1;
    for (const Mount &dataset : project.spec.datasets) {
        TD_TRY(source, locateMount(project, dataset, desktop, server, context));
        facts.datasetSources.append(source);
    }
    facts.datasetFolders = facts.datasetSources;
    for (const Mount &mount : project.spec.mounts) {
        TD_TRY(source, locateMount(project, mount, desktop, server, context));
        facts.mountSources.append(source);
        if (mount.origin != Mount::Origin::Volume)
            continue;
        TD_TRY(exists, runtime->hasVolume(source, context));
        if (!exists)
            facts.newVolumes.append(source);
    }
    return facts;
}

/// Whether it takes the scheduler to tell that the run is not one whose launch was killed.
bool mayBeAbandoned(const Run &run)
{
    return run.isSupervised() ? run.launch == LaunchState::Abandoned
                              : !run.noted && !run.record.adopted;
}

struct CheckedServer
{
    LaunchFacts facts;
    QStringList runNames;
    QList<int> takenPorts;
};

/// All questions go to the server at once, since each costs round trips.
Result<CheckedServer> checkOneServer(LaunchFacts facts, const GpuNeed &need, Machine &server,
                                     const Context &context)
{
    TD_TRY(asked, specFor(facts.purpose, facts.spec));
    std::optional<Concurrent<GpuAllocation>> allocating;
    std::optional<Concurrent<LabelClaims>> claiming;
    const auto askEngine = [&] {
        allocating.emplace(context, [&](const Context &own) -> Result<GpuAllocation> {
            TD_TRY(gpus, allocateGpus(server, need, own));
            TD_CHECK(checkPlatform(server, {asked, gpus.count, need.job}, own));
            return gpus;
        });
        claiming.emplace(context, [&](const Context &own) { return readLabelClaims(server, own); });
    };
    askEngine();
    Concurrent<RunFolders> reading(
        context, [&](const Context &own) { return FolderReader::readSingleRuns(server, own); });
    TD_TRY(room, checkDataAndRoom(facts, server, context));
    TD_TRY(folders, reading.wait());
    if (std::ranges::any_of(std::as_const(folders.byId), mayBeAbandoned)) {
        TD_TRY(runs, listRuns(server, context));
        TD_CHECK(clearAbandonedLaunches(server, runs, context));
        askEngine(); // They may have held GPUs, and a name.
        TD_TRY(left, FolderReader::readSingleRuns(server, context));
        folders = left;
    }
    TD_TRY(gpus, allocating->wait());
    TD_TRY(claims, claiming->wait());
    TD_CHECK(checkNodesSeeRuns(server, {asked, gpus.count, need.job}, context));
    facts.gpus = gpus;
    facts.mayLockMemory = room.mayLockMemory;
    facts.infiniBand = room.infiniBand;
    return CheckedServer{facts, runNamesOf(folders, claims, facts.account),
                         room.portsInUse + claims.ports};
}

Result<> checkDifferent(const QList<LaunchFacts> &facts, const QList<Machine *> &servers)
{
    QStringList hosts;
    for (const LaunchFacts &one : facts) {
        if (const qsizetype first = hosts.indexOf(one.account.hostId); first >= 0) {
            return Error{ErrorCode::InvalidInput,
                         Tr::tr("%1 and %2 are the same computer.")
                             .arg(servers[first]->name(), servers[hosts.size()]->name()),
                         Tr::tr("Choose only one of them.")};
        }
        hosts.append(one.account.hostId);
    }
    return {};
}

GpuNeed gpuNeedOf(const Spec &spec, const LaunchRequest &request)
{
    static const QRegularExpression naming(
        uR"((?<![${])CUDA_VISIBLE_DEVICES|--device[= ]+['"]?\d)"_s);
    return {spec.gpus, request.waitsForGpus || request.isSweep,
            spec.command.contains(naming) ||
                std::ranges::count(spec.env, u"CUDA_VISIBLE_DEVICES"_s, &Variable::name) > 0,
            request.isSweep};
}

} // namespace

Result<> checkTrust(const LaunchRequest &request)
{
    const Privileges privileges = privilegesOf(request.project);
    if (privileges.digest.isEmpty() || privileges.digest == request.trustedDigest)
        return {};
    return Error{
        ErrorCode::NotTrusted,
        Tr::tr("traindock.yaml asks for more than the project's own folder."),
        Tr::tr("If you agree, confirm it in the window, or pass --trust on the command line."),
        privileges.descriptions.join(u'\n')};
}

Result<QByteArray> checkProject(const LaunchRequest &request, Machine &desktop, qsizetype servers,
                                const Context &context)
{
    TD_TRY(spec, specFor(request.purpose, request.project.spec));
    TD_CHECK(checkTrust(request));
    TD_CHECK(request.purpose == Purpose::Live ? Result<>() : checkNoBlanks(spec.command));
    TD_CHECK(checkLocalFiles(request.project));
    if (servers > 1)
        TD_CHECK(checkSeveralServers(request, spec));
    TD_CHECK(launcherCommand(spec, 1, {}, {.nodes = int(servers)}));
    return readSecrets(spec.secrets, desktop.secrets(), context);
}

Result<CheckedServers> checkServers(const LaunchRequest &request, Machine &desktop,
                                    const QList<Machine *> &servers, const Context &context)
{
    TD_TRY(spec, specFor(request.purpose, request.project.spec));
    const int nodes = int(servers.size());
    CheckedServers checked{{}, gpuNeedOf(spec, request)};
    QStringList names;
    QList<int> ports;
    for (Machine *server : servers) {
        TD_TRY(located, locateMounts(request, desktop, *server, context));
        checked.gpuNeed.job = located.job;
        TD_CHECK(
            checkFitsPlatform(located, checked.gpuNeed, nodes, server->name(), *context.report));
        if (const auto doubt = server->host().doubtOfRoute())
            context.report->warning(*doubt);
        TD_TRY(one, checkOneServer(located, checked.gpuNeed, *server, context));
        if (!request.runName.isEmpty() && one.runNames.contains(request.runName))
            return runNameTaken(request.runName, server->name());
        checked.facts.append(one.facts);
        names += one.runNames;
        ports += one.takenPorts;
    }
    TD_CHECK(checkDifferent(checked.facts, servers));
    const QString name = request.runName.isEmpty() ? nextRunName(spec.name, request.purpose, names)
                                                   : request.runName;
    LaunchFacts &first = checked.facts.first();
    const Rendezvous alone{.nodes = first.job.nodes,
                           .isLeftToScript = !keepsContainers(first.engine.kind)};
    TD_TRY(meetings, !alone.isLeftToScript && (nodes > 1 || spec.network == Network::Host)
                         ? arrangeRendezvous(servers, context)
                         : QList{alone});
    TD_TRY(port, choosePort(ports << meetings.first().port, servers.first()->name()));
    first.dashboardPort = port;
    std::optional<FoundCheckpoint> checkpoint;
    TD_TRY(wanted, wantedCheckpoint(request, context));
    if (wanted) {
        TD_TRY(found, locateCheckpoint(request, *wanted, *servers.first(), context));
        checkpoint = found;
    }

    for (int rank = 0; rank < nodes; ++rank) {
        checked.facts[rank].rendezvous = meetings[rank];
        checked.facts[rank].checkpoint = checkpoint;
    }
    nameParts(checked.facts, servers, name, request.idEnding);
    return checked;
}

} // namespace td

#include "core/preflight/Preflight.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/plan/Rendezvous.h"
#include "core/plan/RunName.h"
#include "core/preflight/RoomCheck.h"
#include "core/project/BuildContext.h"
#include "core/project/Trust.h"
#include "core/run/Purpose.h"
#include "core/run/RunActions.h"
#include "core/run/RunFolder.h"
#include "core/run/RunList.h"

#include <QDir>
#include <QRegularExpression>

namespace td {
namespace {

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

Result<> checkLocalFiles(const Project &project)
{
    if (project.spec.image.kind == ImageSource::Kind::Build &&
        !QFileInfo(project.dockerfile()).isFile()) {
        return Error{ErrorCode::InvalidInput,
                     Tr::tr("There is no Dockerfile at %1.").arg(project.dockerfile()),
                     Tr::tr("Write one, or set the project to use an existing image.")};
    }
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
    if (request.purpose == Purpose::Evaluate || request.purpose == Purpose::Shell ||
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
    const QString path = QDir::cleanPath(expandHome(mount.path, account.home));
    const Command command{"ls", "-dL", "--", path};
    TD_TRY(exit, server.host().run(command, context));
    if (exit.ok())
        return path;
    return commandFailed(
        command, exit,
        Tr::tr("The folder %1 does not exist on %2, or you may not see it.")
            .arg(path, server.name()),
        Tr::tr("Correct its path. If the data is on this computer, make it a local dataset."));
}

/// A server that is itself a container may lack CAP_SYS_RESOURCE, or have it only in name. Docker
/// there cannot start a container whose limits are higher than its own.
Result<bool> mayLockMemory(Host &host, const Context &context)
{
    const char *script = R"sh([ "$(ulimit -Hl)" != unlimited ] || exit 0
caps=$(sed -n 's/^CapBnd:[[:space:]]*//p' /proc/self/status)
[ $((0x$caps >> 24 & 1)) = 1 ] && grep -q ' 4294967295$' /proc/self/uid_map)sh";
    TD_TRY(exit, host.run(Command::script(script), context));
    return exit.ok();
}

Result<LaunchFacts> checkServerFor(const LaunchRequest &request, const GpuNeed &need,
                                   Machine &desktop, Machine &server, const Context &context)
{
    const Project &project = request.project;
    TD_CHECK(server.prepare(context));
    TD_TRY(runtime, server.runtime(context));
    TD_TRY(account, server.account(context));
    TD_CHECK(checkRunRoot(server, context));
    TD_TRY(runs, listRuns(server, context));
    TD_CHECK(clearAbandonedLaunches(server, runs, context)); // They may hold GPUs, and a name.
    TD_TRY(locks, mayLockMemory(server.host(), context));
    LaunchFacts facts{project.spec, project.folder,    request.purpose,
                      account,      runtime->engine(), locks};
    for (const Mount &dataset : project.spec.datasets) {
        TD_TRY(source, locateMount(project, dataset, desktop, server, context));
        facts.datasetSources.append(source);
    }
    for (const Mount &mount : project.spec.mounts) {
        TD_TRY(source, locateMount(project, mount, desktop, server, context));
        facts.mountSources.append(source);
        if (mount.origin != Mount::Origin::Volume)
            continue;
        TD_TRY(exists, runtime->hasVolume(source, context));
        if (!exists)
            facts.newVolumes.append(source);
    }
    TD_TRY(gpus, allocateGpus(server, need, context));
    facts.gpus = gpus;
    TD_CHECK(checkDataAndRoom(facts, server, context));
    return facts;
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

GpuNeed gpuNeedOf(const Spec &spec, bool waits)
{
    static const QRegularExpression naming(
        uR"((?<![${])CUDA_VISIBLE_DEVICES|--device[= ]+['"]?\d)"_s);
    return {spec.gpus, waits,
            spec.command.contains(naming) ||
                std::ranges::count(spec.env, u"CUDA_VISIBLE_DEVICES"_s, &Variable::name) > 0};
}

} // namespace

Result<PreflightResult> preflight(const LaunchRequest &request, Machine &desktop,
                                  const QList<Machine *> &servers, const Context &context)
{
    TD_TRY(spec, specFor(request.purpose, request.project.spec));
    const int nodes = int(servers.size());
    TD_CHECK(checkTrust(request));
    TD_CHECK(checkLocalFiles(request.project));
    if (nodes > 1)
        TD_CHECK(checkSeveralServers(request, spec));
    TD_CHECK(launcherCommand(spec, 1, {}, {.nodes = nodes}));
    TD_TRY(secrets, readSecrets(spec.secrets, desktop.secrets(), context));
    if (spec.image.kind == ImageSource::Kind::Build)
        TD_CHECK(desktop.docker(context));

    PreflightResult checked{{}, gpuNeedOf(spec, request.waitsForGpus), secrets};
    for (Machine *server : servers) {
        TD_TRY(facts, checkServerFor(request, checked.gpuNeed, desktop, *server, context));
        checked.facts.append(facts);
    }
    TD_CHECK(checkDifferent(checked.facts, servers));
    TD_CHECK(checkBuildContext(request.project, context));
    TD_TRY(name, chooseRunName(request.runName, spec.name, request.purpose, servers, {}, context));
    TD_TRY(meetings, nodes > 1 || spec.network == Network::Host
                         ? arrangeRendezvous(servers, context)
                         : QList{Rendezvous{}});
    std::optional<FoundCheckpoint> checkpoint;
    if (request.checkpoint) {
        TD_TRY(found, findCheckpoint(*servers.first(), *request.checkpoint, context));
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

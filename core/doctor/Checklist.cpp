#include "core/base/Units.h"
#include "core/doctor/Judges.h"

namespace td::doctor {
namespace judge {
namespace {

Check room(Topic topic, const QString &folder, const Filesystem &disk, const QString &remedy,
           const Cure &cure)
{
    const QString free = formatBytes(disk.free);
    if (disk.free >= 5 * kGiB)
        return {topic, State::Ok, Tr::tr("%1, with %2 free").arg(folder, free)};
    return {topic,
            disk.free < kGiB / 2 ? State::Failed : State::Warning,
            Tr::tr("%1 has only %2 free.").arg(folder, free),
            Fault::LittleSpace,
            remedy,
            {Tr::tr("It is on the filesystem %1.").arg(disk.mountPoint)},
            cure};
}

} // namespace

Check failure(Topic topic, Fault fault, const Error &error, const Cure &cure)
{
    return {topic, State::Failed, error.message,
            fault, error.remedy,  error.detail.split(u'\n', Qt::SkipEmptyParts),
            cure};
}

OptionalCheck login(const ServerReport &report)
{
    const QString &system = report.system.name;
    if (const auto &doubt = report.doubtOfRoute)
        return Check{Topic::Login, State::Warning, doubt->message, Fault::RemoteCommand,
                     doubt->remedy};
    return Check{Topic::Login, State::Ok,
                 system.isEmpty() ? Tr::tr("As %1").arg(report.account.user)
                                  : Tr::tr("As %1, on %2").arg(report.account.user, system)};
}

OptionalCheck forwarding(const ServerReport &report)
{
    if (!report.forwarding)
        return {};
    if (*report.forwarding)
        return Check{Topic::Forwarding, State::Ok, Tr::tr("Allowed")};
    const Error &error = report.forwarding->error();
    if (error.code != ErrorCode::ForwardingProhibited)
        return failure(Topic::Forwarding, Fault::Unknown, error);
    return failure(Topic::Forwarding, Fault::ForwardingOff, error,
                   {{u"sudo grep -rniE 'AllowTcpForwarding|DisableForwarding|PermitOpen' "
                     u"/etc/ssh"_s}});
}

OptionalCheck tools(const ServerReport &report)
{
    if (report.system.poorTools.isEmpty())
        return {};
    return Check{
        Topic::Tools, State::Failed,
        Tr::tr("These are missing, or are BusyBox's smaller versions: %1. Sending and "
               "fetching files will fail.")
            .arg(report.system.poorTools.join(u", ")),
        Fault::ToolsMissing,
        Tr::tr("Have GNU's coreutils, findutils and tar installed, and first on the PATH.")};
}

OptionalCheck runFolder(const ServerReport &report)
{
    const QString &folder = report.account.runRoot;
    if (!report.runRoot) {
        const Error &error = report.runRoot.error();
        return failure(
            Topic::RunFolder,
            error.reason == Reason::MountRefused ? Fault::Unmountable : Fault::Unwritable, error);
    }
    if (!report.system.runDisk)
        return Check{Topic::RunFolder, State::Ok, folder};
    if (const QString better = report.betterRunRoot(); !better.isEmpty()) {
        return Check{Topic::RunFolder, State::Warning,
                     Tr::tr("%1 has %2 free, and the data disk has %3.")
                         .arg(folder, formatBytes(report.system.runDisk->free),
                              formatBytes(report.system.dataDisk.value_or(Filesystem()).free)),
                     Fault::SmallHome,
                     Tr::tr("Edit the server, and make %1 its folder for runs.").arg(better)};
    }
    return room(Topic::RunFolder, folder, *report.system.runDisk,
                Tr::tr("Delete runs that you no longer need, or edit the server and choose a "
                       "folder for runs on another disk."),
                {});
}

OptionalCheck dockerSpace(const ServerReport &report)
{
    if (!report.docker || !report.system.dockerDisk)
        return {};
    if (report.docker->access == AccessKind::Podman) {
        return room(
            Topic::DockerSpace, report.docker->engine.root, *report.system.dockerDisk,
            Tr::tr("Clear your old images on the Images page. For more room, set “graphroot” "
                   "in ~/.config/containers/storage.conf to a bigger disk."),
            {{u"podman system df -v"_s}});
    }
    const bool needsSudo = report.docker->access >= AccessKind::Sudo;
    return room(
        Topic::DockerSpace, report.docker->engine.imageFolder(), *report.system.dockerDisk,
        report.docker->engine.containerdRoot.isEmpty()
            ? Tr::tr("Clear your old images on the Images page. For more room, have "
                     "“data-root” in /etc/docker/daemon.json moved to a bigger disk.")
            : Tr::tr("Clear your old images on the Images page. For more room, have %1 moved to a "
                     "bigger disk, with “root” in /etc/containerd/config.toml. Docker's "
                     "“data-root” does not move it.")
                  .arg(report.docker->engine.containerdRoot),
        {{needsSudo ? u"sudo docker system df -v"_s : u"docker system df -v"_s}});
}

} // namespace judge

QList<Check> checklist(const ServerReport &report)
{
    using namespace judge;
    QList<Check> checks;
    for (const auto judge :
         {login, forwarding, tools, docker, scriptRuntime, slurm, logout, confinement, daemonJson,
          storage, dockerSpace, runFolder, driver, toolkit, leftovers, gpuTrial}) {
        if (const OptionalCheck check = judge(report))
            checks.append(*check);
    }
    return checks;
}

} // namespace td::doctor

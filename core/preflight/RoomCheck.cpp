#include "core/preflight/RoomCheck.h"

#include "core/base/KeyedLines.h"
#include "core/base/Units.h"
#include "core/host/Filesystem.h"
#include "core/project/BuildContext.h"
#include "core/run/Mountable.h"
#include "core/run/Ports.h"
#include "core/run/RunFolder.h"
#include "core/runtime/docker/Render.h"
#include "core/snapshot/SnapshotStore.h"

#include "core/machine/Logout.h"
#include <QDir>

namespace td {
namespace {

bool isListed(const KeyedLines &said, const char *key, qsizetype index)
{
    return said.all(key).contains(QString::number(index));
}

void warnOfUselessDatasets(const LaunchFacts &facts, const KeyedLines &said, const QString &server,
                           Reporter &report)
{
    const Project project{facts.projectFolder, facts.spec};
    for (qsizetype index = 0; index < facts.spec.datasets.size(); ++index) {
        const Mount &dataset = facts.spec.datasets[index];
        const QString &source = facts.datasetSources[index];
        if (dataset.writable || dataset.origin == Mount::Origin::Volume)
            continue;
        if (dataset.origin == Mount::Origin::Local) {
            const QString path = project.resolve(dataset.path);
            if (QDir(path).isEmpty(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot)) {
                report.warning(Error{ErrorCode::Warning,
                                     Tr::tr("The dataset %1 on this computer is empty.").arg(path),
                                     Tr::tr("Put the data there, or correct the path.")}
                                   .because(Reason::DatasetEmpty, path));
            }
        } else if (isListed(said, "empty", index)) {
            report.warning(Error{ErrorCode::Warning,
                                 Tr::tr("The dataset %1 on %2 is empty.").arg(source, server),
                                 Tr::tr("Check the path, and that its disk is mounted. A mistyped "
                                        "“docker run -v” leaves such a folder behind.")}
                               .because(Reason::DatasetEmpty, server + u':' + source));
        } else if (isListed(said, "closed", index) && facts.spec.user == ContainerUser::Me) {
            report.warning(
                Error{ErrorCode::Warning,
                      Tr::tr("You may not read the dataset %1 on %2.").arg(source, server),
                      Tr::tr("The code runs as you. Ask its owner for the right to.")}
                    .because(Reason::DatasetUnreadable, server + u':' + source));
        }
    }
}

/// A later upload is checked when it is known what has changed.
Result<> checkRunDisk(const LaunchFacts &facts, const KeyedLines &said, const QString &server,
                      const Context &context)
{
    const auto disk = parseFilesystem(said.first("disk").toUtf8());
    if (!disk)
        return {};
    const Project project{facts.projectFolder, facts.spec};
    qint64 uploads = 0;
    for (qsizetype index = 0; index < facts.spec.datasets.size(); ++index) {
        const Mount &dataset = facts.spec.datasets[index];
        if (dataset.origin != Mount::Origin::Local || !isListed(said, "absent", index) ||
            !isListed(said, "absent",
                      facts.datasetSources.size() + facts.mountSources.size() + index))
            continue;
        TD_TRY(size,
               measureFolder(project.resolve(dataset.path), IgnoreList(), disk->free, context));
        uploads += size.bytes;
    }
    const QString remedy = Tr::tr("Delete runs that you no longer need, or edit the server and "
                                  "choose a folder for runs on another disk.");
    if (uploads > disk->free) {
        return Error{
            ErrorCode::NoSpace,
            Tr::tr("The datasets need at least %1, but %2 on %3 has only %4 free.")
                .arg(formatBytes(uploads), disk->mountPoint, server, formatBytes(disk->free)),
            remedy};
    }
    if (disk->free - uploads < kGiB) {
        context.report->warning(
            Error{ErrorCode::Warning,
                  Tr::tr("%1 on %2 leaves only %3 for checkpoints.")
                      .arg(disk->mountPoint, server, formatBytes(disk->free - uploads)),
                  remedy}
                .because(Reason::LittleRoom, server + u':' + disk->mountPoint));
    }
    return {};
}

Result<> checkPorts(const Spec &spec, const QList<int> &listening, const QString &server,
                    bool hasContainer, Reporter &report)
{
    const auto taken = [&server](ErrorCode code, int port, const QString &remedy) {
        return Error{code, Tr::tr("Port %1 is in use on %2.").arg(QString::number(port), server),
                     remedy, u"/proc/net/tcp"_s}
            .because(Reason::PortTaken, server + u':' + QString::number(port));
    };
    if (spec.network == Network::Host || !hasContainer) {
        for (const int port : spec.ports) {
            if (listening.contains(port)) {
                report.warning(taken(ErrorCode::Warning, port,
                                     Tr::tr("On the host's network the code cannot have it. Use "
                                            "another port, or a private network.")));
            }
        }
        return {};
    }
    for (const auto &[port, namesAddress] : portsPublishedBy(spec.extra)) {
        if (!listening.contains(port))
            continue;
        // The listener may be on another address than the one that is asked for.
        const bool isCertain = !namesAddress;
        const Error error = taken(isCertain ? ErrorCode::InvalidInput : ErrorCode::Warning, port,
                                  Tr::tr("Take -p out of the extra arguments and list the port "
                                         "under Ports, which finds a free one."));
        if (isCertain)
            return error;
        report.warning(error);
    }
    return {};
}

} // namespace

Result<Room> checkDataAndRoom(const LaunchFacts &facts, Machine &server, const Context &context)
{
    // The paths are those of the datasets and the mounts, and then one for each dataset that shows
    // whether the store has a version of it.
    const QStringList sources = facts.datasetSources + facts.mountSources;
    Command command =
        Command::script(Script::load("room-facts"), {facts.account.runRoot}).addAll(sources);
    for (const QString &source : facts.datasetSources)
        command.add({latestSnapshotFile(snapshotStoreOf(facts.account), datasetOriginKey(source))});
    TD_TRY(exit, server.host().run(command, context));
    if (!exit.ok())
        return runFolderUnwritable(command, exit, facts.account.runRoot, server);
    const KeyedLines said(exit.output);
    const QList<Mount> mounts = facts.spec.datasets + facts.spec.mounts;
    for (qsizetype index = 0; index < mounts.size(); ++index) {
        if (mounts[index].origin == Mount::Origin::Server && isListed(said, "absent", index)) {
            return Error{
                ErrorCode::Failed,
                Tr::tr("The folder %1 does not exist on %2, or you may not see it.")
                    .arg(sources[index], server.name()),
                Tr::tr(
                    "Correct its path. If the data is on this computer, make it a local dataset.")};
        }
    }
    warnOfUselessDatasets(facts, said, server.name(), *context.report);
    TD_CHECK(checkRunDisk(facts, said, server.name(), context));
    if (!facts.engine.hasSlurm()) {
        TD_CHECK(checkPorts(facts.spec, parsePortsInUse(exit.output, true), server.name(),
                            keepsContainers(facts.engine.kind), *context.report));
    }
    if (const auto problem =
            logoutProblem(said.all("logout"), facts.engine, facts.account.user, server.name()))
        context.report->warning(*problem);
    QStringList doubtful;
    if (said.has("remote-root") || facts.engine.isSnap())
        doubtful.append(facts.account.runRoot);
    for (qsizetype index = 0; index < mounts.size(); ++index) {
        if (mounts[index].origin == Mount::Origin::Server &&
            (isListed(said, "remote", index) || facts.engine.isSnap()))
            doubtful.append(sources[index]);
    }
    TD_CHECK(checkMountable(server, doubtful, context));
    return Room{said.has("locks"), parsePortsInUse(exit.output, false), said.all("infiniband")};
}

} // namespace td

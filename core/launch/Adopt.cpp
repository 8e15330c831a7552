#include "core/launch/Adopt.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/dashboard/DashboardContainer.h"
#include "core/run/Ports.h"
#include "core/run/RunActions.h"
#include "core/run/RunFolder.h"

#include <QDir>
#include <QRegularExpression>

namespace td {
namespace {

/// The containerd store does not say where it keeps a container's own files, but the kernel does
/// while the container runs. Empty if that is not known.
Result<QString> findUpperFolder(Host &host, const Task &container, const Context &context)
{
    static const QRegularExpression root(
        uR"(^(?:\S+ ){4}/ .* - overlay .*[ ,]upperdir=([^,\s\\]+)(?:,|$))"_s,
        QRegularExpression::MultilineOption);
    if (container.state != TaskState::Running)
        return QString();
    TD_TRY(mounts, host.run({"cat", u"/proc/%1/mountinfo"_s.arg(container.pid)}, context));
    return root.match(QString::fromUtf8(mounts.output)).captured(1);
}

/// Through the innermost mount that holds it.
Result<QString> hostFolderOf(const Task &container, const QString &logFolder)
{
    const QString path =
        QDir::cleanPath(QDir(u'/' + container.workDir).absoluteFilePath(logFolder));
    QString found;
    for (const auto &[target, source] : container.hostFolders.asKeyValueRange()) {
        if (target == u"/" || isWithin(path, target))
            found = source.isEmpty() ? source
                                     : QDir::cleanPath(source + u'/' + path.mid(target.size()));
    }
    if (!found.isEmpty() && !path.startsWith(u"/.."))
        return found;
    return Error{
        ErrorCode::InvalidInput,
        Tr::tr("%1 is in no folder that is mounted in %2, and cannot be reached from outside it.")
            .arg(path, container.name),
        Tr::tr("Name a log folder in a bind mount or a volume.")};
}

} // namespace

Result<Run> adopt(Machine &server, const QString &container, const QString &logFolder,
                  DashboardKind dashboard, const Context &context)
{
    TD_TRY(account, server.account(context));
    TD_TRY(scheduler, server.scheduler(context));
    TD_TRY(found, scheduler->find(container, context));
    if (!found) {
        return Error{ErrorCode::NotFound,
                     Tr::tr("There is no container “%1” on %2.").arg(container, server.name()),
                     Tr::tr("Check the name against the server's Containers tab, or “docker ps”.")};
    }
    if (found->labels.contains(label::kRun)) {
        return Error{ErrorCode::InvalidInput,
                     Tr::tr("%1 belongs to a run already.").arg(found->name),
                     Tr::tr("Open it on the Runs page.")};
    }
    if (!found->hostFolders.contains(u"/"_s)) {
        TD_TRY(upper, findUpperFolder(server.host(), *found, context));
        found->hostFolders.insert(u"/"_s, upper);
    }
    TD_TRY(logs, hostFolderOf(*found, logFolder));
    TD_TRY(port, chooseFreePort(server, context));

    Run run;
    RunRecord &record = run.record;
    record.id = slug(found->name, u"adopted"_s) + u'-' + randomHex(6);
    record.name = found->name;
    record.owner = account.user;
    record.hostId = account.hostId;
    record.created = found->created;
    record.imageId = found->imageId;
    record.containerUser = u"0:0"_s; // Its files may be anyone's.
    record.dashboard = dashboard;
    record.dashboardPort = port;
    record.adopted = {found->id, logs};
    run.folder = account.runRoot + u'/' + record.id;
    run.training = found;

    TD_CHECK(checkRunRoot(server, context));
    // It is called after its container, whatever other runs are called. So only its ID is reserved.
    TD_TRY(reservation, Reservation::make(server, run, record.id, {}, context));
    reservation.commit(context);
    if (const auto started = startDashboard(server, dashboardOf(run), context); !started) {
        std::ignore = deleteRun(server, run, context.uncancellable());
        if (started.error().reason != Reason::MountMissing)
            return started.error();
        return Error{ErrorCode::NotFound,
                     Tr::tr("%1 has written no folder “%2”.").arg(found->name, logFolder),
                     Tr::tr("Give the folder as the code in the container sees it.")};
    }
    return run;
}

} // namespace td

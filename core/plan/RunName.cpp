#include "core/plan/RunName.h"

#include "core/base/Text.h"
#include "core/run/RunFolder.h"

#include <array>

namespace td {

QStringList runNamesOf(const RunFolders &folders, const LabelClaims &claims, const Account &account)
{
    QStringList names = claims.runNames;
    for (const Run &run : folders.byId) {
        if (run.record.hostId == account.hostId && run.record.owner == account.user)
            names.append(run.record.name);
    }
    return names;
}

QString nextRunName(const QString &project, Purpose purpose, const QStringList &taken)
{
    const std::array infixes{u"-"_s, u"-"_s, u"-eval-"_s, u"-shell-"_s, u"-live-"_s};
    const QString prefix = project + infixes.at(size_t(purpose));
    qint64 highest = 0;
    for (const QString &name : taken) {
        if (name.startsWith(prefix))
            highest = std::max<qint64>(highest, name.mid(prefix.size()).toInt());
    }
    while (taken.contains(prefix + QString::number(highest + 1)))
        ++highest;
    return prefix + QString::number(highest + 1);
}

Result<QString> chooseRunName(const QString &wanted, const QString &project, Purpose purpose,
                              const QList<Machine *> &servers, const QStringList &taken,
                              const Context &context)
{
    QStringList names = taken;
    for (Machine *server : servers) {
        TD_TRY(account, server->account(context));
        TD_TRY(folders, FolderReader::readSingleRuns(*server, context));
        TD_TRY(claims, readLabelClaims(*server, context));
        names += runNamesOf(folders, claims, account);
        if (!wanted.isEmpty() && names.contains(wanted))
            return runNameTaken(wanted, server->name());
    }
    return wanted.isEmpty() ? nextRunName(project, purpose, names) : wanted;
}

void nameParts(QList<LaunchFacts> &parts, const QList<Machine *> &servers, const QString &name,
               const QString &idEnding)
{
    QStringList serverNames;
    for (const Machine *server : servers)
        serverNames.append(server->host().isLocal() ? kLocalServerName : server->name());
    // Servers may share a home, so each part has an ID of its own.
    const QString id = slug(name, u"run"_s) + u'-' + idEnding;
    for (int rank = 0; rank < parts.size(); ++rank) {
        parts[rank].runName = name;
        parts[rank].runId = rank == 0 ? id : u"%1-node%2"_s.arg(id).arg(rank);
        if (parts.size() > 1)
            parts[rank].group = Group{id, rank, serverNames};
    }
}

} // namespace td

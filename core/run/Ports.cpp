#include "core/run/Ports.h"

#include "core/base/KeyedLines.h"
#include "core/run/Run.h"

#include <QRandomGenerator>

namespace td {

Result<LabelClaims> readLabelClaims(Machine &server, const Context &context)
{
    TD_TRY(platform, server.platform(context));
    if (!platform.docker) // The folders have all names, and a task that finds its port taken takes
                          // another.
        return LabelClaims();
    const Docker &docker = *platform.docker;
    TD_TRY(account, server.account(context));
    TD_TRY(rows,
           docker.labelValues(
               label::kRun,
               {label::kOwner, label::kName, label::kRendezvous, label::kDashboardPort}, context));
    LabelClaims claims;
    for (const QStringList &row : std::as_const(rows)) {
        if (row.value(0) == account.user)
            claims.runNames.append(row.value(1));
        claims.ports << row.value(2).toInt() << row.value(3).toInt();
    }
    return claims;
}

Result<quint16> choosePort(const QList<int> &taken, const QString &server)
{
    for (int attempt = 0; attempt < 1000; ++attempt) {
        const int port = QRandomGenerator::global()->bounded(20000, 30000);
        if (!taken.contains(port))
            return quint16(port);
    }
    return Error{ErrorCode::Failed, Tr::tr("%1 has no free port from 20000 to 29999.").arg(server),
                 Tr::tr("Try again later, or choose another server.")};
}

Result<quint16> chooseFreePort(Machine &server, const Context &context)
{
    TD_TRY(claims, readLabelClaims(server, context));
    TD_TRY(used, server.host().run(Command::script(Script::load("ports-in-use")), context));
    return choosePort(claims.ports + parsePortsInUse(used.output, false), server.name());
}

QList<int> parsePortsInUse(const QByteArray &output, bool onlyListening)
{
    const KeyedLines said(output);
    QList<int> ports;
    for (const QString &port :
         said.all("listens") + (onlyListening ? QStringList() : said.all("uses")))
        ports.append(port.toInt(nullptr, 16));
    return ports;
}

} // namespace td

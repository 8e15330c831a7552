#include "core/run/Ports.h"

#include "core/run/Run.h"

#include <QRandomGenerator>

namespace td {

Result<quint16> chooseFreePort(Machine &server, const Context &context)
{
    TD_TRY(docker, server.docker(context));
    TD_TRY(claimed,
           docker.labelValues(label::kRun, {label::kRendezvous, label::kDashboardPort}, context));
    TD_TRY(taken, server.host().run({"cat", "/proc/net/tcp", "/proc/net/tcp6"}, context));
    for (int attempt = 0; attempt < 1000; ++attempt) {
        const int port = QRandomGenerator::global()->bounded(20000, 30000);
        if (!claimed.contains(QString::number(port)) &&
            !taken.output.contains(':' + QByteArray::number(port, 16).toUpper()))
            return quint16(port);
    }
    return Error{ErrorCode::Failed,
                 Tr::tr("%1 has no free port from 20000 to 29999.").arg(server.name()),
                 Tr::tr("Try again later, or choose another server.")};
}

} // namespace td

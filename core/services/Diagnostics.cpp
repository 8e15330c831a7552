#include "core/services/Diagnostics.h"

#include "core/base/Log.h"
#include "core/base/Tr.h"
#include "core/services/RunMonitor.h"

#include <QLocale>
#include <QSysInfo>

namespace td {

std::function<QString()> diagnosticsOf(const Workspace &workspace)
{
    QStringList lines{
        u"Traindock %1, Qt %2"_s.arg(QCoreApplication::applicationVersion(),
                                     QLatin1StringView(qVersion())),
        u"%1, Linux %2, %3, %4"_s.arg(QSysInfo::prettyProductName(), QSysInfo::kernelVersion(),
                                      QSysInfo::currentCpuArchitecture(), QLocale().name()),
        {}};
    for (const QString &server : workspace.serverNames()) {
        const RunMonitor &monitor = *workspace.monitor(server);
        QString state = u"connecting"_s;
        if (monitor.state() == RunMonitor::State::Online)
            state = u"online"_s;
        else if (monitor.state() == RunMonitor::State::Offline)
            state = u"offline (%1)"_s.arg(errorCodeName(monitor.problem().code));
        lines.append(
            u"%1: %2, runs: %3"_s.arg(server, state, QString::number(monitor.runs().size())));
    }
    return [lines] {
        constexpr int kLogLines = 200;
        return lines.join(u'\n') + u"\n\n"_s + recentLog(kLogLines) + u'\n';
    };
}

} // namespace td

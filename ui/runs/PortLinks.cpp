#include "ui/runs/PortLinks.h"

#include <QDesktopServices>
#include <QUrl>

namespace td::ui {

PortLinks::PortLinks(const RunRef &subject) : m_subject(subject), m_row(makeRow({nullptr}))
{
    setLayout(m_row);
    hide();
}

void PortLinks::refresh()
{
    const Host &host = m_subject.machine->host();
    const QList<ForwardStatus> forwards = host.forwards();
    QList<std::pair<quint16, quint16>> ports;
    for (const ForwardRequest &request : m_subject.run.portForwards()) {
        const auto open = std::ranges::find(forwards, request, &ForwardStatus::request);
        if (host.isLocal() || open != forwards.end())
            ports.append(
                {request.preferredLocalPort, host.isLocal() ? request.port : open->localPort});
    }
    if (std::exchange(m_shown, ports) == ports)
        return;
    qDeleteAll(findChildren<QPushButton *>());
    for (const auto &[inside, here] : ports) {
        const QString address = u"127.0.0.1:%1"_s.arg(here);
        QPushButton *button =
            makeButton(u"port%1"_s.arg(inside), tr("Port %1 at %2").arg(inside).arg(address),
                       Icon::External, ButtonKind::Flat);
        connect(button, &QPushButton::clicked, this,
                [address] { QDesktopServices::openUrl(QUrl(u"http://"_s + address)); });
        m_row->insertWidget(m_row->count() - 1, button);
    }
    setVisible(!ports.isEmpty());
}

} // namespace td::ui

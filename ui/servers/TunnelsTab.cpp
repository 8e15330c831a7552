#include "ui/servers/TunnelsTab.h"

#include "core/base/Units.h"
#include "core/services/RunMonitor.h"
#include "core/services/Workspace.h"
#include "core/ssh/SshConfig.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/EmptyState.h"
#include "ui/widgets/WebPane.h"

#include <QClipboard>
#include <QDesktopServices>
#include <QGuiApplication>

namespace td::ui {

using namespace std::chrono_literals;

TunnelsTab::TunnelsTab(Workspace &workspace, QString server)
    : m_workspace(workspace),
      m_server(std::move(server)),
      m_machine(workspace.machine(m_server)),
      m_banner(new Banner(u"tunnelBanner"_s)),
      m_empty(
          new EmptyState(Icon::Connect, tr("No tunnels"),
                         tr("An open dashboard has one. Add your own below, for Jupyter say, and "
                            "it is there whenever Traindock is."))),
      m_problem(makeParagraph({}, TextRole::Problem)),
      m_name(makeLineEdit(u"tunnelName"_s, tr("Name, such as Jupyter"))),
      m_port(makeLineEdit(u"tunnelPort"_s, tr("Port on the server"))),
      m_localPort(makeLineEdit(u"tunnelLocalPort"_s, tr("Local port, if another")))
{
    m_model.setHorizontalHeaderLabels(
        {tr("Tunnel"), tr("Here"), tr("Server port"), tr("State"), tr("Sent"), tr("Received")});
    m_table = makeTable(u"tunnelsTable"_s, &m_model);
    m_table->setAccessibleName(tr("Tunnels"));
    for (QLineEdit *field : {m_name, m_port, m_localPort})
        field->setAccessibleName(field->placeholderText());
    for (int column = 1; const int width : {140, 100, 160, 90, 90})
        m_table->setColumnWidth(column++, width);
    m_problem->setObjectName(u"tunnelProblem"_s);
    QVBoxLayout *list =
        makeColumn({makeActionRow(), m_banner, m_empty, m_table, m_problem, makeAddRow()});
    list->setStretch(2, 1);
    list->setStretch(3, 1);
    m_list = wrap(list);
    setLayout(makeColumn({m_list}));

    connect(&m_poll, &QTimer::timeout, this, &TunnelsTab::updateRows);
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &TunnelsTab::updateRows, Qt::QueuedConnection);
}

QWidget *TunnelsTab::makeAddRow()
{
    QPushButton *button = makeButton(u"addTunnel"_s, tr("Add"), Icon::Add);
    const auto tryAdd = [this] {
        m_banner->clear();
        if (const auto added = add(); !added)
            m_banner->showError(added.error());
    };
    connect(button, &QPushButton::clicked, this, tryAdd);
    for (const QLineEdit *edit : {m_name, m_port, m_localPort})
        connect(edit, &QLineEdit::returnPressed, this, tryAdd);
    return wrap(makeRow({m_name, m_port, m_localPort, button}));
}

QWidget *TunnelsTab::makeActionRow()
{
    QPushButton *here = makeButton(u"openTunnel"_s, tr("Open here"));
    QPushButton *browser = makeButton(u"browseTunnel"_s, tr("Open in browser"), Icon::External);
    QPushButton *copy = makeButton(u"copyTunnel"_s, tr("Copy the ssh -L line"));
    m_remove = makeButton(u"removeTunnel"_s, tr("Remove"), {}, ButtonKind::Danger);
    m_forSelection = {here, browser, copy};

    connect(here, &QPushButton::clicked, this, [this] {
        QPushButton *back =
            makeButton(u"backToTunnels"_s, tr("Back to the tunnels"), {}, ButtonKind::Flat);
        connect(back, &QPushButton::clicked, this, [this] { showPage(nullptr); });
        auto *pane = new WebPane(selectedUrl(), WebContent::Any);
        connect(pane, &WebPane::browserRequested, this,
                [url = selectedUrl()] { QDesktopServices::openUrl(url); });
        QVBoxLayout *page = makeColumn(
            {wrap(makeRow({back, nullptr, makeLabel(selectedUrl().toString(), TextRole::Muted)})),
             pane});
        page->setStretch(1, 1);
        showPage(wrap(page));
    });
    connect(browser, &QPushButton::clicked, this,
            [this] { QDesktopServices::openUrl(selectedUrl()); });
    connect(copy, &QPushButton::clicked, this, [this] {
        const QString line = sshTunnelCommand(m_workspace.settings().findServer(m_server)->address,
                                              m_workspace.sshConfigFile(), selected()->localPort,
                                              selected()->request.port)
                                 .toShell();
        QGuiApplication::clipboard()->setText(line);
        m_banner->showSuccess(tr("Copied: %1").arg(line));
    });
    connect(m_remove, &QPushButton::clicked, this, [this] {
        const auto removed = m_workspace.changeServer(m_server, [this](SavedServer &server) {
            server.tunnels.removeAll(selected()->request);
        });
        if (!removed)
            m_banner->showError(removed.error());
    });
    return wrap(makeRow({nullptr, here, browser, copy, m_remove}));
}

void TunnelsTab::showEvent(QShowEvent * /*event*/)
{
    updateRows();
    m_poll.start(500ms);
}

void TunnelsTab::hideEvent(QHideEvent * /*event*/)
{
    m_poll.stop();
}

void TunnelsTab::updateRows()
{
    const auto before = selected();
    m_tunnels = m_machine->host().forwards();
    m_model.setRowCount(int(m_tunnels.size()));
    for (int row = 0; row < m_tunnels.size(); ++row) {
        const ForwardStatus &tunnel = m_tunnels[row];
        const QStringList cells{tunnel.request.label,
                                u"127.0.0.1:%1"_s.arg(tunnel.localPort),
                                QString::number(tunnel.request.port),
                                stateOf(tunnel),
                                formatBytes(tunnel.bytesSent),
                                formatBytes(tunnel.bytesReceived)};
        for (int column = 0; column < cells.size(); ++column)
            m_model.setData(m_model.index(row, column), cells[column]);
    }
    if (before && selected() && selected()->request != before->request)
        m_table->clearSelection();

    const auto tunnel = selected();
    const SavedServer *saved = m_workspace.settings().findServer(m_server);
    m_table->setVisible(!m_tunnels.isEmpty());
    m_empty->setVisible(m_tunnels.isEmpty());
    m_problem->setVisible(tunnel && tunnel->problem);
    if (tunnel && tunnel->problem)
        m_problem->setText(tunnel->problem->toLine());
    for (QPushButton *button : std::as_const(m_forSelection))
        button->setEnabled(tunnel.has_value());
    m_remove->setEnabled(tunnel && saved && saved->tunnels.contains(tunnel->request));
}

QString TunnelsTab::stateOf(const ForwardStatus &tunnel) const
{
    const RunMonitor *monitor = m_workspace.monitor(m_server);
    if (tunnel.connections > 0)
        return tr("In use (%1)").arg(tunnel.connections);
    if (monitor && monitor->isReconnecting())
        return tr("Reconnecting");
    if (!tunnel.problem)
        return tr("Listening");
    if (tunnel.problem->code == ErrorCode::ForwardingProhibited)
        return tr("Forbidden");
    return tunnel.problem->code == ErrorCode::NotFound ? tr("Nothing on that port")
                                                       : tr("Not connected");
}

std::optional<ForwardStatus> TunnelsTab::selected() const
{
    const int row = m_table->selectionModel()->selectedRows().value(0).row();
    return row >= 0 && row < m_tunnels.size() ? std::optional(m_tunnels[row]) : std::nullopt;
}

QUrl TunnelsTab::selectedUrl() const
{
    return {u"http://127.0.0.1:%1/"_s.arg(selected()->localPort)};
}

Result<> TunnelsTab::add()
{
    TD_TRY(port, parsePort(m_port->text().trimmed()));
    const QString local = m_localPort->text().trimmed();
    TD_TRY(localPort, local.isEmpty() ? port : parsePort(local));
    const QString name = m_name->text().simplified();
    const ForwardRequest request{name.isEmpty() ? tr("Port %1").arg(port) : name, port, localPort};
    TD_CHECK(m_workspace.changeServer(m_server, [&request](SavedServer &server) {
        if (!server.tunnels.contains(request))
            server.tunnels.append(request);
    }));
    for (QLineEdit *edit : {m_name, m_port, m_localPort})
        edit->clear();
    return {};
}

void TunnelsTab::showPage(QWidget *page)
{
    if (QWidget *former = std::exchange(m_page, page)) {
        former->hide();
        former->deleteLater();
    }
    m_list->setVisible(!page);
    if (page)
        layout()->addWidget(page);
}

} // namespace td::ui

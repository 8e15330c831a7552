#include "ui/servers/ServersPage.h"

#include "ui/RunMonitor.h"
#include "ui/Workspace.h"
#include "ui/servers/ServerForm.h"
#include "ui/servers/ServerView.h"
#include "ui/widgets/Dialogs.h"

#include <QSysInfo>

namespace td::ui {

QList<ListRow> serverRows(const Workspace &workspace)
{
    QList<ListRow> rows;
    for (const QString &name : workspace.serverNames()) {
        const SavedServer *saved = workspace.settings().findServer(name);
        rows.append({name, Workspace::serverTitle(name),
                     saved ? saved->address.toText() : QSysInfo::machineHostName(),
                     workspace.monitor(name)->badge()});
    }
    return rows;
}

ServersPage::ServersPage(Workspace &workspace)
    : ServersPage(workspace, makeButton(u"addServer"_s, tr("Add"), Icon::Add, ButtonKind::Flat))
{}

ServersPage::ServersPage(Workspace &workspace, QPushButton *addButton)
    : ListPage(u"servers"_s, tr("Servers"), addButton),
      m_workspace(workspace),
      m_view(new ServerView(workspace)),
      m_form(new ServerForm(workspace))
{
    showPane(m_form);
    showPane(m_view);
    connect(addButton, &QPushButton::clicked, this, &ServersPage::addServer);
    connect(&workspace, &Workspace::serversChanged, this,
            [this] { setRows(serverRows(m_workspace)); });
    connect(m_view, &ServerView::removeRequested, this, &ServersPage::confirmRemove);
    connect(m_view, &ServerView::editRequested, this, [this] {
        showPane(m_form);
        m_form->edit(*m_workspace.settings().findServer(currentKey()));
    });
    connect(m_form, &ServerForm::cancelled, this,
            [this](const QString &name) { choose(name.isEmpty() ? kLocalServerName : name); });
    connect(m_form, &ServerForm::saved, this, [this](const QString &name) {
        choose(name);
        m_view->check(m_workspace.prompter());
    });
}

void ServersPage::addServer()
{
    choose({});
}

void ServersPage::showRow(const QString &server)
{
    if (server.isEmpty()) {
        showPane(m_form);
        m_form->edit({});
    } else {
        m_view->setServer(server);
        showPane(m_view);
    }
}

void ServersPage::confirmRemove()
{
    const QString name = currentKey();
    const QDialog *dialog = ask(this, {u"removeDialog"_s, tr("Remove %1?").arg(name),
                                       tr("Traindock forgets how to reach it. Its runs, images and "
                                          "files stay as they are."),
                                       tr("Remove"), ButtonKind::Danger});
    connect(dialog, &QDialog::accepted, this, [this, name] {
        const auto removed = m_workspace.changeSettings([&name](Settings &settings) -> Result<> {
            settings.removeServer(name);
            return {};
        });
        if (!removed)
            emit m_workspace.warned(removed.error());
    });
}

} // namespace td::ui

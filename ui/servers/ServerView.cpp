#include "ui/servers/ServerView.h"

#include "core/services/Workspace.h"
#include "ui/servers/ContainersTab.h"
#include "ui/servers/FileBrowser.h"
#include "ui/servers/OverviewTab.h"
#include "ui/servers/StorageTab.h"
#include "ui/servers/TunnelsTab.h"
#include "ui/terminal/ShellPane.h"

#include <QTabWidget>

namespace td::ui {

ServerView::ServerView(Workspace &workspace, const QString &server)
    : m_workspace(workspace), m_tabs(new QTabWidget), m_overview(new OverviewTab(workspace, server))
{
    const SavedServer *saved = workspace.settings().findServer(server);
    QLabel *title = new ElidedLabel(TextRole::Title);
    QLabel *address = new ElidedLabel(TextRole::Muted);
    title->setText(Workspace::serverTitle(server));
    address->setText(saved ? saved->address.toText()
                           : tr("Builds your images, and can run them too"));
    QPushButton *edit = makeButton(u"editServer"_s, tr("Edit"), Icon::Edit);
    QPushButton *remove = makeButton(u"removeServer"_s, tr("Remove…"), Icon::Delete);
    QPushButton *test =
        makeButton(u"testServer"_s, tr("Test connection"), Icon::Connect, ButtonKind::Primary);

    m_tabs->addTab(m_overview, tr("Overview"));
    const int containers = m_tabs->addTab(new ContainersTab(workspace, server), tr("Containers"));
    m_tabs->addTab(new FileBrowser(workspace, server), tr("Files"));
    m_tabs->addTab(new StorageTab(workspace, server), tr("Storage"));
    if (saved)
        m_tabs->addTab(new TunnelsTab(workspace, server), tr("Tunnels"));
    auto *shell = new ShellPane(workspace.machine(server), {}, workspace.prompter());
    m_tabs->addTab(shell, tr("Shell"));
    makePageLayout(this, title, address, {remove, edit, test})->addWidget(m_tabs, 1);
    edit->setVisible(saved != nullptr);
    remove->setVisible(saved != nullptr);

    connect(m_overview, &OverviewTab::shellRequested, this, [this, shell](const QString &line) {
        m_tabs->setCurrentWidget(shell);
        shell->propose(line);
    });
    const auto showContainers = [this, containers, machine = workspace.machine(server)] {
        m_tabs->setTabVisible(containers,
                              keepsContainers(machine->knownEngine().value_or(Engine()).kind));
    };
    showContainers();
    connect(&workspace, &Workspace::serversChanged, this, showContainers);
    connect(test, &QPushButton::clicked, this, &ServerView::testConnection);
    connect(edit, &QPushButton::clicked, this, &ServerView::editRequested);
    connect(remove, &QPushButton::clicked, this, &ServerView::removeRequested);
}

void ServerView::testConnection()
{
    m_tabs->setCurrentWidget(m_overview);
    m_overview->check(m_workspace.prompter());
}

} // namespace td::ui

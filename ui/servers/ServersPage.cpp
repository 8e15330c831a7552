#include "ui/servers/ServersPage.h"

#include "core/services/Workspace.h"
#include "ui/gpus/AllGpusView.h"
#include "ui/servers/ServerForm.h"
#include "ui/servers/ServerView.h"
#include "ui/widgets/Dialogs.h"

namespace td::ui {
namespace {

const QString kAllGpusKey = u"\nall"_s; // No name of a server has a line end.

} // namespace

ServersPage::ServersPage(Workspace &workspace)
    : ServersPage(workspace, makeButton(u"addServer"_s, tr("Add"), Icon::Add, ButtonKind::Flat))
{}

ServersPage::ServersPage(Workspace &workspace, QPushButton *addButton)
    : MachinePage(workspace, u"servers"_s, tr("Servers"), addButton)
{
    connect(addButton, &QPushButton::clicked, this, &ServersPage::addServer);
}

void ServersPage::showForm(const SavedServer &server)
{
    if (!m_form)
        makeForm();
    showPane(m_form);
    m_form->edit(server);
}

void ServersPage::makeForm()
{
    m_form = new ServerForm(workspace());
    connect(m_form, &ServerForm::cancelled, this,
            [this](const QString &name) { choose(name.isEmpty() ? kLocalServerName : name); });
    connect(m_form, &ServerForm::saved, this, [this](const QString &name) {
        choose(name);
        static_cast<ServerView *>(currentPane())->testConnection();
    });
}

void ServersPage::addServer()
{
    choose({});
}

QWidget *ServersPage::makeView(const QString &server)
{
    auto *view = new ServerView(workspace(), server);
    connect(view, &ServerView::removeRequested, this, [this, server] { confirmRemove(server); });
    connect(view, &ServerView::editRequested, this,
            [this, server] { showForm(*workspace().settings().findServer(server)); });
    return view;
}

QList<ListRow> ServersPage::leadingRows() const
{
    if (workspace().settings().servers.isEmpty())
        return {};
    return {{kAllGpusKey, tr("All GPUs"), tr("Every server at a glance")}};
}

void ServersPage::showRow(const QString &server)
{
    if (server == kAllGpusKey) {
        if (!m_allGpus) {
            m_allGpus = new AllGpusView(workspace());
            connect(m_allGpus, &AllGpusView::opened, this, &ServersPage::choose);
        }
        showPane(m_allGpus);
    } else if (server.isEmpty()) {
        showForm({});
    } else {
        MachinePage::showRow(server);
    }
}

void ServersPage::confirmRemove(const QString &server)
{
    const QDialog *dialog =
        ask(this, {u"removeDialog"_s, tr("Remove %1?").arg(server),
                   tr("Traindock forgets how to reach it, and its tunnels and passwords. Its runs, "
                      "images and files stay as they are."),
                   tr("Remove"), ButtonKind::Danger});
    connect(dialog, &QDialog::accepted, this, [this, server] {
        m_forgetting.start(
            [address = workspace().settings().findServer(server)->address,
             config = workspace().sshConfigFile()](const Context &context) {
                Machine::forgetPasswords(address, config, context);
                return Result<>();
            },
            [](const Result<> &) {});
        const auto removed = workspace().changeSettings([&server](Settings &settings) -> Result<> {
            settings.removeServer(server);
            return {};
        });
        if (!removed)
            emit workspace().warned(removed.error());
    });
}

} // namespace td::ui

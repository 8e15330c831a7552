#include "ui/servers/ServerForm.h"

#include "ui/Workspace.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Dialogs.h"

#include <QDir>

namespace td::ui {

ServerForm::ServerForm(Workspace &workspace)
    : m_workspace(workspace),
      m_title(new ElidedLabel(TextRole::Title)),
      m_banner(new Banner(u"serverFormBanner"_s)),
      m_host(
          makeLineEdit(u"serverHost"_s, tr("Host name, user@host:port, or an ssh_config alias"))),
      m_user(makeLineEdit(u"serverUser"_s, tr("As ssh would choose"))),
      m_port(makeLineEdit(u"serverPort"_s, tr("As ssh would choose, usually 22"))),
      m_login(makeComboBox(u"serverLogin"_s, {tr("Whatever works: keys, agent, then password"),
                                              tr("SSH agent"), tr("Key file"), tr("Password")})),
      m_keyFile(makeLineEdit(u"serverKey"_s, u"~/.ssh/id_ed25519"_s)),
      m_name(makeLineEdit(u"serverName"_s, tr("The same as the host"))),
      m_runRoot(makeLineEdit(u"serverRunRoot"_s, u"~/.traindock/runs"_s))
{
    const auto addRow = [](QFormLayout *form, const QString &title, QWidget *editor) {
        QLabel *label = makeLabel(title, TextRole::Muted);
        label->setMinimumSize(110, 32);
        editor->setAccessibleName(title);
        form->addRow(label, editor);
    };
    QPushButton *browse = makeButton(u"browseKey"_s, tr("Browse…"));
    QWidget *keyRow = wrap(makeRow({m_keyFile, browse}));
    QFormLayout *connection = makeForm();
    addRow(connection, tr("Host"), m_host);
    addRow(connection, tr("User"), m_user);
    addRow(connection, tr("Port"), m_port);
    addRow(connection, tr("Log in with"), m_login);
    addRow(connection, tr("Key file"), keyRow);

    QFormLayout *options = makeForm();
    addRow(options, tr("Name"), m_name);
    addRow(options, tr("Folder for runs"), m_runRoot);

    QPushButton *cancel = makeButton(u"cancelServer"_s, tr("Cancel"));
    QPushButton *save =
        makeButton(u"saveServer"_s, tr("Save and connect"), {}, ButtonKind::Primary);
    QLabel *subtitle = new ElidedLabel(TextRole::Muted);
    subtitle->setText(tr("It needs SSH and Docker. Nothing is installed on it."));
    QVBoxLayout *layout = makePageLayout(this, m_title, subtitle, {cancel, save});
    layout->addWidget(m_banner);
    layout->addWidget(makeScrollable(makeColumn({makeCard(tr("Connection"), connection),
                                                 makeCard(tr("Optional"), options), nullptr},
                                                space::kMedium)),
                      1);
    connection->setRowVisible(keyRow, false);

    connect(m_login, &QComboBox::currentIndexChanged, this, [connection, keyRow](int index) {
        connection->setRowVisible(keyRow, LoginMethod(index) == LoginMethod::Key);
    });
    connect(browse, &QPushButton::clicked, this, [this] {
        choosePath(this, PathKind::File, tr("Choose a private key"),
                   QDir::home().filePath(u".ssh"_s),
                   [this](const QString &file) { m_keyFile->setText(shortPath(file)); });
    });
    connect(cancel, &QPushButton::clicked, this, [this] { emit cancelled(m_formerName); });
    connect(save, &QPushButton::clicked, this, &ServerForm::save);
    for (const QLineEdit *edit : findChildren<QLineEdit *>())
        connect(edit, &QLineEdit::returnPressed, this, &ServerForm::save);
}

void ServerForm::edit(const SavedServer &server)
{
    m_formerName = server.name;
    m_title->setText(server.name.isEmpty() ? tr("Add a server") : tr("Edit %1").arg(server.name));
    m_banner->clear();
    m_host->setText(server.address.host);
    m_user->setText(server.address.user);
    m_port->setText(server.address.port ? QString::number(*server.address.port) : QString());
    m_login->setCurrentIndex(int(server.address.login));
    m_keyFile->setText(server.address.keyFile);
    m_name->setText(server.name);
    m_runRoot->setText(server.runRoot);
    m_host->setFocus();
}

Result<SavedServer> ServerForm::read() const
{
    if (m_host->text().trimmed().isEmpty()) {
        return Error{ErrorCode::InvalidInput, tr("The host is missing."),
                     tr("Enter what you would type after “ssh”.")};
    }
    // A user or port that is typed into the host wins over its own field.
    TD_TRY(address, parseSshAddress(m_host->text()));
    if (address.user.isEmpty())
        address.user = m_user->text().trimmed();
    if (const QString port = m_port->text().trimmed(); !address.port && !port.isEmpty()) {
        address.port = port.toUShort();
        if (address.port == 0) {
            return Error{ErrorCode::InvalidInput, tr("“%1” is not a port.").arg(port),
                         tr("Enter a number from 1 to 65535, or leave it empty.")};
        }
    }
    address.login = LoginMethod(m_login->currentIndex());
    if (address.login == LoginMethod::Key)
        address.keyFile = m_keyFile->text().trimmed();
    const QString name = m_name->text().simplified();
    return SavedServer{name.isEmpty() ? address.host : name, address, m_runRoot->text().trimmed()};
}

void ServerForm::save()
{
    const auto server = read();
    const auto stored =
        !server ? server.error() : m_workspace.changeSettings([&](Settings &settings) {
            return settings.putServer(*server, m_formerName);
        });
    if (stored)
        emit saved(server->name);
    else
        m_banner->showError(stored.error());
}

} // namespace td::ui

#include "ui/servers/ServerForm.h"

#include "core/services/Workspace.h"
#include "core/ssh/SshConfig.h"
#include "ui/servers/HostImporter.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Dialogs.h"

#include <QDir>
#include <QSpinBox>

namespace td::ui {

ServerForm::ServerForm(Workspace &workspace)
    : m_workspace(workspace),
      m_importer(new HostImporter(workspace)),
      m_title(new ElidedLabel(TextRole::Title)),
      m_banner(new Banner(u"serverFormBanner"_s)),
      m_host(
          makeLineEdit(u"serverHost"_s, tr("A host, or paste your command: ssh -p 2222 me@host"))),
      m_user(makeLineEdit(u"serverUser"_s, tr("As ssh would choose"))),
      m_port(makeLineEdit(u"serverPort"_s, tr("As ssh would choose, usually 22"))),
      m_login(makeComboBox(u"serverLogin"_s, {tr("Whatever works: keys, agent, then password"),
                                              tr("SSH agent"), tr("Key file"), tr("Password")})),
      m_keyFile(makeLineEdit(u"serverKey"_s, u"~/.ssh/id_ed25519"_s)),
      m_jump(makeLineEdit(u"serverJump"_s, tr("As for ssh -J: me@gateway,me@inner"))),
      m_name(makeLineEdit(u"serverName"_s, tr("The same as the host"))),
      m_runRoot(makeLineEdit(u"serverRunRoot"_s, u"~/.traindock/runs"_s)),
      m_runtime(makeComboBox(u"serverRuntime"_s, {tr("Whatever it has"), tr("Docker"), tr("Podman"),
                                                  tr("Apptainer or Singularity"),
                                                  tr("Its own environment, without a container")})),
      m_environment(
          makeLineEdit(u"serverEnvironment"_s,
                       tr("Without a container: a conda environment, or the folder of any"))),
      m_modules(
          makeLineEdit(u"serverModules"_s, tr("To load first, such as apptainer or cuda/12.4"))),
      m_whenDone(makeLineEdit(u"serverWhenDone"_s, tr("For a rented box, such as shutdown now"))),
      m_idleMinutes(new QSpinBox)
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
    addRow(options, tr("Jump hosts"), m_jump);
    addRow(options, tr("Folder for runs"), m_runRoot);

    m_idleMinutes->setObjectName(u"serverIdleMinutes"_s);
    m_idleMinutes->setAccessibleName(tr("Minutes before that command"));
    m_idleMinutes->setRange(0, kMostIdleMinutes);
    m_idleMinutes->setPrefix(tr("after") + u' ');
    m_idleMinutes->setSuffix(u' ' + tr("min"));
    m_whenDone->setAccessibleName(tr("When all is done"));
    m_whenDone->setToolTip(
        tr("It runs there once no run is left and every result has a copy on this "
           "computer. Traindock has to be open for that."));
    QFormLayout *running = makeForm();
    addRow(running, tr("Runs in"), m_runtime);
    addRow(running, tr("Environment"), m_environment);
    addRow(running, tr("Modules"), m_modules);
    addRow(running, tr("When all is done"), wrap(makeRow({m_whenDone, m_idleMinutes})));

    QPushButton *cancel = makeButton(u"cancelServer"_s, tr("Cancel"));
    QPushButton *save =
        makeButton(u"saveServer"_s, tr("Save and connect"), {}, ButtonKind::Primary);
    QLabel *subtitle = new ElidedLabel(TextRole::Muted);
    subtitle->setText(tr("A server, a Slurm cluster or a rented box. Nothing is installed on it."));
    QVBoxLayout *layout = makePageLayout(this, m_title, subtitle, {cancel, save});
    layout->addWidget(m_banner);
    layout->addWidget(makeScrollable(makeColumn({m_importer, makeCard(tr("Connection"), connection),
                                                 makeCard(tr("Optional"), options),
                                                 makeCard(tr("Without Docker"), running), nullptr},
                                                space::kMedium)),
                      1);
    connection->setRowVisible(keyRow, false);

    connect(m_login, &QComboBox::currentIndexChanged, this, [connection, keyRow](int index) {
        connection->setRowVisible(keyRow, LoginMethod(index) == LoginMethod::Key);
    });
    connect(m_runtime, &QComboBox::currentIndexChanged, this, [this, running](int index) {
        const bool isOpen = index == 0;
        const auto kind = RuntimeKind(std::max(index - 1, 0));
        running->setRowVisible(m_environment, isOpen || kind == RuntimeKind::Host);
        running->setRowVisible(m_modules, isOpen || !keepsContainers(kind));
    });
    connect(browse, &QPushButton::clicked, this, [this] {
        choosePath(this, PathKind::File, tr("Choose a private key"),
                   QDir::home().filePath(u".ssh"_s),
                   [this](const QString &file) { m_keyFile->setText(shortPath(file)); });
    });
    connect(cancel, &QPushButton::clicked, this, [this] { emit cancelled(m_former.name); });
    connect(m_host, &QLineEdit::editingFinished, this, [this] { (void)spreadHost(); });
    connect(m_importer, &HostImporter::imported, this, &ServerForm::saved);
    connect(m_importer, &HostImporter::failed, m_banner,
            [this](const Error &error) { m_banner->showError(error); });
    connect(save, &QPushButton::clicked, this, &ServerForm::save);
    for (const QLineEdit *edit : findChildren<QLineEdit *>())
        connect(edit, &QLineEdit::returnPressed, this, &ServerForm::save);
}

void ServerForm::edit(const SavedServer &server)
{
    m_former = server;
    m_title->setText(server.name.isEmpty() ? tr("Add a server") : tr("Edit %1").arg(server.name));
    m_banner->clear();
    if (server.name.isEmpty())
        m_importer->refresh();
    else
        m_importer->hide();
    for (QLineEdit *field : findChildren<QLineEdit *>())
        field->clear();
    m_login->setCurrentIndex(int(LoginMethod::Automatic));
    showAddress(server.address);
    m_name->setText(server.name);
    m_runRoot->setText(server.runRoot);
    m_runtime->setCurrentIndex(server.runtime.kind ? int(*server.runtime.kind) + 1 : 0);
    m_environment->setText(server.runtime.environment);
    m_modules->setText(server.runtime.modules.join(u' '));
    m_whenDone->setText(server.whenDone.command);
    m_idleMinutes->setValue(server.whenDone.minutes);
    m_host->setFocus();
}

// Fills in only the parts that the address has.
void ServerForm::showAddress(const SshAddress &address)
{
    const std::pair<QLineEdit *, QString> parts[] = {
        {m_host, address.host},
        {m_user, address.user},
        {m_port, address.port ? QString::number(*address.port) : QString()},
        {m_keyFile, address.keyFile},
        {m_jump, address.jump}};
    for (const auto &[field, text] : parts) {
        if (!text.isEmpty())
            field->setText(text);
    }
    if (address.login != LoginMethod::Automatic)
        m_login->setCurrentIndex(int(address.login));
}

Result<> ServerForm::spreadHost()
{
    if (m_host->text().trimmed().isEmpty()) {
        return Error{ErrorCode::InvalidInput, tr("The host is missing."),
                     tr("Enter what you would type after “ssh”.")};
    }
    TD_TRY(address, parseSshCommand(m_host->text()));
    showAddress(address);
    return {};
}

Result<SavedServer> ServerForm::read()
{
    TD_CHECK(spreadHost());
    SshAddress address{m_host->text(), m_user->text().trimmed()};
    if (const QString text = m_port->text().trimmed(); !text.isEmpty()) {
        TD_TRY(port, parsePort(text));
        address.port = port;
    }
    address.login = LoginMethod(m_login->currentIndex());
    if (address.login == LoginMethod::Key)
        address.keyFile = m_keyFile->text().trimmed();
    address.jump = m_jump->text().remove(u' ');
    for (const QString &hop : address.jump.split(u',', Qt::SkipEmptyParts))
        TD_CHECK(parseSshAddress(hop));
    const QString name = m_name->text().simplified();
    const int kind = m_runtime->currentIndex() - 1;
    const RuntimeChoice runtime{
        kind < 0 ? std::nullopt : std::optional(RuntimeKind(kind)), m_environment->text().trimmed(),
        m_modules->text().replace(u',', u' ').simplified().split(u' ', Qt::SkipEmptyParts)};
    return SavedServer{name.isEmpty() ? address.host : name,
                       address,
                       m_runRoot->text().trimmed(),
                       m_former.tunnels,
                       runtime,
                       m_former.job,
                       {m_whenDone->text().trimmed(), m_idleMinutes->value()}};
}

void ServerForm::save()
{
    if (m_host->text().trimmed().isEmpty() && m_importer->importSelected())
        return;
    const auto server = read();
    const auto stored =
        !server ? server.error() : m_workspace.changeSettings([&](Settings &settings) {
            return settings.putServer(*server, m_former.name);
        });
    if (stored)
        emit saved(server->name);
    else
        m_banner->showError(stored.error());
}

} // namespace td::ui

#pragma once

#include "core/services/Workspace.h"
#include "core/settings/Settings.h"
#include "ui/widgets/Parts.h"

class QSpinBox;

namespace td::ui {

class Banner;
class HostImporter;

/// Adds a server, or edits a saved one.
class ServerForm : public QWidget
{
    Q_OBJECT

public:
    explicit ServerForm(Workspace &workspace);

    /// A server with no name is a new one.
    void edit(const SavedServer &server);

signals:
    void saved(const QString &name);
    void cancelled(const QString &formerName);

private:
    void showAddress(const SshAddress &address);
    /// Spreads a pasted ssh command, or user@host:port, over the fields.
    Result<> spreadHost();
    Result<SavedServer> read();
    void save();

    Workspace &m_workspace;
    SavedServer m_former;
    HostImporter *m_importer;
    QLabel *m_title;
    Banner *m_banner;
    QLineEdit *m_host;
    QLineEdit *m_user;
    QLineEdit *m_port;
    QComboBox *m_login;
    QLineEdit *m_keyFile;
    QLineEdit *m_jump;
    QLineEdit *m_name;
    QLineEdit *m_runRoot;
    QComboBox *m_runtime;
    QLineEdit *m_environment;
    QLineEdit *m_modules;
    QLineEdit *m_whenDone;
    QSpinBox *m_idleMinutes;
};

} // namespace td::ui

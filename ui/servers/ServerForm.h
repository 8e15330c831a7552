#pragma once

#include "core/store/Settings.h"
#include "ui/widgets/Parts.h"

namespace td::ui {

class Banner;
class Workspace;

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
    Result<SavedServer> read() const;
    void save();

    Workspace &m_workspace;
    QString m_formerName;
    QLabel *m_title;
    Banner *m_banner;
    QLineEdit *m_host;
    QLineEdit *m_user;
    QLineEdit *m_port;
    QComboBox *m_login;
    QLineEdit *m_keyFile;
    QLineEdit *m_name;
    QLineEdit *m_runRoot;
};

} // namespace td::ui

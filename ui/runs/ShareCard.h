#pragma once

#include "core/services/Workspace.h"
#include "core/share/FileServer.h"
#include "ui/runs/RunTab.h"

class QLineEdit;

class QCheckBox;

namespace td::ui {

class Banner;

/// The link to a run's dashboard, and the ssh line for someone without Traindock.
class ShareCard : public QWidget
{
    Q_OBJECT

public:
    ShareCard(const RunRef &subject, Workspace &workspace, QString server);

    /// Starts the dashboard, copies the link and shows the card.
    void share();

private:
    void shareWith(FileSharing files);

    const RunRef &m_subject;
    Workspace &m_workspace;
    QString m_server;

    Banner *m_problem;
    QWidget *m_card;
    QLineEdit *m_link;
    QLineEdit *m_command;
    QCheckBox *m_files;
};

} // namespace td::ui

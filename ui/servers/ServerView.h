#pragma once

#include "core/base/Job.h"
#include "core/doctor/ServerCheck.h"
#include "ui/widgets/Parts.h"

namespace td::ui {

class Banner;
class EmptyState;
class Workspace;

/// One server: a checklist of what a run needs, and its GPUs.
class ServerView : public QWidget
{
    Q_OBJECT

public:
    explicit ServerView(Workspace &workspace);

    /// Looks at the server without asking the user anything, once the view is shown.
    void setServer(const QString &server);
    /// Looks at it now. With a prompter, it may ask what the login needs.
    void check(Prompter *prompter);

signals:
    void editRequested();
    void removeRequested();

protected:
    void showEvent(QShowEvent *event) override;

private:
    void showReport(const ServerReport &report);
    void showPlaceholder(const QString &title, const QString &text);

    Workspace &m_workspace;
    QString m_server;
    Job m_job;
    QLabel *m_title;
    QLabel *m_address;
    QPushButton *m_edit;
    QPushButton *m_remove;
    Banner *m_banner;
    EmptyState *m_placeholder;
    QWidget *m_report = nullptr;
};

} // namespace td::ui

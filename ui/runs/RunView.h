#pragma once

#include "core/base/Job.h"
#include "ui/runs/RunTab.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Pill.h"

#include <QTimer>

class QTabWidget;

namespace td::ui {

class Banner;
class DashboardTab;
class FilesTab;
class LogTab;
class Workspace;

Badge badgeOf(const Run &run);

/// One run: its state, Stop and Delete, and its tabs.
class RunView : public QWidget
{
    Q_OBJECT

public:
    RunView(Workspace &workspace, QString server, const Run &run);

    void setRun(const Run &run, bool online);
    /// Gives up the dashboard's tunnel and page until they are next looked at.
    void suspend();
    [[nodiscard]] const std::shared_ptr<Machine> &machine() const { return m_subject.machine; }
    [[nodiscard]] bool isBusy() const { return m_action.isRunning(); }

private:
    void updateHeader();
    void confirmDelete();
    void act(const QString &title, Result<> (*action)(Machine &, const Run &, const Context &));

    Workspace &m_workspace;
    QString m_server;
    RunSubject m_subject;
    bool m_online = true;
    Job m_action;
    QTimer m_clock;
    Pill *m_state;
    QLabel *m_summary;
    QPushButton *m_stop;
    QPushButton *m_logIn;
    QPushButton *m_delete;
    Banner *m_banner;
    QTabWidget *m_tabs;
    DashboardTab *m_dashboard;
    LogTab *m_log;
    FilesTab *m_files;
    QWidget *m_shell;
};

} // namespace td::ui

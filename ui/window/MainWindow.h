#pragma once

#include "core/services/Workspace.h"
#include "ui/desktop/SingleInstance.h"

#include <QMainWindow>

class QButtonGroup;
class QStackedWidget;

namespace td::ui {

class ActivityStrip;
class Banner;
class LinkOpener;
class LivePage;
class Notifier;
class ProjectsPage;
class RunsPage;
class ServersPage;

/// The menus, the sidebar, its pages and the activity strip.
class MainWindow : public QMainWindow
{
    Q_OBJECT

public:
    /// Loads the workspace, once there is a place to show what goes wrong with that.
    explicit MainWindow(Workspace &workspace);

    /// Comes to the front, and opens what is asked for.
    void present(const Opening &opening);
    /// An empty `server` keeps the project's last one.
    void openProject(const QString &folder, const QString &server, bool run);
    /// Shows where a traindock:// link leads, and asks before it connects.
    void openLink(const QString &link);

    /// The file that remembers its size, place and page.
    static QString statePath();

signals:
    /// The user has quit. A window that is closed into the tray says nothing.
    void finished();

protected:
    void closeEvent(QCloseEvent *event) override;

private:
    QWidget *makeSidebar(const QWidgetList &pages);
    void makeMenus();
    void showPage(QWidget *page);
    void showLiveButton();
    void addServer();
    void copyDiagnostics();
    void copySchemaSetting();
    void remember();
    void recall();
    void quit();

    Workspace &m_workspace;
    QButtonGroup *m_navigation;
    QStackedWidget *m_pages;
    ProjectsPage *m_projects;
    RunsPage *m_runs;
    ServersPage *m_servers;
    LivePage *m_live;
    ActivityStrip *m_activities;
    Banner *m_banner;
    LinkOpener *m_links;
    Notifier *m_notifier;
    Job m_diagnostics;
};

} // namespace td::ui

#pragma once

#include <QMainWindow>

class QButtonGroup;
class QStackedWidget;

namespace td::ui {

class ProjectsPage;
class Workspace;

/// The sidebar, its four pages and the activity strip.
class MainWindow : public QMainWindow
{
    Q_OBJECT

public:
    /// Loads the workspace, once there is a place to show what goes wrong with that.
    explicit MainWindow(Workspace &workspace);

    /// An empty `server` keeps the project's last one.
    void openProject(const QString &folder, const QString &server, bool run);

private:
    QWidget *makeSidebar();
    void showPage(QWidget *page);

    QButtonGroup *m_navigation;
    QStackedWidget *m_pages;
    ProjectsPage *m_projects;
};

} // namespace td::ui

#pragma once

#include "core/services/Workspace.h"
#include "ui/widgets/ListPage.h"

namespace td::ui {

class ProjectView;

/// The project folders that the user has opened, and the welcome before there are any.
class ProjectsPage : public ListPage
{
    Q_OBJECT

public:
    explicit ProjectsPage(Workspace &workspace);

    void open(const QString &folder, const QString &server = {}, bool run = false);
    void chooseFolder();
    void openExample();

signals:
    void addServerRequested();
    void launched(const QString &server, const QString &runId);

private:
    ProjectsPage(Workspace &workspace, QPushButton *addButton);

    QWidget *makeWelcome();
    void showRow(const QString &folder) override;
    void updateRows();

    void forget(const QString &folder);

    Workspace &m_workspace;
    QWidget *m_welcome;
    QHash<QString, ProjectView *> m_views; ///< By folder; made when first shown.
};

} // namespace td::ui

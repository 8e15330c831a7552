#pragma once

#include "core/services/Workspace.h"

#include <QWidget>

class QTabWidget;

namespace td::ui {

class OverviewTab;

/// One server and its tabs.
class ServerView : public QWidget
{
    Q_OBJECT

public:
    ServerView(Workspace &workspace, const QString &server);

    void testConnection();

signals:
    void editRequested();
    void removeRequested();

private:
    Workspace &m_workspace;
    QTabWidget *m_tabs;
    OverviewTab *m_overview;
};

} // namespace td::ui

#pragma once

#include "core/run/Run.h"
#include "ui/widgets/ListPage.h"

namespace td::ui {

class Banner;
class EmptyState;
class RunView;
class Workspace;

/// The runs of all servers, newest first, and below them the servers that are not connected.
class RunsPage : public ListPage
{
    Q_OBJECT

public:
    explicit RunsPage(Workspace &workspace);

    void showRun(const QString &server, const QString &runId);

signals:
    void projectsRequested();

private:
    /// A row: a run, or with none a server that is not connected.
    struct Entry
    {
        QString server;
        std::optional<Run> run;
    };

    void showRow(const QString &key) override;
    void showServer(const QString &server);
    void collectEntries();
    void updateRows();

    Workspace &m_workspace;
    QHash<QString, Entry> m_entries;
    QHash<QString, RunView *> m_views; ///< Made when first shown.
    QStringList m_recent;              ///< Keys of the views whose dashboards stay open.
    EmptyState *m_noRuns;
    QWidget *m_serverPane;
    EmptyState *m_serverState;
    Banner *m_serverBanner;
    QPushButton *m_connect;
};

} // namespace td::ui

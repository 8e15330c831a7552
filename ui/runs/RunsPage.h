#pragma once

#include "core/services/Workspace.h"
#include "core/share/Link.h"
#include "ui/runs/RunIndex.h"
#include "ui/widgets/ListPage.h"

#include <QTimer>

namespace td::ui {

class AgainView;
class Banner;
class CompareView;
class GroupView;
class LinkView;
class EmptyState;
class RunView;
struct Rerun;

/// Opened links, the runs of all servers, and below them the servers that are not connected.
/// Choosing several runs compares them, and choosing a project or a sweep shows its table.
class RunsPage : public ListPage
{
    Q_OBJECT

public:
    explicit RunsPage(Workspace &workspace);

    /// `runId` may be a sweep's.
    void showRun(const QString &server, const QString &runId);

    [[nodiscard]] RunOrder order() const { return m_filter->order(); }
    void setOrder(RunOrder order) { m_filter->setOrder(order); }
    void focusSearch();
    /// `server` need not be saved.
    void showLink(const Link &link, const SavedServer &server);

signals:
    void projectsRequested();
    void linkRequested();

protected:
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    void showRow(const QString &key) override;
    void showServer(const QString &server);
    void deleteChosen();
    [[nodiscard]] QList<RunRef> chosenRuns() const;
    [[nodiscard]] QSet<QString> openSweeps() const;
    void showComparison();
    void showGroup(const TableScope &scope);
    void releaseOldViews();
    void listRows();
    void updateRows();
    void updateView(RunView &view, const QString &key);
    void showAgain(const QString &shownKey, const Rerun &rerun);

    Workspace &m_workspace;
    RunIndex m_index;
    QHash<QString, RunView *> m_views;   ///< Made when first shown.
    QHash<QString, AgainView *> m_again; ///< These stand in for their row's view while they last.
    QStringList m_recent;                ///< The keys of m_views, the last shown first.
    QMap<QString, LinkView *> m_links;
    QTimer m_relist;
    bool m_isUpdating = false;
    bool m_prefersLog =
        false; ///< It was the last tab that the user chose, so a new training opens on it.

    RunFilter *m_filter;
    CompareView *m_comparison = nullptr;
    GroupView *m_group = nullptr;
    QSet<QString> m_listedSweeps; ///< Those whose trials have rows.
    EmptyState *m_noRuns;
    QWidget *m_serverPane;
    EmptyState *m_serverState;
    Banner *m_serverBanner;
    QPushButton *m_connect;
};

} // namespace td::ui

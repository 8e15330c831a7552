#pragma once

#include "ui/runs/RunIndex.h"
#include "ui/widgets/Parts.h"

class QTabWidget;

namespace td::ui {

class Banner;
class GoalPlots;
class Pill;
class RowActions;
class RunCurves;
class TablePanel;

/// The runs of a project or of a sweep, on all servers: which one is best, and a sweep's queue.
class GroupView : public QWidget
{
    Q_OBJECT

public:
    GroupView(Workspace &workspace, const RunIndex &index, TableScope scope);

    [[nodiscard]] const TableScope &scope() const { return m_scope; }
    /// The index has changed.
    void refresh();

private:
    /// Of a row that groups seeds, the first gives only the best run, and the second all.
    [[nodiscard]] QList<RunRef> runsOfRows(const QList<TableRow> &rows) const;
    [[nodiscard]] QList<RunRef> allRunsOfRows(const QList<TableRow> &rows) const;
    /// One trial on each of the sweep's servers.
    [[nodiscard]] QList<RunRef> sweepParts() const;
    void updateHeader();
    void updateResults();
    void pauseOrResume();
    void confirmCancel();
    void askForTrials();
    void fetchBest();
    void exportCsv();

    Workspace &m_workspace;
    const RunIndex &m_index;
    TableScope m_scope;
    QStringList m_servers;
    SweepState m_state = SweepState::Going;
    QLabel *m_title;
    Pill *m_badge;
    QLabel *m_summary;
    QLabel *m_best;
    QPushButton *m_pause;
    QPushButton *m_cancel;
    QPushButton *m_fetch;
    Banner *m_queueBanner;
    Banner *m_banner;
    RowActions *m_actions;
    QTabWidget *m_tabs;
    TablePanel *m_table;
    RunCurves *m_curves;
    GoalPlots *m_plots;
};

} // namespace td::ui

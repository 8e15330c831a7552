#pragma once

#include "core/table/RunTable.h"
#include "ui/runs/RunFilter.h"

namespace td::ui {

Badge badgeOf(RunState state);

/// How many of some runs are in each state.
struct RunTally
{
    QMap<RunState, int> states;
    SweepState sweep = SweepState::Going; ///< Of the trials that wait.
    int sweepPlace = 0;

    void add(const Run &run);
    [[nodiscard]] int count(RunState state) const { return states.value(state); }
    [[nodiscard]] Badge badge() const;
    /// For example "Running 2, Waiting 4".
    [[nodiscard]] QString toText() const;
};

/// The key of the row that stands for a project or a sweep.
QString keyOfScope(const TableScope &scope);
std::optional<TableScope> scopeOfKey(const QString &key);

/// Puts sorted runs under their projects, and makes one row of each sweep. A group stands where its
/// first run would. Only the sweeps in `open` have their trials listed.
QList<ListRow> groupedRows(const QList<RunFilter::Candidate> &runs, const QSet<QString> &open);

} // namespace td::ui

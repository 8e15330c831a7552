#pragma once

#include "core/table/TableQuery.h"
#include "ui/widgets/Parts.h"

namespace td::ui {

class EmptyState;
class Plot;

/// For each parameter that differs, a plot of the goal against it, with a dot for each run.
class GoalPlots : public QWidget
{
    Q_OBJECT

public:
    GoalPlots();

    void present(const RunTable &table, const Indexes &rows);

private:
    QList<Plot *> m_plots;
    EmptyState *m_empty;
    QGridLayout *m_grid;
    QWidget *m_contents;
};

} // namespace td::ui

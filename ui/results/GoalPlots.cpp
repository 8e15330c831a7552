#include "ui/results/GoalPlots.h"

#include "ui/widgets/EmptyState.h"
#include "ui/widgets/Plot.h"

namespace td::ui {
namespace {

void plotParameter(Plot &plot, const RunTable &table, Indexes rows, qsizetype column)
{
    const auto cellOf = [&](qsizetype row) -> const TableCell & {
        return table.rows[row].cells[column];
    };
    rows.removeIf([&](qsizetype row) { return cellOf(row).isEmpty(); });
    sortRows(table, rows, column, Qt::AscendingOrder);
    const bool isNumeric =
        std::ranges::all_of(rows, [&](qsizetype row) { return cellOf(row).number.has_value(); });
    PlotAxis axis{formatScalar, PlotAxis::Unit::Whole};
    Plot::Curve dots;
    for (const qsizetype row : std::as_const(rows)) {
        const TableCell &cell = cellOf(row);
        if (!isNumeric && !axis.categories.contains(cell.text))
            axis.categories.append(cell.text);
        const double x =
            isNumeric ? cell.number.value_or(0) : double(axis.categories.indexOf(cell.text));
        if (x != std::floor(x))
            axis.unit = PlotAxis::Unit::Any;
        dots.points.append({x, table.rows[row].cells[table.goalColumn].number.value_or(0)});
        dots.labels.append(table.rows[row].cells.first().text);
    }
    axis.isLog = !dots.points.isEmpty() && dots.points.first().x() > 0 &&
                 dots.points.last().x() >= 30 * dots.points.first().x();
    plot.setTitle(GoalPlots::tr("%1 by %2").arg(table.goal.metric, table.columns[column].name));
    plot.setCurves({});
    plot.setAxes(axis, {formatScalar});
    plot.setCurves({dots});
}

} // namespace

GoalPlots::GoalPlots()
    : m_empty(new EmptyState(Icon::Chart, tr("Nothing to plot yet"),
                             tr("This takes runs whose parameters differ, and that have logged the "
                                "metric of the goal."))),
      m_grid(new QGridLayout)
{
    m_grid->setSpacing(space::kMedium);
    m_grid->setColumnStretch(0, 1);
    m_grid->setColumnStretch(1, 1);
    QVBoxLayout *column = makeColumn({nullptr});
    column->insertLayout(0, m_grid);
    m_contents = makeScrollable(column);
    setLayout(makeColumn({m_empty, m_contents}));
    m_contents->hide();
}

void GoalPlots::present(const RunTable &table, const Indexes &rows)
{
    constexpr qsizetype kMostParameters = 12;
    Indexes scored = table.goalColumn < 0 ? Indexes() : rows;
    scored.removeIf([&table](qsizetype row) {
        return !qIsFinite(table.rows[row].cells[table.goalColumn].number.value_or(qQNaN()));
    });
    int shown = 0;
    for (qsizetype column = 0;
         !scored.isEmpty() && column < table.columns.size() && shown < kMostParameters; ++column) {
        if (table.columns[column].kind != ColumnKind::Parameter || !table.columns[column].differs)
            continue;
        if (shown == m_plots.size()) {
            m_plots.append(new Plot(u"goalPlot%1"_s.arg(shown), {}, {}, {}));
            m_plots.last()->setFixedHeight(260);
            m_grid->addWidget(m_plots.last(), shown / 2, shown % 2);
        }
        plotParameter(*m_plots[shown++], table, scored, column);
    }
    for (qsizetype place = 0; place < m_plots.size(); ++place)
        m_plots[place]->setVisible(place < shown);
    m_empty->setVisible(shown == 0);
    m_contents->setVisible(shown > 0);
}

} // namespace td::ui

#include "ui/results/TableModel.h"

#include "ui/theme/Icons.h"
#include "ui/theme/Theme.h"
#include "ui/widgets/Parts.h"

namespace td::ui {

QString columnTitle(const TableColumn &column)
{
    const QStringList titles{TableModel::tr("Name"), TableModel::tr("State"),
                             TableModel::tr("Server"), TableModel::tr("Tags"),
                             TableModel::tr("Runs")};
    if (column.kind == ColumnKind::Metric && column.statistic == Statistic::Best)
        return (column.isLowestBest ? TableModel::tr("%1 (lowest)")
                                    : TableModel::tr("%1 (highest)"))
            .arg(column.name);
    return titles.value(qsizetype(column.kind), column.name);
}

bool TableModel::present(const RunTable &table, const Indexes &rows, Indexes columns)
{
    columns.insert(kStarSection, -1);
    const bool isSameShape = columns == m_columns &&
                             std::ranges::equal(table.columns, m_table.columns, {},
                                                &TableColumn::name, &TableColumn::name) &&
                             std::ranges::equal(rows, m_rows, [&](qsizetype now, qsizetype then) {
                                 return table.rows[now].run == m_table.rows.at(then).run;
                             });
    if (!isSameShape)
        beginResetModel();
    m_table = table;
    m_rows = rows;
    m_columns = columns;
    if (!isSameShape) {
        endResetModel();
    } else if (!rows.isEmpty()) {
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
        emit headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
    }
    return !isSameShape;
}

const TableColumn *TableModel::columnAt(int section) const
{
    return m_columns.value(section, -1) < 0 ? nullptr : &m_table.columns.at(m_columns[section]);
}

int TableModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(m_rows.size());
}

int TableModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(m_columns.size());
}

QString TableModel::textAt(const QModelIndex &index) const
{
    const TableRow &row = rowAt(index.row());
    const TableColumn *column = columnAt(index.column());
    if (!column)
        return row.isStarred ? u"★"_s : u"☆"_s;
    if (column->kind == ColumnKind::State)
        return row.place > 0 ? tr("Waiting, no. %1").arg(row.place) : runStateTitle(row.state);
    return row.cells[m_columns[index.column()]].toText();
}

QVariant TableModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    const TableRow &row = rowAt(index.row());
    const bool isBest = m_rows[index.row()] == m_table.bestRow;
    const TableColumn *column = columnAt(index.column());
    switch (role) {
    case Qt::DisplayRole:
        return textAt(index).simplified();
    case Qt::ToolTipRole:
        return textAt(index).size() > 16 ? plainToolTip(textAt(index)) : QVariant();
    case Qt::AccessibleDescriptionRole:
        return isBest ? tr("Best") : QVariant();
    case Qt::DecorationRole:
        return isBest && index.column() == 0 ? icon(Icon::Done, theme().good) : QVariant();
    case Qt::ForegroundRole:
        if (!column)
            return row.isStarred ? theme().warning : theme().faint;
        if (column->kind != ColumnKind::State)
            return {};
        return row.state == RunState::Failed    ? theme().bad
               : row.state == RunState::Running ? theme().accentText
                                                : theme().muted;
    default:
        return {};
    }
}

QVariant TableModel::headerData(int section, Qt::Orientation /*orientation*/, int role) const
{
    const TableColumn *column = columnAt(section);
    if (!column || (role != Qt::DisplayRole && role != Qt::ToolTipRole))
        return {};
    return role == Qt::DisplayRole ? columnTitle(*column) : plainToolTip(columnTitle(*column));
}

} // namespace td::ui

#pragma once

#include "core/table/TableQuery.h"

#include <QAbstractTableModel>

namespace td::ui {

/// Some rows and columns of a RunTable. After the name comes a column of stars, which the table
/// lacks.
class TableModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    static constexpr int kStarSection = 1;

    /// Gives whether rows or columns have come, gone or moved, which ends any selection.
    bool present(const RunTable &table, const Indexes &rows, Indexes columns);

    [[nodiscard]] const RunTable &table() const { return m_table; }
    [[nodiscard]] const Indexes &rows() const { return m_rows; }
    [[nodiscard]] const TableRow &rowAt(int row) const { return m_table.rows.at(m_rows.at(row)); }
    /// Null for the stars.
    [[nodiscard]] const TableColumn *columnAt(int section) const;

    [[nodiscard]] int rowCount(const QModelIndex &parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex &parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex &index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation,
                                      int role) const override;

private:
    [[nodiscard]] QString textAt(const QModelIndex &index) const;

    RunTable m_table;
    Indexes m_rows;
    Indexes m_columns{-1}; ///< -1 stands for the stars.
};

/// As the window calls it.
QString columnTitle(const TableColumn &column);

} // namespace td::ui

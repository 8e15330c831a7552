#pragma once

#include "core/base/Job.h"
#include "ui/results/TableModel.h"
#include "ui/widgets/Parts.h"

class QCheckBox;
class QMenu;

namespace td::ui {

/// The table of a project's or a sweep's runs, with its filter, its goal and its choice of columns.
class TablePanel : public QWidget
{
    Q_OBJECT

public:
    explicit TablePanel(TableScope scope);

    /// The table is made from them on a worker.
    void setSources(const QList<TableSource> &sources);
    /// Puts it into the rows' menu.
    void addRowAction(QAction *action);

    [[nodiscard]] const RunTable &table() const { return m_model.table(); }
    /// Those that pass the filter, in their order.
    [[nodiscard]] const Indexes &shownRows() const { return m_model.rows(); }
    [[nodiscard]] QList<TableRow> selectedRows() const;
    /// What is shown, as CSV.
    [[nodiscard]] QByteArray csv() const;

signals:
    void changed();
    void opened(const td::TableRow &row);
    void starClicked(const td::TableRow &row);

private:
    void rebuild();
    void present(const RunTable &table);
    [[nodiscard]] Indexes shownColumns(const RunTable &table) const;
    void fitColumns();
    void showGoal();
    void chooseGoal(const QString &metric, bool isLowestBest);
    void sortBy(int section);
    void fillColumnsMenu();
    void showHeaderMenu(QPoint position);

    QList<TableSource> m_sources;
    TableOptions m_options;
    QHash<QString, bool> m_chosenColumns; ///< Where the user has said otherwise than the default.
    QHash<QString, int> m_widths;
    QString m_sortColumn; ///< Empty puts the best run first.
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
    bool m_isStale = false;
    Job m_job;
    TableModel m_model;
    QLineEdit *m_filter;
    QComboBox *m_direction;
    QComboBox *m_goal;
    QMenu *m_columnsMenu;
    QTreeView *m_view;
};

} // namespace td::ui

#include "ui/results/TablePanel.h"

#include <QCheckBox>
#include <QGuiApplication>
#include <QHeaderView>
#include <QMenu>
#include <QScrollBar>

namespace td::ui {

TablePanel::TablePanel(TableScope scope)
    : m_options{std::move(scope)},
      m_filter(makeLineEdit(u"filterTable"_s, tr("Filter, such as lr<0.01 or starred"))),
      m_direction(makeComboBox(u"goalDirection"_s, {tr("Highest"), tr("Lowest")})),
      m_goal(makeComboBox(u"goalMetric"_s)),
      m_columnsMenu(new QMenu(this)),
      m_view(makeTable(u"runTable"_s, &m_model))
{
    auto *groups = new QCheckBox(tr("Group seeds"));
    groups->setObjectName(u"groupSeeds"_s);
    groups->setToolTip(tr("Runs that differ only in their seed become one row, with the mean and "
                          "the standard deviation."));
    QPushButton *columns =
        makeButton(u"chooseColumns"_s, tr("Columns"), Icon::Expand, ButtonKind::Flat);
    m_columnsMenu->setObjectName(u"columnsMenu"_s);
    m_filter->setAccessibleName(m_filter->placeholderText());
    m_filter->setClearButtonEnabled(true);
    m_direction->setAccessibleName(tr("Whether the highest or the lowest value is best"));
    m_goal->setAccessibleName(tr("The metric that tells which run is best"));
    m_goal->setPlaceholderText(tr("No metric yet"));
    m_goal->setFixedWidth(170);
    m_view->setAccessibleName(tr("Runs"));
    m_view->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_view->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_view->setContextMenuPolicy(Qt::ActionsContextMenu);
    QHeaderView *header = m_view->header();
    header->setSectionResizeMode(QHeaderView::Interactive);
    header->setSectionsMovable(false);
    header->setSectionsClickable(true);
    header->setSortIndicatorShown(true);
    header->setMinimumSectionSize(24);
    header->setContextMenuPolicy(Qt::CustomContextMenu);
    QHBoxLayout *tools = makeRow({m_filter, makeLabel(tr("Best is"), TextRole::Muted), m_direction,
                                  m_goal, groups, columns});
    tools->setStretch(0, 1);
    setLayout(makeColumn({wrap(tools), m_view}));

    const auto changeGoal = [this] {
        chooseGoal(m_goal->currentText(), m_direction->currentIndex() == 1);
    };
    connect(m_direction, &QComboBox::activated, this, changeGoal);
    connect(m_goal, &QComboBox::activated, this,
            [this] { chooseGoal(m_goal->currentText(), seemsLowestBest(m_goal->currentText())); });
    connect(m_filter, &QLineEdit::textChanged, this, [this] { present(RunTable(table())); });
    connect(groups, &QCheckBox::toggled, this, [this](bool isOn) {
        m_options.groupsSeeds = isOn;
        rebuild();
    });
    connect(columns, &QPushButton::clicked, this, [this, columns] {
        fillColumnsMenu();
        m_columnsMenu->popup(columns->mapToGlobal(columns->rect().bottomLeft()));
    });
    connect(header, &QHeaderView::sectionClicked, this, &TablePanel::sortBy);
    connect(header, &QHeaderView::customContextMenuRequested, this, &TablePanel::showHeaderMenu);
    connect(header, &QHeaderView::sectionResized, this,
            [this, header](int section, int, int width) {
                if (const TableColumn *column = m_model.columnAt(section);
                    column && header->underMouse() && QGuiApplication::mouseButtons())
                    m_widths.insert(column->name, width);
            });
    connect(m_view, &QTreeView::clicked, this, [this](const QModelIndex &index) {
        if (index.column() == TableModel::kStarSection)
            emit starClicked(TableRow(m_model.rowAt(index.row())));
    });
    connect(m_view, &QTreeView::activated, this, [this](const QModelIndex &index) {
        if (index.column() != TableModel::kStarSection)
            emit opened(TableRow(m_model.rowAt(index.row())));
    });
}

void TablePanel::addRowAction(QAction *action)
{
    action->setShortcutContext(Qt::WidgetShortcut);
    m_view->addAction(action);
}

void TablePanel::setSources(const QList<TableSource> &sources)
{
    m_sources = sources;
    rebuild();
}

void TablePanel::rebuild()
{
    m_isStale = m_job.isRunning();
    if (m_isStale)
        return;
    m_job.start([sources = m_sources,
                 options = m_options](const Context &) { return makeRunTable(sources, options); },
                [this](const RunTable &made) {
                    present(made);
                    showGoal();
                    if (m_isStale)
                        rebuild();
                });
}

Indexes TablePanel::shownColumns(const RunTable &table) const
{
    // Frameworks log dozens of each, and the menu has them all.
    QMap<ColumnKind, int> room{{ColumnKind::Parameter, 10}, {ColumnKind::Metric, 6}};
    Indexes columns;
    for (qsizetype index = 0; index < table.columns.size(); ++index) {
        const auto &[name, kind, differs, statistic, isLowestBest] = table.columns[index];
        const bool hasTags = kind == ColumnKind::Tags && !table.rows.isEmpty() &&
                             !table.rows.first().cells[index].isEmpty();
        const bool isTelling = differs || hasTags || kind == ColumnKind::State ||
                               kind == ColumnKind::Count || kind == ColumnKind::Metric;
        const bool isUsual = isTelling && (!room.contains(kind) || room[kind]-- > 0);
        if (kind == ColumnKind::Name || m_chosenColumns.value(name, isUsual))
            columns.append(index);
    }
    return columns;
}

void TablePanel::present(const RunTable &table)
{
    QSet<QString> selected;
    for (const TableRow &row : selectedRows())
        selected.insert(row.run);
    const QPoint scrolled(m_view->horizontalScrollBar()->value(),
                          m_view->verticalScrollBar()->value());

    Indexes rows = filterRows(table, m_filter->text());
    const auto named = std::ranges::find(table.columns, m_sortColumn, &TableColumn::name);
    const qsizetype sorted =
        named == table.columns.end() ? table.goalColumn : named - table.columns.begin();
    if (named == table.columns.end())
        m_sortOrder = table.goal.isLowestBest ? Qt::AscendingOrder : Qt::DescendingOrder;
    std::ranges::stable_sort(rows, {}, [&table](qsizetype row) { return table.rows[row].place; });
    if (sorted >= 0)
        sortRows(table, rows, sorted, m_sortOrder);
    const Indexes columns = shownColumns(table);
    if (m_model.present(table, rows, columns)) {
        QItemSelection selection;
        for (int row = 0; !selected.isEmpty() && row < m_model.rowCount(); ++row) {
            if (selected.contains(m_model.rowAt(row).run))
                selection.select(m_model.index(row, 0),
                                 m_model.index(row, m_model.columnCount() - 1));
        }
        m_view->selectionModel()->select(selection, QItemSelectionModel::Select);
    }
    fitColumns();
    m_view->horizontalScrollBar()->setValue(scrolled.x());
    m_view->verticalScrollBar()->setValue(scrolled.y());
    const int place = int(columns.indexOf(sorted));
    m_view->header()->setSortIndicator(place < TableModel::kStarSection ? place : place + 1,
                                       m_sortOrder);
    emit changed();
}

void TablePanel::fitColumns()
{
    constexpr int kSampleRows = 12;
    const QFontMetrics metrics = m_view->fontMetrics();
    for (int section = 0; section < m_model.columnCount(); ++section) {
        const TableColumn *column = m_model.columnAt(section);
        if (!column) {
            m_view->setColumnWidth(section, 30);
            continue;
        }
        int width = metrics.horizontalAdvance(column->kind == ColumnKind::State
                                                  ? tr("Waiting, no. %1").arg(100)
                                                  : columnTitle(*column)) +
                    14;
        for (int row = 0; row < std::min(m_model.rowCount(), kSampleRows); ++row)
            width = std::max(
                width, metrics.horizontalAdvance(m_model.index(row, section).data().toString()) +
                           (section == 0 ? 32 : 0));
        m_view->setColumnWidth(section, m_widths.value(column->name, std::min(width + 24, 280)));
    }
}

void TablePanel::showGoal()
{
    QStringList metrics;
    for (const TableColumn &column : table().columns) {
        if (column.kind == ColumnKind::Metric)
            metrics.append(column.name);
    }
    if (m_goal->view()->isVisible())
        return;
    m_goal->clear();
    m_goal->addItems(metrics);
    // makeRunTable() puts the goal first among the metrics.
    m_goal->setCurrentIndex(table().goalColumn < 0 ? -1 : 0);
    m_direction->setCurrentIndex(table().goal.isLowestBest ? 1 : 0);
}

void TablePanel::chooseGoal(const QString &metric, bool isLowestBest)
{
    m_options.goal = {metric, isLowestBest};
    m_sortColumn.clear();
    rebuild();
}

void TablePanel::sortBy(int section)
{
    if (const TableColumn *column = m_model.columnAt(section)) {
        const bool wasSorted =
            column->name == (m_sortColumn.isEmpty() ? table().columns.value(table().goalColumn).name
                                                    : m_sortColumn);
        const bool descends = wasSorted
                                  ? m_sortOrder == Qt::AscendingOrder
                                  : column->kind == ColumnKind::Metric && !column->isLowestBest;
        m_sortOrder = descends ? Qt::DescendingOrder : Qt::AscendingOrder;
        m_sortColumn = column->name;
    }
    present(RunTable(table()));
}

void TablePanel::fillColumnsMenu()
{
    m_columnsMenu->clear();
    QAction *best = m_columnsMenu->addAction(
        tr("Each metric's best value, not its last"), this, [this](bool isOn) {
            m_options.otherwise = isOn ? Statistic::Best : Statistic::Last;
            m_options.statistics.clear();
            rebuild();
        });
    best->setCheckable(true);
    best->setChecked(m_options.otherwise == Statistic::Best);
    const Indexes shown = shownColumns(table());
    for (qsizetype index = 1; index < table().columns.size(); ++index) {
        const TableColumn &column = table().columns[index];
        if (index == 1 || (column.kind >= ColumnKind::Parameter &&
                           column.kind != table().columns[index - 1].kind))
            m_columnsMenu->addSeparator();
        QAction *action = m_columnsMenu->addAction(withoutMnemonics(columnTitle(column)), this,
                                                   [this, name = column.name](bool isOn) {
                                                       m_chosenColumns.insert(name, isOn);
                                                       present(RunTable(table()));
                                                   });
        action->setCheckable(true);
        action->setChecked(shown.contains(index));
    }
}

void TablePanel::showHeaderMenu(QPoint position)
{
    const TableColumn *column = m_model.columnAt(m_view->header()->logicalIndexAt(position));
    if (!column || column->kind != ColumnKind::Metric)
        return;
    auto *menu = new QMenu(this);
    menu->setObjectName(u"metricMenu"_s);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const auto &[text, statistic] : {std::pair(tr("The last value"), Statistic::Last),
                                          {tr("The best value"), Statistic::Best}}) {
        QAction *action =
            menu->addAction(text, this, [this, name = column->name, chosen = statistic] {
                m_options.statistics.insert(name, chosen);
                rebuild();
            });
        action->setCheckable(true);
        action->setChecked(column->statistic == statistic);
    }
    menu->popup(m_view->header()->mapToGlobal(position));
}

QList<TableRow> TablePanel::selectedRows() const
{
    QList<TableRow> rows;
    for (const QItemSelectionRange &range : m_view->selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row)
            rows.append(m_model.rowAt(row));
    }
    return rows;
}

QByteArray TablePanel::csv() const
{
    return tableToCsv(table(), shownRows(), shownColumns(table()));
}

} // namespace td::ui

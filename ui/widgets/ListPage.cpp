#include "ui/widgets/ListPage.h"

#include <QAction>
#include <QListView>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QSplitter>

namespace td::ui {

ListPage::ListPage(const QString &name, const QString &title, QWidget *action)
    : m_listPane(new QFrame),
      m_list(new QListView),
      m_panes(new QStackedWidget),
      m_splitter(new QSplitter)
{
    setObjectName(name + u"Page"_s);
    m_list->setObjectName(name + u"List"_s);
    m_list->setAccessibleName(title);
    m_list->setModel(&m_model);
    m_list->setItemDelegate(new RowDelegate(m_list));
    m_list->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_list->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setMouseTracking(true);

    QWidget *header = wrap(makeRow({makeLabel(title, TextRole::Heading), action}));
    static_cast<QBoxLayout *>(header->layout())->insertStretch(1, 1);
    header->layout()->setContentsMargins(18, space::kSmall, space::kSmall, 0);
    header->setFixedHeight(56);
    m_listPane->setObjectName(u"listPane"_s);
    m_listPane->setMinimumWidth(220);
    m_listPane->setLayout(makeColumn({header, m_list}, 0));
    m_splitter->addWidget(m_listPane);
    m_splitter->addWidget(m_panes);
    m_splitter->setChildrenCollapsible(false);
    m_splitter->setHandleWidth(0); // It can be dragged all the same.
    m_splitter->setStretchFactor(1, 1);
    QVBoxLayout *column = makeColumn({m_splitter}, 0);
    column->setStretch(0, 1);
    setLayout(column);
    setListWidth(250);
    connect(m_splitter, &QSplitter::splitterMoved, this,
            [this](int width) { m_listWidth = width; });

    connect(m_list->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &ListPage::followSelection);
}

void ListPage::setListWidth(int width)
{
    m_listWidth = std::clamp(width, m_listPane->minimumWidth(), 1200);
    m_splitter->setSizes({m_listWidth, std::max(m_splitter->width() - m_listWidth, 1)});
}

void ListPage::addListAction(QAction *action)
{
    action->setShortcutContext(Qt::WidgetShortcut);
    m_list->addAction(action);
    m_list->setContextMenuPolicy(Qt::ActionsContextMenu);
}

void ListPage::addBanner(QWidget *banner)
{
    static_cast<QBoxLayout *>(layout())->insertWidget(0, banner);
}

void ListPage::addListTools(QWidget *above, QWidget *below)
{
    auto *column = static_cast<QBoxLayout *>(m_listPane->layout());
    column->insertWidget(1, above);
    column->addWidget(below);
    setListWidth(280);
    m_list->setSelectionMode(QAbstractItemView::ExtendedSelection);
}

void ListPage::followSelection()
{
    if (m_updating)
        return;
    QModelIndexList indexes = m_list->selectionModel()->selectedRows();
    std::ranges::sort(indexes, {}, &QModelIndex::row);
    if (indexes.size() <= 1) {
        choose(indexes.isEmpty() ? m_currentKey : m_model.rows().at(indexes.first().row()).key);
        return;
    }
    m_chosenKeys.clear();
    for (const QModelIndex &index : std::as_const(indexes))
        m_chosenKeys.append(m_model.rows().at(index.row()).key);
    m_currentKey = m_chosenKeys.first();
    showRow(m_currentKey);
}

void ListPage::choose(const QString &key)
{
    m_chosenKeys = QStringList{key};
    m_currentKey = key;
    highlight();
    m_owesPane = false;
    showRow(key);
}

void ListPage::showRowWhenVisible()
{
    m_owesPane = !isVisible();
    if (!m_owesPane)
        showRow(m_currentKey);
}

void ListPage::showEvent(QShowEvent * /*event*/)
{
    if (std::exchange(m_owesPane, false))
        showRow(m_currentKey);
}

void ListPage::setRows(const QList<ListRow> &rows)
{
    const bool wasEmpty = m_model.rowCount() == 0;
    {
        const QScopedValueRollback updating(m_updating, true);
        const int scrolled = m_list->verticalScrollBar()->value();
        if (m_model.setRows(rows)) {
            highlight();
            m_list->verticalScrollBar()->setValue(scrolled);
        }
    }
    m_listPane->setHidden(rows.size() < m_fewestRows && !m_isNarrowed);
    const bool hasLostOne = m_chosenKeys.removeIf([this](const QString &key) {
        return !key.isEmpty() && !m_model.indexOf(key).isValid();
    }) > 0;
    if (m_chosenKeys.isEmpty() || (m_currentKey.isEmpty() && wasEmpty)) {
        const auto first = std::ranges::find(rows, false, &ListRow::isHeading);
        m_currentKey = m_model.indexOf(m_preferredKey).isValid() ? std::exchange(m_preferredKey, {})
                       : first == rows.end()                     ? QString()
                                                                 : first->key;
        m_chosenKeys = QStringList{m_currentKey};
        highlight();
        showRowWhenVisible();
    } else if (hasLostOne) {
        m_currentKey = m_chosenKeys.first();
        showRowWhenVisible();
    }
}

void ListPage::showPane(QWidget *pane)
{
    if (m_panes->indexOf(pane) < 0)
        m_panes->addWidget(pane);
    m_panes->setCurrentWidget(pane);
}

void ListPage::highlight()
{
    const QScopedValueRollback updating(m_updating, true);
    QItemSelectionModel *selection = m_list->selectionModel();
    selection->setCurrentIndex(m_model.indexOf(m_currentKey), QItemSelectionModel::ClearAndSelect);
    for (const QString &key : std::as_const(m_chosenKeys))
        selection->select(m_model.indexOf(key), QItemSelectionModel::Select);
}

} // namespace td::ui

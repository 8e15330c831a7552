#include "ui/servers/StorageTab.h"

#include "core/base/Units.h"
#include "ui/storage/DeleteDialog.h"
#include "ui/storage/TidyDialogs.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Dialogs.h"

#include <QAction>
#include <QHeaderView>

namespace td::ui {
namespace {

enum class StorageColumn { Name, Kind, Size, Checkpoints, State, Count };
constexpr int kStorageSortRole = Qt::UserRole;
constexpr int kStorageIndexRole = Qt::UserRole + 1;

QColor colorOf(Safety safety)
{
    return safety == Safety::Safe                                    ? theme().good
           : safety == Safety::OnlyThere || safety == Safety::Unsure ? theme().warning
                                                                     : theme().muted;
}

} // namespace

StorageTab::StorageTab(Workspace &workspace, QString server)
    : m_workspace(workspace),
      m_server(std::move(server)),
      m_banner(new Banner(u"storageBanner"_s)),
      m_disk(new ElidedLabel(TextRole::Strong)),
      m_totals(new ElidedLabel(TextRole::Muted)),
      m_selectSafe(makeButton(u"selectSafe"_s, tr("Select what is safe"))),
      m_clear(makeButton(u"clearRunCheckpoints"_s, tr("Clear checkpoints…"))),
      m_remove(makeButton(u"removeStored"_s, tr("Delete…"), Icon::Delete)),
      m_removeAction(new QAction(tr("Delete…"), this))
{
    m_model.setHorizontalHeaderLabels(
        {tr("Name"), tr("Kind"), tr("Size"), tr("Checkpoints"), tr("Can it go?")});
    m_model.setSortRole(kStorageSortRole);
    m_table = makeTable(u"storageTable"_s, &m_model);
    m_table->setAccessibleName(tr("Storage"));
    m_table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_table->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_table->addAction(m_removeAction);
    for (int column = 1; const int width : {100, 90, 110, 280})
        m_table->setColumnWidth(column++, width);
    m_table->sortByColumn(int(StorageColumn::Size), Qt::DescendingOrder);
    m_table->setSortingEnabled(true);
    m_removeAction->setShortcut(QKeySequence::Delete);
    m_removeAction->setShortcutContext(Qt::WidgetShortcut);
    m_disk->setObjectName(u"storageDisk"_s);
    m_totals->setObjectName(u"storageTotals"_s);
    m_clear->setToolTip(
        tr("Keeps the best and the last checkpoint of a run, and deletes the rest."));
    QPushButton *again = makeIconButton(u"refreshStorage"_s, tr("Measure again"), Icon::Reload);
    QVBoxLayout *layout = makeColumn(
        {m_banner, wrap(makeRow({m_disk, nullptr, m_selectSafe, m_clear, m_remove, again})),
         m_table, m_totals});
    layout->setStretch(2, 1);
    setLayout(layout);
    updateActions();

    connect(&m_job, &Job::warned, m_banner, &Banner::showWarning);
    connect(again, &QPushButton::clicked, this, [this] {
        m_banner->clear();
        survey(m_workspace.prompter());
    });
    connect(m_selectSafe, &QPushButton::clicked, this, &StorageTab::selectSafe);
    connect(m_clear, &QPushButton::clicked, this, &StorageTab::clearCheckpoints);
    connect(m_remove, &QPushButton::clicked, this, &StorageTab::removeSelected);
    connect(m_removeAction, &QAction::triggered, this, &StorageTab::removeSelected);
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &StorageTab::updateActions);
}

void StorageTab::showEvent(QShowEvent *event)
{
    if (!event->spontaneous() && !m_job.isRunning())
        survey(nullptr);
}

void StorageTab::survey(Prompter *prompter)
{
    m_model.setRowCount(0);
    m_storage = {};
    m_disk->setText(tr("Measuring…"));
    m_totals->clear();
    updateActions();
    m_job.setPrompter(prompter);
    m_job.follow<Storage>(
        [query = StorageQuery{m_workspace.machine(m_server), m_workspace.settings(),
                              m_workspace.imagesOfRuns()}](const Context &context,
                                                           const auto &publish) {
            return surveyStorage(query, publish, context);
        },
        [this](const Storage &storage) { present(storage); },
        [this](const Result<Storage> &storage) {
            if (storage) {
                present(*storage);
                return;
            }
            m_disk->clear();
            m_banner->showError(storage.error(), [this] {
                m_banner->clear();
                survey(m_workspace.prompter());
            });
        });
}

/// Within a survey, items keep their places and new ones come last, so rows stay selected.
void StorageTab::present(const Storage &storage)
{
    m_storage = storage;
    const int known = m_model.rowCount();
    for (int index = known; index < storage.items.size(); ++index) {
        QList<QStandardItem *> cells;
        while (cells.size() < int(StorageColumn::Count))
            cells.append(new QStandardItem);
        cells.first()->setData(index, kStorageIndexRole);
        m_model.appendRow(cells);
    }
    for (int row = 0; row < m_model.rowCount(); ++row) {
        const StorageItem &item = itemAt(row);
        const auto set = [&](StorageColumn column, const QString &text, const QVariant &order) {
            m_model.item(row, int(column))->setText(text);
            m_model.item(row, int(column))->setData(order, kStorageSortRole);
        };
        set(StorageColumn::Name, item.name, item.name);
        set(StorageColumn::Kind, item.kindTitle(), int(item.kind));
        set(StorageColumn::Size, formatBytes(item.bytes), item.bytes);
        set(StorageColumn::Checkpoints,
            item.checkpointBytes > 0 ? formatBytes(item.checkpointBytes) : QString(),
            item.checkpointBytes);
        set(StorageColumn::State, item.safetyText(), int(item.safety));
        m_model.item(row, int(StorageColumn::State))->setForeground(colorOf(item.safety));
    }
    if (m_model.rowCount() > known)
        m_model.sort(m_table->header()->sortIndicatorSection(),
                     m_table->header()->sortIndicatorOrder());
    showTotals();
    updateActions();
}

void StorageTab::showTotals()
{
    QMap<QString, qint64> byKind;
    qint64 safe = 0;
    for (const StorageItem &item : std::as_const(m_storage.items)) {
        byKind[item.kindTitle()] += item.bytes;
        safe += item.safety == Safety::Safe ? item.bytes : 0;
    }
    QStringList totals;
    for (const auto &[kind, bytes] : byKind.asKeyValueRange())
        totals.append(tr("%1: %2").arg(kind, formatBytes(bytes)));
    m_totals->setText(totals.join(u"  ·  "));
    m_disk->setText(tr("%1 of %2 free, and %3 safe to remove")
                        .arg(formatBytes(m_storage.freeBytes), formatBytes(m_storage.diskBytes),
                             formatBytes(safe)));
}

const StorageItem &StorageTab::itemAt(int row) const
{
    return m_storage.items.at(m_model.item(row)->data(kStorageIndexRole).toInt());
}

QList<StorageItem> StorageTab::selectedItems() const
{
    QList<StorageItem> items;
    for (const QModelIndex &index : m_table->selectionModel()->selectedRows())
        items.append(itemAt(index.row()));
    return items;
}

void StorageTab::selectSafe()
{
    QItemSelection safe;
    for (int row = 0; row < m_model.rowCount(); ++row) {
        if (itemAt(row).safety == Safety::Safe)
            safe.select(m_model.index(row, 0), m_model.index(row, m_model.columnCount() - 1));
    }
    m_table->selectionModel()->select(safe, QItemSelectionModel::ClearAndSelect);
    m_table->setFocus();
}

void StorageTab::removeSelected()
{
    QList<RunRef> runs;
    QList<StorageItem> others;
    for (const StorageItem &item : selectedItems()) {
        if (item.run)
            runs.append({m_workspace.machine(m_server), *item.run});
        else if (item.isRemovable())
            others.append(item);
    }
    if (others.isEmpty())
        deleteSeveralRuns(this, m_workspace, runs, [this] { survey(nullptr); });
    else
        removeOthers(others, runs);
}

void StorageTab::removeOthers(const QList<StorageItem> &items, const QList<RunRef> &thenRuns)
{
    constexpr qsizetype kMostNamed = 12;
    QList<StorageItem> sorted = items;
    std::ranges::stable_partition(
        sorted, [](const StorageItem &item) { return item.safety != Safety::Safe; });
    QStringList lines;
    for (const StorageItem &item : sorted.mid(0, kMostNamed))
        lines.append(
            u"•  %1 (%2). %3"_s.arg(item.name, formatBytes(item.bytes), item.safetyText()));
    if (items.size() > kMostNamed)
        lines.append(tr("and %1 more").arg(items.size() - kMostNamed));
    const QDialog *dialog = ask(
        this, {u"removeStoredDialog"_s,
               tr("Delete these on %1?").arg(Workspace::serverTitle(m_server)), lines.join(u'\n'),
               sorted.first().safety == Safety::Safe ? tr("Delete") : tr("Delete anyway"),
               ButtonKind::Danger});
    connect(dialog, &QDialog::accepted, this, [this, items, thenRuns] {
        m_workspace.activities().start(
            {tr("Free space on %1").arg(Workspace::serverTitle(m_server))},
            [machine = m_workspace.machine(m_server), items](const Context &context) -> Result<> {
                for (const StorageItem &item : items)
                    TD_CHECK(removeStorageItem(*machine, item, context));
                return {};
            },
            this, [this](const Result<> &outcome) { finish(outcome); });
        deleteSeveralRuns(this, m_workspace, thenRuns, [this] { survey(nullptr); });
    });
}

void StorageTab::clearCheckpoints()
{
    if (const std::optional<Run> run = selectedItems().value(0).run) {
        confirmClearingCheckpoints(this, m_workspace, {m_workspace.machine(m_server), *run},
                                   [this](const Result<> &outcome) { finish(outcome); });
    }
}

void StorageTab::finish(const Result<> &outcome)
{
    if (outcome)
        m_banner->clear();
    else
        m_banner->showError(outcome.error());
    survey(nullptr);
}

void StorageTab::updateActions()
{
    const QList<StorageItem> items = selectedItems();
    const bool canRemove = std::ranges::any_of(items, &StorageItem::isRemovable);
    m_remove->setEnabled(canRemove);
    m_removeAction->setEnabled(canRemove);
    m_clear->setEnabled(items.size() == 1 && items.first().checkpointBytes > 0);
    m_selectSafe->setEnabled(
        std::ranges::count(m_storage.items, Safety::Safe, &StorageItem::safety) > 0);
}

} // namespace td::ui

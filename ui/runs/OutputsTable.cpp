#include "ui/runs/OutputsTable.h"

#include "ui/runs/FilePreview.h"
#include "ui/widgets/Parts.h"

#include <QAction>

namespace td::ui {

OutputRows OutputRows::of(const OutputListing &listing)
{
    OutputRows rows{
        .outputs = listing.outputs, .server = listing.server, .problem = listing.problem};
    rows.all.reserve(listing.outputs.size());
    for (const Output &output : listing.outputs) {
        rows.all.append(output.entry);
        if (output.isCheckpoint)
            rows.checkpoints.append(output.entry);
        if (const FilesModel::State state{output.home, output.flaw}; state != FilesModel::State())
            rows.states.insert(output.entry.path, state);
    }
    return rows;
}

OutputsTable::OutputsTable() : QSplitter(Qt::Vertical), m_model(tr("Evaluation"))
{
    m_sorted.setSourceModel(&m_model);
    m_sorted.setSortRole(FilesModel::kSortRole);
    m_table = makeTable(u"filesTable"_s, &m_sorted);
    m_table->setAccessibleName(tr("Files"));
    m_table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_table->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_table->setColumnWidth(FilesModel::Size, 90);
    m_table->setColumnWidth(FilesModel::Modified, 160);
    m_table->setColumnWidth(FilesModel::Remark, 240);
    m_table->setColumnWidth(FilesModel::Here, 140);
    m_table->hideColumn(FilesModel::Remark);
    m_table->sortByColumn(-1, Qt::AscendingOrder);
    m_table->setSortingEnabled(true);
    setChildrenCollapsible(false);
    addWidget(m_table);
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        updatePreview();
        emit selectionChanged();
    });
}

OutputsTable::~OutputsTable()
{
    delete m_table; // Before its models, which would otherwise report a change of selection.
}

void OutputsTable::setRows(const OutputRows &rows, std::shared_ptr<ResultSource> source)
{
    m_rows = rows;
    m_source = std::move(source);
    m_model.setStates(rows.states);
    showOnlyCheckpoints(m_isNarrowed);
}

void OutputsTable::showOnlyCheckpoints(bool isNarrowed)
{
    m_isNarrowed = isNarrowed;
    m_model.setListing(isNarrowed ? m_rows.checkpoints : m_rows.all);
    updatePreview();
}

void OutputsTable::setNotes(const FilesModel::Notes &notes)
{
    m_model.setNotes(notes);
    m_table->setColumnHidden(FilesModel::Remark, notes.isEmpty());
}

void OutputsTable::addTableAction(QAction *action)
{
    action->setShortcutContext(Qt::WidgetShortcut);
    m_table->addAction(action);
}

qsizetype OutputsTable::selectedCount() const
{
    qsizetype count = 0;
    for (const QItemSelectionRange &range : m_table->selectionModel()->selection())
        count += range.left() == 0 ? range.height() : 0;
    return count;
}

QSet<QByteArray> OutputsTable::selectedPaths() const
{
    QSet<QByteArray> paths;
    for (const QItemSelectionRange &range : m_table->selectionModel()->selection()) {
        for (int row = range.top(); range.isValid() && row <= range.bottom(); ++row)
            paths.insert(shown().at(m_sorted.mapToSource(m_sorted.index(row, 0)).row()).path);
    }
    return paths;
}

QList<Output> OutputsTable::selectedOutputs() const
{
    const QSet<QByteArray> paths = selectedPaths();
    QList<Output> selected;
    for (const Output &output : m_rows.outputs) {
        if (paths.contains(output.entry.path) && !paths.contains(output.partOf)) {
            selected.append(output);
            selected.last().partOf.clear();
        }
    }
    return selected;
}

void OutputsTable::updatePreview()
{
    const QByteArray path = selectedCount() == 1 ? selectedPaths().values().value(0) : QByteArray();
    if (!m_preview && !path.isEmpty()) {
        addWidget(m_preview = new FilePreview);
        setSizes({1000, 1000});
    }
    if (m_preview)
        m_preview->showFile(m_source, findEntry(listed(), path));
}

} // namespace td::ui

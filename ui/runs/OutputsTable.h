#pragma once

#include "core/results/Outputs.h"
#include "ui/widgets/FilesModel.h"

#include <QSortFilterProxyModel>
#include <QSplitter>

class QTreeView;

namespace td::ui {

class FilePreview;

/// What a table of outputs needs, worked out away from the GUI thread.
struct OutputRows
{
    QList<Output> outputs; ///< Sorted by path, like the next three.
    Listing all = {};
    Listing checkpoints = {};
    Listing server = {}; ///< As it was listed, with each file's own size and time.
    FilesModel::States states = {};
    std::optional<Error> problem = {};

    static OutputRows of(const OutputListing &listing);
};

/// A run's results, with a preview of the selected file below them.
class OutputsTable : public QSplitter
{
    Q_OBJECT

public:
    OutputsTable();
    ~OutputsTable() override;
    Q_DISABLE_COPY_MOVE(OutputsTable)

    void setRows(const OutputRows &rows, std::shared_ptr<ResultSource> source);
    void showOnlyCheckpoints(bool isNarrowed);
    void setNotes(const FilesModel::Notes &notes);
    /// Puts it into the table's menu. Its shortcut works while the table has the focus.
    void addTableAction(QAction *action);

    [[nodiscard]] const Listing &listed() const { return m_rows.server; }
    [[nodiscard]] const Listing &shown() const { return m_model.files(); }
    [[nodiscard]] QSet<QByteArray> selectedPaths() const;
    /// Less the parts of a checkpoint that is selected too.
    [[nodiscard]] QList<Output> selectedOutputs() const;
    [[nodiscard]] qsizetype selectedCount() const;

signals:
    void selectionChanged();

private:
    void updatePreview();

    OutputRows m_rows;
    bool m_isNarrowed = false;
    std::shared_ptr<ResultSource> m_source;
    FilesModel m_model;
    QSortFilterProxyModel m_sorted;
    QTreeView *m_table;
    FilePreview *m_preview = nullptr; ///< Made when a file is first selected.
};

} // namespace td::ui

#pragma once

#include "core/results/Outputs.h"
#include "core/sync/Listing.h"

#include <QAbstractTableModel>
#include <QIcon>

namespace td::ui {

/// The files of a folder on a server, by their paths within it.
class FilesModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    enum Column { Name, Size, Modified, Remark, Here };
    static constexpr int kSortRole = Qt::UserRole;

    struct Note
    {
        QString text;
        QString detail;
        bool operator==(const Note &) const = default;
    };
    using Notes = QHash<QByteArray, Note>; ///< By path.

    struct State
    {
        Home home = Home::No;
        Flaw flaw = Flaw::None;
        bool operator==(const State &) const = default;
    };
    using States = QHash<QByteArray, State>; ///< By path.

    /// With a title, there are columns for notes and for what this computer has, and a folder's
    /// size is taken to be that of its files.
    explicit FilesModel(QString notesTitle = {});

    void setNotes(const Notes &notes);
    void setStates(const States &states);

    /// Rows that stay keep their identity, and so their selection.
    void setListing(const Listing &listing);
    [[nodiscard]] const QList<FileEntry> &files() const { return m_files; }

    [[nodiscard]] int rowCount(const QModelIndex &parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex &parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex &index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation,
                                      int role) const override;

private:
    Listing m_files;
    QString m_notesTitle;
    Notes m_notes;
    States m_states;
    std::array<QIcon, 3> m_icons; ///< By FileEntry::Type.
};

} // namespace td::ui

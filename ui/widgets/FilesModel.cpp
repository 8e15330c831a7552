#include "ui/widgets/FilesModel.h"

#include "core/base/Units.h"
#include "ui/theme/Icons.h"
#include "ui/theme/Theme.h"
#include "ui/widgets/Parts.h"

#include <QDateTime>
#include <QLocale>

namespace td::ui {

FilesModel::FilesModel(QString notesTitle)
    : m_notesTitle(std::move(notesTitle)),
      m_icons{icon(Icon::File, theme().muted), icon(Icon::ClosedFolder, theme().accent),
              icon(Icon::Link, theme().muted)}
{}

void FilesModel::setNotes(const Notes &notes)
{
    if (std::exchange(m_notes, notes) != notes && rowCount() > 0)
        emit dataChanged(index(0, Remark), index(rowCount() - 1, Remark));
}

void FilesModel::setStates(const States &states)
{
    if (std::exchange(m_states, states) != states && rowCount() > 0)
        emit dataChanged(index(0, Name), index(rowCount() - 1, Here));
}

void FilesModel::setListing(const Listing &listing)
{
    // Both lists are sorted, so one pass finds the stretches that went and those that came.
    const auto countBefore = [](const QList<FileEntry> &list, int from, const FileEntry *limit) {
        const auto end =
            limit ? std::ranges::lower_bound(list, limit->path, {}, &FileEntry::path) : list.end();
        return int(end - list.begin()) - from;
    };
    for (int row = 0; row < m_files.size() || row < listing.size();) {
        const FileEntry *have = row < m_files.size() ? &m_files.at(row) : nullptr;
        const FileEntry *want = row < listing.size() ? &listing.at(row) : nullptr;
        if (const int gone = countBefore(m_files, row, want); gone > 0) {
            beginRemoveRows({}, row, row + gone - 1);
            m_files.remove(row, gone);
            endRemoveRows();
        } else if (const int added = countBefore(listing, row, have); added > 0) {
            beginInsertRows({}, row, row + added - 1);
            m_files.insert(row, added, {});
            std::ranges::copy_n(listing.cbegin() + row, added, m_files.begin() + row);
            endInsertRows();
            row += added;
        } else {
            if (*have != *want) {
                m_files[row] = *want;
                emit dataChanged(index(row, Size), index(row, Modified));
            }
            ++row;
        }
    }
}

int FilesModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(m_files.size());
}

int FilesModel::columnCount(const QModelIndex &parent) const
{
    if (parent.isValid())
        return 0;
    return m_notesTitle.isEmpty() ? Remark : Here + 1;
}

QVariant FilesModel::data(const QModelIndex &index, int role) const
{
    using Type = FileEntry::Type;
    if (!index.isValid())
        return {};
    const FileEntry &file = m_files.at(index.row());
    if (role == Qt::DecorationRole && index.column() == Name)
        return m_icons.at(size_t(file.type));
    if (role == Qt::ToolTipRole && index.column() == Remark && m_notes.contains(file.path))
        return u"<pre>%1</pre>"_s.arg(m_notes[file.path].detail.toHtmlEscaped());
    const auto [home, flaw] = m_states.value(file.path);
    if (flaw != Flaw::None && index.column() == Name) {
        if (role == Qt::ForegroundRole)
            return theme().warning;
        if (role == Qt::ToolTipRole)
            return plainToolTip(flawError(flaw, file.displayPath()).toText());
        if (role == Qt::DisplayRole)
            return u"%1  (%2)"_s.arg(file.displayPath().replace(u'\n', u'↵'), flawTitle(flaw));
    }
    if (role == Qt::ForegroundRole && index.column() == Here)
        return std::array{theme().muted, theme().warning, theme().good}.at(size_t(home));
    if (role != Qt::DisplayRole && role != kSortRole)
        return {};
    if (index.column() == Here)
        return QStringList{tr("No"), tr("An older copy"), tr("Yes")}.at(qsizetype(home));
    if (index.column() == Remark)
        return m_notes.value(file.path).text;
    if (index.column() == Name && role == kSortRole)
        return (file.type == Type::Folder ? u'0' : u'1') + file.displayPath().toLower();
    if (index.column() == Name)
        return file.displayPath().replace(u'\n', u'↵');
    if (role == kSortRole)
        return index.column() == Size ? file.size : file.modifiedNs;
    if (index.column() == Size &&
        (file.type == Type::File || (file.type == Type::Folder && !m_notesTitle.isEmpty())))
        return formatBytes(file.size);
    if (index.column() == Size)
        return file.type == Type::Link ? tr("Link") : tr("Folder");
    return QDateTime::fromMSecsSinceEpoch(file.modifiedNs / 1'000'000)
        .toString(u"yyyy-MM-dd HH:mm:ss");
}

QVariant FilesModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    return QStringList{tr("Name"), tr("Size"), tr("Modified"), m_notesTitle, tr("On this computer")}
        .value(section);
}

} // namespace td::ui

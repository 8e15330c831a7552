#include "ui/runs/FilesModel.h"

#include "core/base/Units.h"

#include <QDateTime>
#include <QLocale>

namespace td::ui {

void FilesModel::setListing(QList<FileEntry> listing)
{
    listing.removeIf([](const FileEntry &entry) { return entry.type == FileEntry::Type::Folder; });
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
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant FilesModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid() || (role != Qt::DisplayRole && role != kSortRole))
        return {};
    const FileEntry &file = m_files.at(index.row());
    if (index.column() == Name)
        return file.displayPath();
    if (role == kSortRole)
        return index.column() == Size ? file.size : file.modifiedNs;
    if (index.column() == Size)
        return file.type == FileEntry::Type::Link ? tr("Link") : formatBytes(file.size);
    return QDateTime::fromMSecsSinceEpoch(file.modifiedNs / 1'000'000)
        .toString(u"yyyy-MM-dd HH:mm:ss");
}

QVariant FilesModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    return QStringList{tr("File"), tr("Size"), tr("Modified")}.value(section);
}

} // namespace td::ui

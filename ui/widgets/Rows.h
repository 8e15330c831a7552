#pragma once

#include "ui/widgets/Pill.h"

#include <QAbstractListModel>
#include <QStyledItemDelegate>

namespace td::ui {

struct ListRow
{
    QString key; ///< Keeps the selection in place when the rows change.
    QString title;
    QString subtitle;
    Badge badge = {};
    QString figures = {}; ///< This and the note each get a line, unless they are empty.
    QString note = {};
    QList<QPointF> curve = {};
    /// It is one line above the rows that belong to it, and is never chosen by itself.
    bool isHeading = false;
    bool isIndented = false;
    bool operator==(const ListRow &) const = default;
};

class RowModel : public QAbstractListModel
{
public:
    /// Gives whether rows have come, gone, moved or changed their height, which ends any selection.
    bool setRows(const QList<ListRow> &rows);
    [[nodiscard]] const QList<ListRow> &rows() const { return m_rows; }
    [[nodiscard]] QModelIndex indexOf(const QString &key) const;

    [[nodiscard]] int rowCount(const QModelIndex &parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex &index, int role) const override;

private:
    QList<ListRow> m_rows;
};

/// Paints the rows of a RowModel.
class RowDelegate final : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem &option,
                                 const QModelIndex &index) const override;
    void paint(QPainter *painter, const QStyleOptionViewItem &option,
               const QModelIndex &index) const override;
};

} // namespace td::ui

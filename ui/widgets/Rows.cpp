#include "ui/widgets/Rows.h"

#include "core/base/Tr.h"
#include "ui/widgets/Plot.h"

#include <QPainter>

namespace td::ui {
namespace {

const ListRow &rowAt(const QModelIndex &index)
{
    return static_cast<const RowModel *>(index.model())->rows().at(index.row());
}

int lineCount(const ListRow &row)
{
    return (row.isHeading ? 1 : 2) + (row.figures.isEmpty() ? 0 : 1) + (row.note.isEmpty() ? 0 : 1);
}

} // namespace

bool RowModel::setRows(const QList<ListRow> &rows)
{
    const auto isSamePlace = [](const ListRow &one, const ListRow &other) {
        return one.key == other.key && lineCount(one) == lineCount(other);
    };
    if (std::ranges::equal(rows, m_rows, isSamePlace)) {
        if (std::exchange(m_rows, rows) != rows)
            emit dataChanged(index(0), index(rowCount() - 1));
        return false;
    }
    beginResetModel();
    m_rows = rows;
    endResetModel();
    return true;
}

QModelIndex RowModel::indexOf(const QString &key) const
{
    const auto found = std::ranges::find(m_rows, key, &ListRow::key);
    return found == m_rows.end() ? QModelIndex() : index(int(found - m_rows.begin()));
}

int RowModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(m_rows.size());
}

QVariant RowModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    const ListRow &row = m_rows.at(index.row());
    if (role == Qt::AccessibleDescriptionRole)
        return QStringList{row.subtitle, row.badge.text, row.figures, row.note}
            .join(u' ')
            .trimmed();
    if (role == Qt::ToolTipRole && lineCount(row) > 2)
        return u"<p>%1</p><p>%2</p>"_s.arg(row.figures.toHtmlEscaped(), row.note.toHtmlEscaped());
    return role == Qt::DisplayRole ? row.title : QVariant();
}

QSize RowDelegate::sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    return {0, lineCount(rowAt(index)) * (option.fontMetrics.height() + 3) + 2 * space::kSmall + 4};
}

void RowDelegate::paint(QPainter *painter, const QStyleOptionViewItem &option,
                        const QModelIndex &index) const
{
    const ListRow &row = rowAt(index);
    const QRect ground =
        option.rect.adjusted(row.isIndented ? space::kPage : space::kSmall, 1, -space::kSmall, -1);
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    if (option.state & (QStyle::State_Selected | QStyle::State_MouseOver)) {
        const bool hasKeyboard = option.state & QStyle::State_HasFocus &&
                                 option.state & QStyle::State_KeyboardFocusChange;
        painter->setPen(hasKeyboard ? QPen(theme().accent) : Qt::NoPen);
        painter->setBrush(option.state & QStyle::State_Selected ? theme().selection
                                                                : theme().hover);
        painter->drawRoundedRect(ground, 6, 6);
    }

    QRect line = ground.adjusted(10, space::kSmall, -space::kSmall, 0);
    line.setHeight(option.fontMetrics.height() + 3);
    const int badgeWidth = row.badge.size(option.font).width();
    row.badge.paint(*painter, {line.right() - badgeWidth, line.top()}, option.font);
    const auto drawLine = [&](const QString &text, const QFont &font, const QColor &color,
                              int spared, Qt::TextElideMode mode) {
        if (text.isEmpty())
            return;
        painter->setFont(font);
        painter->setPen(color);
        painter->drawText(line, Qt::AlignVCenter | Qt::TextSingleLine,
                          QFontMetrics(font).elidedText(text, mode, line.width() - spared));
        line.translate(0, line.height());
    };
    QFont strong = option.font;
    strong.setWeight(QFont::DemiBold);
    QFont small = option.font;
    small.setPointSizeF(small.pointSizeF() - 1);
    if (row.isHeading) {
        painter->setFont(small);
        painter->setPen(theme().accentText);
        painter->drawText(line, Qt::AlignVCenter | Qt::AlignRight, row.subtitle);
        drawLine(row.title, strong, theme().muted,
                 QFontMetrics(small).horizontalAdvance(row.subtitle) + space::kSmall,
                 Qt::ElideMiddle);
        painter->restore();
        return;
    }
    drawLine(row.title, strong, theme().text, badgeWidth + space::kTiny, Qt::ElideMiddle);
    line.translate(0, 2);

    const int curveWidth = row.curve.size() > 1 ? 44 : 0;
    if (curveWidth > 0) {
        painter->setPen(QPen(theme().accentText, 1.3));
        const QRectF canvas(line.right() - curveWidth, line.top() + 5, curveWidth,
                            2 * line.height() - 11);
        paintCurve(*painter, row.curve, rangeOf({{{}, row.curve}}), canvas);
    }
    const int spared = curveWidth > 0 ? curveWidth + space::kSmall : 0;
    drawLine(row.subtitle, small, theme().muted, spared, Qt::ElideMiddle);
    drawLine(row.figures, small, theme().text, spared, Qt::ElideRight);
    small.setItalic(true);
    drawLine(row.note, small, theme().muted, 0, Qt::ElideRight);
    painter->restore();
}

} // namespace td::ui

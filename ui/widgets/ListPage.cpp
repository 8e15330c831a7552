#include "ui/widgets/ListPage.h"

#include <QListView>
#include <QPainter>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>

namespace td::ui {
namespace {

enum Role { KeyRole = Qt::UserRole, SubtitleRole, BadgeTextRole, BadgeToneRole };

class RowDelegate final : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem &option,
                                 const QModelIndex &) const override
    {
        return {0, 2 * option.fontMetrics.height() + space::kPage + 2};
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option,
               const QModelIndex &index) const override
    {
        const QRect ground = option.rect.adjusted(space::kSmall, 1, -space::kSmall, -1);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        if (option.state & (QStyle::State_Selected | QStyle::State_MouseOver)) {
            painter->setPen(Qt::NoPen);
            painter->setBrush(option.state & QStyle::State_Selected ? theme().selection
                                                                    : theme().hover);
            painter->drawRoundedRect(ground, 6, 6);
        }

        const QRect area = ground.adjusted(10, space::kSmall, -space::kSmall, -space::kSmall);
        const Badge badge{index.data(BadgeTextRole).toString(),
                          Tone(index.data(BadgeToneRole).toInt())};
        const int badgeWidth = badge.size(option.font).width();
        badge.paint(*painter, {area.right() - badgeWidth, area.top()}, option.font);

        const int half = area.height() / 2;
        const auto drawLine = [&](const QRect &rect, int role, const QFont &font,
                                  const QColor &color) {
            painter->setFont(font);
            painter->setPen(color);
            painter->drawText(rect, Qt::AlignVCenter | Qt::TextSingleLine,
                              QFontMetrics(font).elidedText(index.data(role).toString(),
                                                            Qt::ElideMiddle, rect.width()));
        };
        QFont strong = option.font;
        strong.setWeight(QFont::DemiBold);
        QFont small = option.font;
        small.setPointSizeF(small.pointSizeF() - 1);
        drawLine(area.adjusted(0, 0, -badgeWidth - space::kTiny, -half), Qt::DisplayRole, strong,
                 theme().text);
        drawLine(area.adjusted(0, half + 2, 0, 0), SubtitleRole, small, theme().muted);
        painter->restore();
    }
};

} // namespace

ListPage::ListPage(const QString &name, const QString &title, QWidget *action)
    : m_listPane(new QFrame), m_list(new QListView), m_panes(new QStackedWidget)
{
    setObjectName(name + u"Page"_s);
    m_list->setObjectName(name + u"List"_s);
    m_list->setAccessibleName(title);
    m_list->setModel(&m_model);
    m_list->setItemDelegate(new RowDelegate(m_list));
    m_list->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_list->setUniformItemSizes(true);
    m_list->setMouseTracking(true);

    QWidget *header = wrap(makeRow({makeLabel(title, TextRole::Heading), action}));
    static_cast<QBoxLayout *>(header->layout())->insertStretch(1, 1);
    header->layout()->setContentsMargins(18, space::kSmall, space::kSmall, 0);
    header->setFixedHeight(56);
    m_listPane->setObjectName(u"listPane"_s);
    m_listPane->setFixedWidth(250);
    m_listPane->setLayout(makeColumn({header, m_list}, 0));
    setLayout(makeRow({m_listPane, m_panes}, 0));

    connect(m_list->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection &selected) {
                if (!m_updating)
                    choose(selected.isEmpty()
                               ? m_currentKey
                               : selected.indexes().first().data(KeyRole).toString());
            });
}

void ListPage::choose(const QString &key)
{
    m_currentKey = key;
    highlight();
    showRow(key);
}

void ListPage::setRows(const QList<ListRow> &rows)
{
    const bool wasEmpty = m_model.rowCount() == 0;
    {
        const QScopedValueRollback updating(m_updating, true);
        m_model.setColumnCount(1);
        m_model.setRowCount(int(rows.size()));
        for (int row = 0; row < rows.size(); ++row) {
            const auto &[key, title, subtitle, badge] = rows[row];
            m_model.setItemData(m_model.index(row, 0),
                                {{KeyRole, key},
                                 {Qt::DisplayRole, title},
                                 {SubtitleRole, subtitle},
                                 {Qt::AccessibleDescriptionRole, subtitle + u' ' + badge.text},
                                 {BadgeTextRole, badge.text},
                                 {BadgeToneRole, int(badge.tone)}});
        }
    }
    m_listPane->setHidden(rows.isEmpty());
    if (indexOf(m_currentKey).isValid() || (m_currentKey.isEmpty() && !wasEmpty))
        highlight();
    else
        choose(rows.value(0).key);
}

void ListPage::showPane(QWidget *pane)
{
    if (m_panes->indexOf(pane) < 0)
        m_panes->addWidget(pane);
    m_panes->setCurrentWidget(pane);
}

QModelIndex ListPage::indexOf(const QString &key) const
{
    return m_model.match(m_model.index(0, 0), KeyRole, key, 1, Qt::MatchExactly).value(0);
}

void ListPage::highlight()
{
    const QScopedValueRollback updating(m_updating, true);
    m_list->selectionModel()->setCurrentIndex(indexOf(m_currentKey),
                                              QItemSelectionModel::ClearAndSelect);
}

} // namespace td::ui

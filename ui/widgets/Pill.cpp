#include "ui/widgets/Pill.h"

#include <QPainter>

namespace td::ui {
namespace {

QFont badgeFont(QFont font)
{
    font.setPointSizeF(font.pointSizeF() - 1.5);
    font.setWeight(QFont::DemiBold);
    return font;
}

} // namespace

QSize Badge::size(const QFont &base) const
{
    const QFontMetrics metrics(badgeFont(base));
    return text.isEmpty() ? QSize(0, 0)
                          : QSize(metrics.horizontalAdvance(text) + 2 * space::kSmall,
                                  metrics.height() + space::kTiny + 2);
}

void Badge::paint(QPainter &painter, const QPoint &topLeft, const QFont &base) const
{
    const QRectF rect(topLeft, size(base));
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().wash(tone));
    painter.drawRoundedRect(rect, rect.height() / 2, rect.height() / 2);
    painter.setPen(theme().color(tone));
    painter.setFont(badgeFont(base));
    painter.drawText(rect, Qt::AlignCenter, text);
    painter.restore();
}

void Pill::setBadge(const Badge &badge)
{
    m_badge = badge;
    setAccessibleName(badge.text);
    setFixedSize(badge.size(font()));
    update();
}

void Pill::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    m_badge.paint(painter, {}, font());
}

} // namespace td::ui

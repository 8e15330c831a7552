#include "ui/terminal/Renderer.h"

#include "ui/theme/Theme.h"

#include <QPainter>
#include <QtMath>

namespace td::ui::terminal {
namespace {

constexpr int kMargin = space::kSmall;
constexpr int kThinCursor = 2;

/// Neighbouring cells that one call can draw.
struct Run
{
    QRect rect;
    QString text;
    const Cell *first;
    Colors colors;
};

} // namespace

Renderer::Renderer(const QFont &font)
{
    const QFontMetricsF metrics(font);
    m_cell =
        QSize(qRound(metrics.horizontalAdvance(u'M')), qCeil(metrics.height())).expandedTo({1, 1});
    m_baseline = qRound(metrics.ascent());
    for (size_t index = 0; index < m_fonts.size(); ++index) {
        QFont &variant = m_fonts[index] = font;
        variant.setBold(index % 2 == 1);
        variant.setItalic(index >= 2);
        variant.setKerning(false);
        variant.setStyleStrategy(QFont::PreferNoShaping);
        variant.setLetterSpacing(QFont::AbsoluteSpacing,
                                 m_cell.width() - QFontMetricsF(variant).horizontalAdvance(u'M'));
    }
}

QSize Renderer::gridFor(QSize pixels) const
{
    return {(pixels.width() - 2 * kMargin) / m_cell.width(),
            (pixels.height() - 2 * kMargin) / m_cell.height()};
}

QSize Renderer::pixelsFor(QSize grid) const
{
    return {grid.width() * m_cell.width() + 2 * kMargin,
            grid.height() * m_cell.height() + 2 * kMargin};
}

QRect Renderer::rectOf(QPoint cell, int columns) const
{
    return {kMargin + cell.x() * m_cell.width(), kMargin + cell.y() * m_cell.height(),
            columns * m_cell.width(), m_cell.height()};
}

QPoint Renderer::cellAt(QPoint pixel, QSize grid) const
{
    return {std::clamp((pixel.x() - kMargin) / m_cell.width(), 0, grid.width() - 1),
            std::clamp((pixel.y() - kMargin) / m_cell.height(), 0, grid.height() - 1)};
}

void Renderer::drawLine(QPainter &painter, const Screen &screen, qint64 number, int row,
                        Span selection) const
{
    const QList<Cell> &cells = screen.line(number).cells;
    const int columns = screen.size().width();
    const Cell blank;
    const auto cellIn = [&](int column) -> const Cell & {
        return column < cells.size() ? cells.at(column) : blank;
    };

    QList<Run> runs;
    for (int column = 0; column < columns;) {
        const int start = column;
        const Cell &first = cellIn(start);
        const bool selected = selection.contains({number, start});
        QString text;
        first.appendTo(text);
        column += std::max<int>(first.width, 1);
        // Other characters may come from fonts of any width, so each is placed by itself.
        while (first.isAscii() && column < columns && cellIn(column).isAscii() &&
               cellIn(column).pen == first.pen && selection.contains({number, column}) == selected)
            cellIn(column++).appendTo(text);
        runs.append(
            {rectOf({start, row}, column - start), text, &first, colorsOf(first.pen, selected)});
    }
    // Grounds come first, or they would cut off glyphs that lean over.
    for (const Run &run : std::as_const(runs)) {
        if (run.colors.ground != theme().surface)
            painter.fillRect(run.rect, run.colors.ground);
    }
    for (const Run &run : std::as_const(runs))
        drawText(painter, run.rect, run.text, *run.first, run.colors.text);
}

void Renderer::drawCursor(QPainter &painter, QPoint position, const Cell &cell, CursorShape shape,
                          bool focused) const
{
    if (shape == CursorShape::Hidden)
        return;
    const QRect rect = rectOf(position, std::max<int>(cell.width, 1));
    const QColor color = theme().accentText;
    if (!focused) {
        painter.setPen(color);
        painter.drawRect(rect.adjusted(0, 0, -1, -1));
    } else if (shape == CursorShape::Underline) {
        painter.fillRect(rect.adjusted(0, rect.height() - kThinCursor, 0, 0), color);
    } else if (shape == CursorShape::Bar) {
        painter.fillRect(rect.adjusted(0, 0, kThinCursor - rect.width(), 0), color);
    } else {
        QString text;
        cell.appendTo(text);
        painter.fillRect(rect, color);
        drawText(painter, rect, text, cell, theme().surface);
    }
}

void Renderer::drawPreedit(QPainter &painter, QPoint position, const QString &text,
                           int columns) const
{
    QRect rect = rectOf(position);
    rect.setWidth(QFontMetrics(m_fonts[0]).horizontalAdvance(text));
    rect.moveRight(std::min(rect.right(), rectOf({columns - 1, 0}).right()));
    painter.fillRect(rect, theme().selection);
    Cell look;
    look.pen.underline = true;
    drawText(painter, rect, text, look, theme().text);
}

void Renderer::drawText(QPainter &painter, QRect rect, const QString &text, const Cell &first,
                        QColor color) const
{
    const Pen &pen = first.pen;
    QFont font = m_fonts[(pen.bold ? 1 : 0) + (pen.italic ? 2 : 0)];
    QPointF origin(rect.left(), rect.top() + m_baseline);
    if (first.marks[0] != 0)
        font.setStyleStrategy(QFont::PreferDefault);
    if (first.width == 2)
        origin.rx() += qFloor((rect.width() - QFontMetricsF(font).horizontalAdvance(text)) / 2);
    painter.setFont(font);
    painter.setPen(color);
    if (!QStringView(text).trimmed().isEmpty())
        painter.drawText(origin, text);
    if (pen.underline)
        painter.fillRect(rect.left(), rect.top() + m_baseline + 1, rect.width(), 1, color);
    if (pen.strike)
        painter.fillRect(rect.left(), rect.center().y() + 1, rect.width(), 1, color);
}

} // namespace td::ui::terminal

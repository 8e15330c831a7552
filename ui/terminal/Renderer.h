#pragma once

#include "ui/terminal/Colors.h"
#include "ui/terminal/Vterm.h"

#include <QFont>

class QPainter;

namespace td::ui::terminal {

/// Lays cells out on a grid of whole pixels and draws them. Rows count from the top of the view.
class Renderer
{
public:
    explicit Renderer(const QFont &font);

    [[nodiscard]] QSize gridFor(QSize pixels) const;
    [[nodiscard]] QSize pixelsFor(QSize grid) const;
    [[nodiscard]] QRect rectOf(QPoint cell, int columns = 1) const;
    [[nodiscard]] QPoint cellAt(QPoint pixel, QSize grid) const;

    void drawLine(QPainter &painter, const Screen &screen, qint64 number, int row,
                  Span selection) const;
    void drawCursor(QPainter &painter, QPoint position, const Cell &cell, CursorShape shape,
                    bool focused) const;
    void drawPreedit(QPainter &painter, QPoint position, const QString &text, int columns) const;

private:
    void drawText(QPainter &painter, QRect rect, const QString &text, const Cell &first,
                  QColor color) const;

    std::array<QFont, 4> m_fonts; ///< Plain, bold, italic, both.
    QSize m_cell;
    int m_baseline = 0;
};

} // namespace td::ui::terminal

#pragma once

#include "ui/terminal/Cell.h"

#include <QRect>

#include <deque>

namespace td::ui::terminal {

/// The cells of the main screen, its scrollback and the alternate screen. Positions out of range
/// are clipped. It stands in for libvterm's own screen, which trusts the positions it is given.
class Screen
{
public:
    static constexpr int kMaxHistory = 10000;

    explicit Screen(QSize size);

    [[nodiscard]] QSize size() const { return m_size; }
    [[nodiscard]] bool isAlternate() const { return m_isAlternate; }
    /// The number of the oldest line of the scrollback.
    [[nodiscard]] qint64 firstLine() const { return m_forgotten; }
    /// The number of the line in the top row.
    [[nodiscard]] qint64 topLine() const { return m_forgotten + qint64(m_history.size()); }
    /// An empty line if there is none of that number.
    [[nodiscard]] const Line &line(qint64 number) const;

    void put(QPoint position, const Cell &cell);
    void markWrapped(int row);
    void erase(QRect area, Ink background);
    /// Moves whole rows up, or down if `count` is negative.
    void scroll(QRect area, int count, Ink background);
    /// Moves the ends of rows left, or right if `count` is negative.
    void shift(QRect area, int count, Ink background);
    void setAlternate(bool alternate) { m_isAlternate = alternate; }
    void clearHistory();
    /// Keeps `cursorRow` of the main screen in view, and returns the row that it has moved to.
    int resize(QSize size, int cursorRow);

private:
    QList<Line> &rows() { return m_isAlternate ? m_alternate : m_main; }
    [[nodiscard]] QRect bounds() const { return {QPoint(), m_size}; }
    [[nodiscard]] Line blankLine(Ink background) const;
    void remember(Line line);

    QSize m_size;
    QList<Line> m_main, m_alternate;
    std::deque<Line> m_history;
    qint64 m_forgotten = 0;
    bool m_isAlternate = false;
};

} // namespace td::ui::terminal

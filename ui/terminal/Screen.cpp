#include "ui/terminal/Screen.h"

#include <algorithm>

namespace td::ui::terminal {
namespace {

Cell blankCell(Ink background)
{
    Cell cell;
    cell.pen.background = background;
    return cell;
}

/// Blanks a wide character that a cut before `column` would halve.
void cutAt(QList<Cell> &cells, int column)
{
    if (column > 0 && column < cells.size() && cells.at(column).width == 0)
        cells[column - 1] = cells[column] = blankCell(cells.at(column).pen.background);
}

void padTo(QList<Cell> &cells, int size)
{
    if (cells.size() < size)
        cells.resize(size);
}

} // namespace

Screen::Screen(QSize size) : m_size(size), m_main(size.height()), m_alternate(size.height()) {}

const Line &Screen::line(qint64 number) const
{
    static const Line none;
    if (number < firstLine() || number >= topLine() + m_size.height())
        return none;
    if (number < topLine())
        return m_history[size_t(number - firstLine())];
    return (m_isAlternate ? m_alternate : m_main).at(number - topLine());
}

void Screen::put(QPoint position, const Cell &cell)
{
    const int end = position.x() + cell.width;
    if (!bounds().contains(position) || end > m_size.width())
        return;
    QList<Cell> &cells = rows()[position.y()].cells;
    if (position.x() == cells.size() && cell.width == 1) {
        cells.append(cell);
        return;
    }
    padTo(cells, end);
    cutAt(cells, position.x());
    cutAt(cells, end);
    cells[position.x()] = cell;
    if (cell.width == 2)
        cells[end - 1] = {.pen = cell.pen, .width = 0};
}

void Screen::markWrapped(int row)
{
    if (row >= 0 && row < m_size.height())
        rows()[row].wrapped = true;
}

void Screen::erase(QRect area, Ink background)
{
    area &= bounds();
    if (area.width() == m_size.width()) {
        std::fill_n(rows().begin() + area.top(), area.height(), blankLine(background));
        return;
    }
    const int end = area.left() + area.width();
    for (int row = area.top(); row <= area.bottom(); ++row) {
        Line &edited = rows()[row];
        cutAt(edited.cells, area.left());
        cutAt(edited.cells, end);
        if (end == m_size.width()) {
            edited.cells.resize(std::min<qsizetype>(edited.cells.size(), area.left()));
            edited.wrapped = false;
            if (background.kind == Ink::Default)
                continue;
        }
        padTo(edited.cells, end);
        std::fill_n(edited.cells.begin() + area.left(), area.width(), blankCell(background));
    }
}

void Screen::scroll(QRect area, int count, Ink background)
{
    area &= bounds();
    const int distance = std::min(std::abs(count), area.height());
    const int leaving = count > 0 ? area.top() : area.bottom() + 1 - distance;
    const int arriving = count > 0 ? area.bottom() + 1 - distance : area.top();
    if (count > 0 && area.top() == 0 && !m_isAlternate) {
        for (int row = 0; row < distance; ++row)
            remember(std::move(m_main[row]));
    }
    rows().remove(leaving, distance);
    rows().insert(arriving, distance, blankLine(background));
}

void Screen::shift(QRect area, int count, Ink background)
{
    area &= bounds();
    const int distance = std::min(std::abs(count), area.width());
    const int end = area.left() + area.width();
    const int leaving = count > 0 ? area.left() : end - distance;
    const int arriving = count > 0 ? end - distance : area.left();
    for (int row = area.top(); row <= area.bottom(); ++row) {
        QList<Cell> &cells = rows()[row].cells;
        padTo(cells, end);
        for (const int column : {area.left(), leaving, leaving + distance, end})
            cutAt(cells, column);
        cells.remove(leaving, distance);
        cells.insert(arriving, distance, blankCell(background));
    }
}

void Screen::clearHistory()
{
    m_forgotten = topLine();
    m_history.clear();
}

int Screen::resize(QSize size, int cursorRow)
{
    while (m_main.size() > size.height()) {
        const bool endIsSpare = cursorRow < m_main.size() - 1 && m_main.last().cells.isEmpty();
        if (endIsSpare || cursorRow == 0) {
            m_main.removeLast();
        } else {
            remember(m_main.takeFirst());
            --cursorRow;
        }
    }
    while (m_main.size() < size.height() && cursorRow == m_main.size() - 1 && !m_history.empty()) {
        m_main.prepend(std::move(m_history.back()));
        m_history.pop_back();
        ++cursorRow;
    }
    // Lines keep the cells beyond the new width, which show again when there is room.
    m_main.resize(size.height());
    m_alternate.resize(size.height());
    m_size = size;
    return cursorRow;
}

Line Screen::blankLine(Ink background) const
{
    if (background.kind == Ink::Default)
        return {};
    return {QList<Cell>(m_size.width(), blankCell(background))};
}

void Screen::remember(Line line)
{
    if (line.cells.isDetached())
        line.cells.squeeze();
    m_history.push_back(std::move(line));
    if (m_history.size() > kMaxHistory) {
        m_history.pop_front();
        ++m_forgotten;
    }
}

} // namespace td::ui::terminal

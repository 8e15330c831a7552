#include "ui/terminal/Selection.h"

#include <algorithm>

namespace td::ui::terminal {
namespace {

Cell cellAt(const Screen &screen, Place place)
{
    return screen.line(place.line).cells.value(place.column);
}

bool isInWord(const Screen &screen, Place place)
{
    if (cellAt(screen, place).width == 0)
        --place.column;
    const char32_t base = cellAt(screen, place).base;
    return QChar::isLetterOrNumber(base) ||
           std::u32string_view(U"_-./~:@%+=?&#").find(base) != std::u32string_view::npos;
}

Place before(const Screen &screen, Place place)
{
    const Line &above = screen.line(place.line - 1);
    if (place.column == 0 && above.wrapped)
        return {place.line - 1, int(above.cells.size()) - 1};
    return {place.line, place.column - 1};
}

Place after(const Screen &screen, Place place)
{
    const Line &line = screen.line(place.line);
    if (place.column + 1 >= line.cells.size() && line.wrapped)
        return {place.line + 1, 0};
    return {place.line, place.column + 1};
}

} // namespace

Span spanBetween(const Screen &screen, Place one, Place other)
{
    Span span{std::min(one, other), std::max(one, other)};
    if (span.isEmpty())
        return {};
    if (cellAt(screen, span.start).width == 0)
        --span.start.column;
    if (cellAt(screen, span.end).width == 0)
        ++span.end.column;
    return span;
}

Span wordAt(const Screen &screen, Place place)
{
    if (!isInWord(screen, place))
        return spanBetween(screen, place, {place.line, place.column + 1});
    Span span{place, place};
    while (isInWord(screen, before(screen, span.start)))
        span.start = before(screen, span.start);
    while (isInWord(screen, after(screen, span.end)))
        span.end = after(screen, span.end);
    ++span.end.column;
    return span;
}

QString textOf(const Screen &screen, Span span)
{
    QString text;
    for (qint64 number = std::max(span.start.line, screen.firstLine()); number <= span.end.line;
         ++number) {
        const Line &line = screen.line(number);
        const bool isLast = number == span.end.line;
        const qsizetype size = line.cells.size();
        const qsizetype end = isLast ? std::min<qsizetype>(span.end.column, size) : size;
        for (int column = number == span.start.line ? span.start.column : 0; column < end; ++column)
            line.cells.at(column).appendTo(text);
        if (line.wrapped)
            continue;
        while (end == size && text.endsWith(u' '))
            text.chop(1);
        if (!isLast)
            text += u'\n';
    }
    return text;
}

} // namespace td::ui::terminal

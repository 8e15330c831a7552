#include "ui/terminal/Links.h"

namespace td::ui::terminal {

QList<SourceLink> findLinks(const Screen &screen, qint64 first, qint64 end)
{
    constexpr int kMostRowsOutside = 8;
    qint64 number = first;
    while (number > first - kMostRowsOutside && screen.line(number - 1).wrapped)
        --number;
    QList<SourceLink> links;
    while (number < end) {
        QString text;
        QList<Place> places; // Of each unit of the text.
        for (bool goesOn = true; goesOn && number < end + kMostRowsOutside; ++number) {
            const Line &line = screen.line(number);
            for (int column = 0; column < line.cells.size(); ++column) {
                line.cells[column].appendTo(text);
                places.resize(text.size(), {number, column});
            }
            goesOn = line.wrapped;
        }
        for (const auto &[place, start, length] : findSourceMentions(text)) {
            const Place last = places[start + length - 1];
            links.append({{places[start], {last.line, last.column + 1}}, place});
        }
    }
    return links;
}

} // namespace td::ui::terminal

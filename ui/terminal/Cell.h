#pragma once

#include <QList>
#include <QString>

#include <array>
#include <compare>

namespace td::ui::terminal {

/// A colour as the program named it; the theme decides how it looks.
struct Ink
{
    enum Kind : quint8 { Default, Indexed, Rgb };

    Kind kind = Default;
    std::array<quint8, 3> value{}; ///< The index, or red, green and blue.

    bool operator==(const Ink &) const = default;
};

struct Pen
{
    Ink foreground, background;
    bool bold : 1 = false;
    bool italic : 1 = false;
    bool underline : 1 = false;
    bool strike : 1 = false;
    bool reverse : 1 = false;

    bool operator==(const Pen &) const = default;
};

struct Cell
{
    char32_t base = U' ';
    std::array<char16_t, 3> marks{}; ///< Combining characters, padded with zeros.
    Pen pen{};
    quint8 width = 1; ///< A wide character has 2, and the cell that it covers has 0.

    [[nodiscard]] bool isAscii() const { return base < 0x7f && marks[0] == 0 && width == 1; }

    void appendTo(QString &text) const
    {
        if (width == 0)
            return;
        text += QStringView(QChar::fromUcs4(base));
        for (size_t index = 0; index < marks.size() && marks[index] != 0; ++index)
            text += QChar(marks[index]);
    }
};

struct Line
{
    QList<Cell> cells;    ///< The blank end of a line is not stored.
    bool wrapped = false; ///< The text ran on into the next line.
};

/// A line keeps its number while it scrolls, so a selection stays on its text.
struct Place
{
    qint64 line = 0;
    int column = 0;

    auto operator<=>(const Place &) const = default;
};

/// The cells from `start` up to, but not including, `end`.
struct Span
{
    Place start, end;

    [[nodiscard]] bool isEmpty() const { return start >= end; }
    [[nodiscard]] bool contains(Place place) const { return start <= place && place < end; }
};

} // namespace td::ui::terminal

#pragma once

#include "ui/terminal/Cell.h"

#include <QColor>

namespace td::ui::terminal {

struct Colors
{
    QColor text, ground;
};

/// How a pen looks in the current theme. Programs can only guess whether the terminal is light or
/// dark, so text that would be hard to read on its ground is lightened or darkened.
Colors colorsOf(const Pen &pen, bool selected);

} // namespace td::ui::terminal

#pragma once

#include "ui/terminal/Screen.h"

namespace td::ui::terminal {

/// The cells between two places given in either order, widened to whole characters.
Span spanBetween(const Screen &screen, Place one, Place other);
/// The word at a place. A path or an address counts as one word.
Span wordAt(const Screen &screen, Place place);
/// Wrapped lines are joined, and the others lose their trailing spaces.
QString textOf(const Screen &screen, Span span);

} // namespace td::ui::terminal

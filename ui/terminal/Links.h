#pragma once

#include "core/results/SourcePlace.h"
#include "ui/terminal/Screen.h"

namespace td::ui::terminal {

/// Cells that name a place in the code.
struct SourceLink
{
    Span span;
    SourcePlace place;
};

/// Those in the lines from `first` up to `end`. A link may run over several rows.
QList<SourceLink> findLinks(const Screen &screen, qint64 first, qint64 end);

} // namespace td::ui::terminal

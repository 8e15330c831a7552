#pragma once

#include "core/gpu/Gpu.h"
#include "core/machine/Machine.h"
#include "core/project/Spec.h"

/// "Any server": where cards are free at this moment. Nothing moves afterwards.
namespace td {

/// How many runs with a certain request a server could take.
struct Capacity
{
    int now = 0;
    int atMost = 0;  ///< If all its cards were free.
    int waiting = 0; ///< Runs that are in its queue.
};

/// For each of `count` runs, the index of its server. They are shared in proportion to the free
/// cards, or if there are none to all cards, less those that others wait for. Empty if no server
/// could take one.
QList<qsizetype> shareOut(const QList<Capacity> &servers, qsizetype count);

/// Asks the servers, and shares the runs out. One that does not answer is left out, with a warning.
Result<QList<qsizetype>> placeRuns(const QList<Machine *> &servers, const GpuRequest &request,
                                   qsizetype count, const Context &context);

} // namespace td

#pragma once

#include "core/launch/Stage.h"

namespace td {

struct QueuedSweep
{
    QString id;
    QString name;
    QList<QList<Run>> trials = {}; ///< For each server, as they were when they were queued.
    /// Why some servers did not get their share. Those that did keep theirs.
    std::optional<Error> shortfall = {};
};

/// Stages the project once, queues the trials of its sweep, and starts the workers that run them.
/// With several servers, the trials are shared among those that have cards free. `atOnce` limits
/// how many run at a time on each; 0 leaves that to the GPUs.
Result<QueuedSweep> launchSweep(LaunchRequest request, int atOnce, Machine &desktop,
                                const QList<Machine *> &servers, const Context &context);

} // namespace td

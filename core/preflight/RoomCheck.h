#pragma once

#include "core/machine/Machine.h"
#include "core/plan/LaunchPlan.h"

namespace td {

struct Room
{
    bool mayLockMemory = false;
    QList<int> portsInUse = {};
    QStringList infiniBand = {}; ///< Its devices.
};

/// Whether the server has the data, the disk space and the ports for a run. Fails if it is certain
/// not to, and warns where it is not sure.
Result<Room> checkDataAndRoom(const LaunchFacts &facts, Machine &server, const Context &context);

} // namespace td

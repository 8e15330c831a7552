#pragma once

#include "core/machine/Machine.h"
#include "core/plan/LauncherCommand.h"

namespace td {

/// For containers on their servers' own network: a port that is free on the first server, and
/// an address of it that all the others reach. One for each server.
Result<QList<Rendezvous>> arrangeRendezvous(const QList<Machine *> &servers,
                                            const Context &context);

} // namespace td

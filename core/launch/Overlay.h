#pragma once

#include "core/plan/LaunchPlan.h"
#include "core/snapshot/SnapshotStore.h"

/// A working folder costs no time and no space where the server can lay it over the snapshot's
/// tree. That takes an engine that runs as root, and a local disk.
namespace td {

/// What is known without trying.
Result<std::optional<bool>> recallOverlay(const LaunchFacts &facts, SnapshotStore &store,
                                          const Context &context);
/// Tries it in the run's image the first time, and remembers the outcome.
Result<bool> canOverlay(const LaunchFacts &facts, Machine &server, SnapshotStore &store,
                        const Context &context);

} // namespace td

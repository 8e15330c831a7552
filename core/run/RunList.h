#pragma once

#include "core/machine/Machine.h"
#include "core/run/Run.h"

namespace td {

enum class Whose { Own, Everyone };

/// Newest first, from the account's run folders and from labelled containers together.
Result<QList<Run>> listRuns(Machine &machine, const Context &context, Whose whose = Whose::Own);

/// The account's own runs go before those of others with the same name. A name that still fits
/// several is refused, with the choices.
Result<Run> findRun(Machine &machine, const QString &nameOrId, const Context &context);

/// The same for reading a run's files. It asks the scheduler only if no folder fits, so it also
/// works while that is down, and the run may lack its tasks.
Result<Run> findRunByFolder(Machine &machine, const QString &nameOrId, const Context &context);

/// The same run as it is now. One that has been deleted comes back as Removed.
Result<Run> refreshRun(Machine &machine, const Run &run, const Context &context);
/// Gives the run once it has ended. It goes on across lost links and restarts of the engine.
Result<Run> waitForEnd(Machine &machine, const Run &run, const Context &context);

/// Publishes everyone's runs now and after every change, until it is stopped or fails.
Result<> followRuns(Machine &machine, const std::function<void(const QList<Run> &)> &publish,
                    const Context &context);

} // namespace td

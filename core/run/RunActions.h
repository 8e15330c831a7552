#pragma once

#include "core/machine/Machine.h"
#include "core/run/Run.h"

namespace td {

/// The refusal for a run that the account is not in charge of.
Error readOnly(const Run &run);

/// Asks the code to end and gives it time to save. The dashboard stays. A run that has not
/// started never will.
Result<> stopRun(Machine &machine, const Run &run, const Context &context);

/// Notes that the run's end is wanted. Its exit code cannot tell a stop from a crash.
Result<> markStopped(Machine &machine, const Run &run, const Context &context);

/// Removes the run's containers and its folder, outputs included. An adopted container and its
/// files stay. A sweep goes with the last of its trials.
Result<> deleteRun(Machine &machine, const Run &run, const Context &context);

/// Keeps the note in the run's folder, where each of the owner's desktops finds it.
Result<> writeNote(Machine &machine, const Run &run, const QString &note, const Context &context);

constexpr int kLongestLabel = 200;

/// Keeps them there too. A name that another of the account's runs has is refused.
Result<> writeLabels(Machine &machine, const Run &run, const RunLabels &labels,
                     const Context &context);

/// Gives the account the outputs that a run as root could not, because it was killed or still runs.
/// It is quick where there is nothing to do. If the engine cannot do it, that is only a warning.
Result<> reclaimOutputs(Machine &machine, const Run &run, const Context &context);

/// Removes what launches have left that were killed before their run started.
Result<> clearAbandonedLaunches(Machine &machine, const QList<Run> &runs, const Context &context);

} // namespace td

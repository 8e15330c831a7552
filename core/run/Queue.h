#pragma once

#include "core/machine/Machine.h"
#include "core/run/Run.h"

/// What an owner can do about runs that wait. `trials` are those of one sweep on one server.
namespace td {

/// Trials that run go on, and no other starts.
Result<> pauseSweep(Machine &machine, const Run &trial, const Context &context);
/// Also starts the sweep's workers, if they have ended.
Result<> resumeSweep(Machine &machine, const Run &trial, const Context &context);
/// The same without lifting a pause, and without those that someone has stopped.
Result<> wakeSweep(Machine &machine, const Run &trial, const Context &context);
/// Those that wait will never start, and count as stopped. The others are left alone.
Result<> cancelTrials(Machine &machine, const QList<Run> &trials, const Context &context);

/// The name of a trial's entry in `.waiting`. Lower ranks start first.
QString queueEntry(int rank, const QString &trial);

enum class QueueEnd { Front, Back };

/// Moves a trial within its sweep. A single run changes places with the owner's other single runs
/// that wait, so nobody else loses theirs.
Result<> moveInQueue(Machine &machine, const Run &run, QueueEnd end, const Context &context);

/// For a run that waits, such as "number 3 in the queue".
QString describePlace(const Run &run);
/// Why a sweep in this state starts no trials, with the remedy. Nothing if it is going.
std::optional<Error> sweepProblem(SweepState state);

} // namespace td

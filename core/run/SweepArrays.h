#pragma once

#include "core/run/Workers.h"

/// On a cluster, a sweep's workers are the jobs of arrays, and each runs a single trial. Worker 0
/// only holds their script. An array is a task until all its jobs have begun, and its number is the
/// negative of its first worker's.
namespace td {

/// Whether these are the workers of such a sweep.
bool areJobsOfArrays(const Workers &workers);
/// The first array that still has jobs to begin.
std::optional<SlurmJob> pendingArrayOf(const Workers &workers);

/// Submits jobs for `count` more trials.
Result<> submitArrays(Machine &machine, const QString &sweep, const Workers &workers,
                      qsizetype count, const Context &context);
/// Withdraws the jobs that would find no trial, and submits more if that is asked for and trials
/// lack one. Gives whether it did anything.
Result<bool> maintainArrays(Machine &machine, const QString &sweep, const SweepQueue &queue,
                            const Workers &workers, RestartCause restartCause,
                            const Context &context);

} // namespace td

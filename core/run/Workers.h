#pragma once

#include "core/run/FolderReader.h"

/// The tasks that run a sweep's trials, and how they are started again after a reboot of the
/// server.
namespace td {

/// The workers of one sweep, by their numbers.
using Workers = QMap<int, Task>;

/// The workers among the tasks, grouped by the IDs of their sweeps.
QMap<QString, Workers> workersAmong(const QList<Task> &tasks, const QString &owner);

/// Gives each trial its place in the queue, or its worker as its task.
void attachQueues(RunFolders &folders, const QMap<QString, Workers> &workers);

/// Starts these workers, and gives them their folders.
Result<> startWorkers(Machine &machine, const QString &sweep, const QList<int> &numbers,
                      const Context &context);

/// Why a sweep's workers are looked at. It decides which of those that have ended are started
/// again, if trials wait.
enum class RestartCause {
    Listing,     ///< Those that had run out of trials, and those that a reboot has ended.
    TrialsAdded, ///< The same ones. A cluster also gets more jobs.
    User,        ///< Also those that have failed, or that someone has stopped.
};

/// Clears up after workers that have ended in a trial, and starts as many as there is work for.
/// `tried` has the starts that have failed, which are not repeated. Gives whether it did anything.
Result<bool> maintainWorkers(Machine &machine, const QString &sweep, const RunFolders &folders,
                             const Workers &workers, RestartCause restartCause,
                             QSet<QString> &tried, const Context &context);

/// Whether a restart has ended this single run while it waited for GPUs.
bool waitedAtRestart(const Run &run, const QDateTime &restarted);

} // namespace td

#pragma once

#include "core/run/FolderReader.h"

/// The tasks that run a sweep's trials, and taking up what a restart of the server has ended.
namespace td {

/// One sweep's, by their numbers.
using Workers = QMap<int, Task>;

/// By their sweeps' IDs.
QMap<QString, Workers> workersAmong(const QList<Task> &tasks, const QString &owner);

/// Gives each trial its place in the queue, or its worker as its task.
void attachQueues(RunFolders &folders, const QMap<QString, Workers> &workers);

/// Starts these workers, and gives them their folders.
Result<> startWorkers(Machine &machine, const QString &sweep, const QList<int> &numbers,
                      const Context &context);

/// Which of a sweep's workers to start if they are not running and trials wait.
enum class Revival {
    Unasked, ///< Those that had run out of trials, and those that a restart has ended.
    Woken,   ///< The same, since trials are added. A cluster then gets more jobs.
    Asked,   ///< Also those that have failed, or that someone has stopped.
};

/// Clears up after workers that have ended in a trial, and starts as many as there is work for.
/// `tried` has the starts that have failed, which are not repeated. Gives whether it did anything.
Result<bool> tendSweep(Machine &machine, const QString &sweep, const RunFolders &folders,
                       const Workers &workers, Revival revival, QSet<QString> &tried,
                       const Context &context);

/// Whether a restart has ended this single run while it waited for GPUs.
bool waitedAtRestart(const Run &run, const QDateTime &restarted);

} // namespace td

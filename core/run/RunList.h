#pragma once

#include "core/run/FolderReader.h"

#include <mutex>

namespace td {

enum class Whose { Own, Everyone };

/// Newest first, from the account's run folders and from labelled containers together. What waited
/// when the server was restarted is started again.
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

/// Lists a server's runs again and again, at the cost of what has changed. Thread-safe.
class RunLister
{
public:
    struct Listing
    {
        QList<Run> runs;
        QByteArray digest; ///< It is the same for as long as the runs are.
    };

    Result<Listing> list(Machine &machine, Whose whose, const Context &context);
    /// Publishes everyone's runs now and after every change, until it is stopped or fails.
    Result<> follow(Machine &machine, const std::function<void(const QList<Run> &)> &publish,
                    const Context &context);

private:
    std::mutex m_mutex;
    FolderReader m_folders;
    QList<Task> m_tasks;
    QSet<QString> m_tried; ///< Tasks that could not be started again.
};

} // namespace td

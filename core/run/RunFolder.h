#pragma once

#include "core/base/TarWriter.h"
#include "core/machine/Machine.h"
#include "core/run/Run.h"

namespace td {

/// Makes the folder for runs if need be, and proves that it takes files.
Result<> checkRunRoot(Machine &machine, const Context &context);
Error runFolderUnwritable(const Command &command, const Exit &exit, const QString &folder,
                          const Machine &machine);

/// A run's new folder, and with it the run's name. While this object lives, others see the launch
/// as under way. If it goes without commit(), as when the program is killed, they see it as
/// abandoned.
class Reservation
{
public:
    /// Fails with Reason::NameTaken if another run of the account has `name`. `files` go into the
    /// folder, beside run.json, outputs and state.
    static Result<Reservation> make(Machine &machine, const Run &run, const QString &name,
                                    const QList<TarItem> &files, const Context &context);
    /// The same for any folder below the one for runs. `files` have to hold its record.
    static Result<Reservation> make(Machine &machine, const QString &id, const QString &name,
                                    const QList<TarItem> &files, const Context &context);

    /// To be called once the run's task exists. From then on, a stop finds that task.
    void askAboutStop();
    /// The work has started. True if it is certain that nobody had asked it to stop before that.
    bool commit(const Context &context);

private:
    explicit Reservation(std::unique_ptr<Process> holder) : m_holder(std::move(holder)) {}

    std::unique_ptr<Process> m_holder;
    bool m_hasAsked = false;
};

/// What each run's folder begins with.
QList<TarItem> runFolderFiles(const Run &run);

Error runNameTaken(const QString &name, const QString &server);

/// Reads state/began, which is a time in seconds since 1970.
QDateTime parseStartTime(const QByteArray &text);
/// Reads state/ended, which is the line `1 EXIT-CODE STARTED FINISHED [oom] [time] [CAUSE]`.
std::optional<Ending> parseEnding(const QByteArray &line);
/// Writes down the endings that the supervisors could not, as when they were killed.
Result<> noteEndings(Host &host, const QList<Run> &runs, const Context &context);

Result<> deleteRunFolder(Machine &machine, const QString &folder, const Context &context);

} // namespace td

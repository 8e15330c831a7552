#pragma once

#include "core/machine/Machine.h"
#include "core/run/Run.h"

#include <QSet>

namespace td {

/// What a sweep's folder says of its queue.
struct SweepQueue
{
    QMap<QString, QString> waiting; ///< The trials' IDs by their entries, and so in their order.
    QHash<QString, int> running;    ///< The workers by their trials' IDs.
    SweepState state = SweepState::Going;
    int place = 0;            ///< The best that one of its workers has in the server's queue.
    QSet<int> lackingFolders; ///< Workers that wait for sweep-handover.sh.
    bool isBeingLaunched = false;
    bool operator==(const SweepQueue &) const = default;
};

struct RunFolders
{
    QMap<QString, Run> byId;
    QMap<QString, SweepQueue> sweeps; ///< By their IDs.
    std::chrono::seconds clockOffset = {};
    QDateTime restarted = {}; ///< When the server or its engine was last started.
    qint64 revision = 0;      ///< It grows whenever the runs or the sweeps have changed.
};

/// Reads what the account's run folders say, without asking any scheduler. After the first time, it
/// fetches only the folders that have changed.
class FolderReader
{
public:
    Result<RunFolders> readAll(Machine &machine, const Context &context);
    /// Leaves out the trials of sweeps, of which there may be thousands.
    static Result<RunFolders> readSingleRuns(Machine &machine, const Context &context);
    static Result<RunFolders> readOne(Machine &machine, const Run &run, const Context &context);
    /// For a caller who reads only once.
    static Result<RunFolders> readAllOnce(Machine &machine, const Context &context);

private:
    using Files = QMap<QString, QByteArray>;

    Result<RunFolders> read(Machine &machine, const QString &scope, const Context &context);
    void takeFolder(const QString &folder, const Files &files, const Account &account);

    QString m_since;
    QByteArray m_queue;
    QString m_queueSum;
    QHash<QString, Files> m_files; ///< By the folders' paths below the one for runs.
    RunFolders m_folders;
};

} // namespace td

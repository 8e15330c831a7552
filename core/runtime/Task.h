#pragma once

#include "core/base/EnumNames.h"

#include <QDateTime>
#include <QMap>

#include <functional>
#include <optional>

namespace td {

enum class TaskState { Created, Running, Exited };

/// Why Slurm has ended a job.
enum class Interruption { None, TimeLimit, Preempted, NodeFailed, Cancelled, Refused };
constexpr EnumNames<Interruption, 6> kInterruptionNames{
    {"", "time", "preempted", "node-failed", "cancelled", "refused"}};

/// What Slurm says of a task.
struct SlurmJob
{
    QString id = {};
    bool isPending = false;
    QString reason = {}; ///< Why it waits or was refused, in Slurm's own word.
    QDateTime expectedStart = {};
    QString nodes = {};
    int restarts = 0;
    int arraySize = 0; ///< If the task stands for the jobs of an array that have not begun.
    bool operator==(const SlurmJob &) const = default;
};

/// A workload that a scheduler has been given, as the scheduler sees it now. With Docker it is a
/// container.
struct Task
{
    QString id;
    QString imageId;
    QMap<QString, QString> labels;
    TaskState state = TaskState::Created;
    int exitCode = 0;
    QDateTime created;
    QDateTime started;
    QDateTime finished;
    QMap<quint16, quint16> publishedPorts; ///< From the container's TCP port to the host's.
    QString name;
    bool hasHostNetwork = false;
    bool oomKilled = false;
    QString startError;     ///< Why the engine could not start it.
    qint64 memoryLimit = 0; ///< 0 means none.
    qint64 shmSize = 0;     ///< 0 if it has the host's.
    /// The GPUs that it asked for, in whichever way: indexes, UUIDs or `all`.
    QStringList gpuDevices;
    int pid = 0; ///< On the host, while it runs.
    QString workDir;
    QString user; ///< As it was asked for: a name, UID or UID:GID.
    /// Folders of the host that hint at whose it is, the most telling first.
    QStringList tellingFolders;
    /// The host's folders, by their paths in the container. With the overlay2 driver, what the
    /// container has written itself is there as `/`.
    QMap<QString, QString> hostFolders;

    // The rest is only for tasks without a container.
    std::optional<SlurmJob> job;
    Interruption interruption = Interruption::None;
    QString socket;       ///< Where it listens, if that is to be private.
    QByteArray takenGpus; ///< Its file state/gpus, while it runs.
};

using TaskCallback = std::function<void(const QString &task)>;

/// Something that an engine has seen happen to a task.
struct TaskEvent
{
    enum class Kind { Kill, Oom, Die };

    Kind kind = Kind::Die;
    int signal = 0; ///< Of a kill.
    QDateTime time = {};
};

/// A task with what it was started with.
struct TaskDetails
{
    Task task;
    bool knowsLimits = false;
    QStringList command = {};
    QStringList environment = {}; ///< NAME=value, with the values of secrets.
};

struct LogRequest
{
    bool follow = false;
    std::optional<int> lastLines = {}; ///< Roughly; nothing means all.
};

} // namespace td

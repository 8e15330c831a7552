#pragma once

#include "core/base/Context.h"
#include "core/runtime/Task.h"
#include "core/runtime/Workload.h"

namespace td {

/// Tells when tasks are made, start, end or are removed.
class TaskWatch
{
public:
    TaskWatch() = default;
    virtual ~TaskWatch() = default;
    Q_DISABLE_COPY_MOVE(TaskWatch)

    /// Waits for a change, and gives false if none has come within the limit. It fails once the
    /// scheduler can no longer be heard.
    virtual Result<bool> wait(Milliseconds limit, const Context &context) = 0;
};

/// What starts workloads on one host, and knows whether they are alive. All else about a run is in
/// its folder. A task is named by its ID or by its workload's name.
class Scheduler
{
public:
    Scheduler() = default;
    virtual ~Scheduler() = default;
    Q_DISABLE_COPY_MOVE(Scheduler)

    /// Makes a task that others can see but that does not run yet, and gives its ID. A cancel does
    /// not interrupt this. `onVisible`, if it is set, is called as soon as they can see it.
    virtual Result<QString> create(const Workload &workload, const TaskCallback &onVisible,
                                   const Context &context) const = 0;
    /// A cancel counts only until the start has been asked for.
    virtual Result<> start(const QString &task, const Context &context) const = 0;
    /// Sends Stop and waits for the end. After `patience`, or else the workload's grace, it kills.
    virtual Result<> stop(const QString &task, std::optional<std::chrono::seconds> patience,
                          const Context &context) const = 0;
    /// Kills the task if it runs.
    virtual Result<> remove(const QString &task, const Context &context) const = 0;
    /// Fails if the task runs.
    virtual Result<> removeIdle(const QString &task, const Context &context) const = 0;

    /// `label` is `key`, `key=value`, or empty for all tasks.
    virtual Result<QList<Task>> list(const QString &label, const Context &context) const = 0;
    /// The same, but it does not ask again about `known` tasks that have ended long ago.
    virtual Result<QList<Task>> listAgain(const QString &label, const QList<Task> &known,
                                          const Context &context) const = 0;
    /// Those that are not there are left out.
    virtual Result<QList<Task>> findAll(const QStringList &tasks, const Context &context) const = 0;
    Result<std::optional<Task>> find(const QString &task, const Context &context) const
    {
        TD_TRY(found, findAll({task}, context));
        return found.isEmpty() ? std::nullopt : std::optional(found.first());
    }
    virtual Result<std::unique_ptr<TaskWatch>> watch(const QString &label,
                                                     const Context &context) const = 0;

    /// Writes what the scheduler has kept of the task's output to the context's reporter.
    virtual Result<> readOutput(const QString &task, const LogRequest &request,
                                const Context &context) const = 0;
    /// A small file as the task sees it; empty if it has none.
    virtual Result<QByteArray> readFile(const QString &task, const QString &path,
                                        const Context &context) const = 0;
};

} // namespace td

#pragma once

#include "core/runtime/script/ScriptRuntime.h"
#include "core/scheduler/Scheduler.h"
#include "core/slurm/Slurm.h"

namespace td {

/// Some workers of a sweep, as the jobs of one array.
struct JobArray
{
    int first = 1;
    int count = 1;
    QString after = {}; ///< The ID of a job that has to end first.
};

/// Starts the scripts of a runtime without an engine: as Slurm's jobs if they ask for that, and
/// otherwise as processes that outlive the login. A task's ID is its name.
class ScriptScheduler final : public Scheduler
{
public:
    /// Where the tasks' files are. A cluster's login nodes share its jobs, but not their processes.
    struct Folders
    {
        QString processes;
        QString jobs; ///< Empty without Slurm.
    };

    ScriptScheduler(std::shared_ptr<Runner> host, std::shared_ptr<const ScriptRuntime> runtime,
                    Folders folders, std::optional<Slurm> slurm);

    [[nodiscard]] const ScriptRuntime &runtime() const { return *m_runtime; }
    [[nodiscard]] const Slurm *slurm() const { return m_slurm ? &*m_slurm : nullptr; }
    [[nodiscard]] const Folders &folders() const { return m_folders; }

    /// The whole file that create() would write, with its lines for sbatch.
    [[nodiscard]] QString scriptOf(const Workload &workload) const;
    [[nodiscard]] QString scriptPath(const QString &task, bool isJob) const;
    enum class Beside { OnPipes, OnTerminal, OnEachNode };
    /// Runs a command on the computer that has a task that is running, which may be a node.
    [[nodiscard]] Command beside(const Task &task, const Command &command, Beside how) const;
    /// `task` is a sweep's worker with the number 0, which is never started itself.
    Result<> startArray(const QString &task, const JobArray &array, int atOnce,
                        const Context &context) const;

    /// Those that run, or have changed in the last minutes.
    Result<QList<Task>> listRecent(const Context &context) const;

    Result<QString> create(const Workload &workload, const TaskCallback &onVisible,
                           const Context &context) const override;
    Result<> start(const QString &task, const Context &context) const override;
    Result<> stop(const QString &task, std::optional<std::chrono::seconds> patience,
                  const Context &context) const override;
    Result<> remove(const QString &task, const Context &context) const override;
    Result<> removeIdle(const QString &task, const Context &context) const override;
    Result<QList<Task>> list(const QString &label, const Context &context) const override;
    Result<QList<Task>> listAgain(const QString &label, const QList<Task> &known,
                                  const Context &context) const override;
    Result<QList<Task>> findAll(const QStringList &tasks, const Context &context) const override;
    Result<std::unique_ptr<TaskWatch>> watch(const QString &label,
                                             const Context &context) const override;
    Result<> readOutput(const QString &task, const LogRequest &request,
                        const Context &context) const override;
    Result<QByteArray> readFile(const QString &task, const QString &path,
                                const Context &context) const override;

private:
    [[nodiscard]] Command command(const char *script, const QStringList &arguments) const;
    Result<> begin(const QString &task, const QStringList &arguments, const Context &context) const;
    Result<> end(const QString &task, const QString &how, const Context &context) const;
    Result<QByteArray> listing(const QStringList &arguments, const Context &context) const;

    std::shared_ptr<Runner> m_host;
    std::shared_ptr<const ScriptRuntime> m_runtime;
    Folders m_folders;
    std::optional<Slurm> m_slurm;
};

} // namespace td

#pragma once

#include "core/runtime/docker/DockerRuntime.h"
#include "core/scheduler/Scheduler.h"

namespace td {

/// Starts each workload at once, as a container of the host's own engine. It has no queue.
class DirectScheduler final : public Scheduler
{
public:
    explicit DirectScheduler(std::shared_ptr<const DockerRuntime> runtime)
        : m_runtime(std::move(runtime))
    {}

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
    [[nodiscard]] const Docker &docker() const { return m_runtime->docker(); }

    std::shared_ptr<const DockerRuntime> m_runtime;
};

} // namespace td

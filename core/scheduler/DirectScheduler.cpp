#include "core/scheduler/DirectScheduler.h"

#include "core/base/TarReader.h"

namespace td {
namespace {

class EngineWatch final : public TaskWatch
{
public:
    EngineWatch(Docker docker, std::unique_ptr<Process> events)
        : m_docker(std::move(docker)), m_events(std::move(events))
    {}

    Result<bool> wait(Milliseconds limit, const Context &context) override
    {
        TD_TRY(lines, m_events->readWithin(limit, context.stop));
        if (!lines.isEmpty() || !m_events->hasEnded())
            return !lines.isEmpty();
        TD_TRY(exit, m_events->finish(context.stop));
        return m_docker.eventsEnded(exit);
    }

private:
    Docker m_docker;
    std::unique_ptr<Process> m_events;
};

} // namespace

// An engine finishes a request even if its client is killed. So what changes something runs to its
// end, or a clean-up could come before the thing that it is meant to remove.
Result<QString> DirectScheduler::create(const Workload &workload, const TaskCallback &onVisible,
                                        const Context &context) const
{
    return m_runtime->createContainer(workload, onVisible, context.uncancellable());
}

Result<> DirectScheduler::start(const QString &task, const Context &context) const
{
    return docker().start(task, context);
}

Result<> DirectScheduler::stop(const QString &task, std::optional<std::chrono::seconds> patience,
                               const Context &context) const
{
    return docker().stop(task, context, patience);
}

Result<> DirectScheduler::remove(const QString &task, const Context &context) const
{
    return docker().remove(task, context.uncancellable());
}

Result<> DirectScheduler::removeIdle(const QString &task, const Context &context) const
{
    return docker().removeIdle(task, context.uncancellable());
}

Result<QList<Task>> DirectScheduler::list(const QString &label, const Context &context) const
{
    return docker().containers(label, context);
}

Result<QList<Task>> DirectScheduler::listAgain(const QString &label, const QList<Task> &known,
                                               const Context &context) const
{
    return known.isEmpty() ? list(label, context) : docker().containersAgain(label, known, context);
}

Result<QList<Task>> DirectScheduler::findAll(const QStringList &tasks, const Context &context) const
{
    return docker().inspect(tasks, context);
}

Result<std::unique_ptr<TaskWatch>> DirectScheduler::watch(const QString &label,
                                                          const Context &context) const
{
    TD_TRY(events, docker().startEvents(label, context));
    return std::make_unique<EngineWatch>(docker(), std::move(events));
}

Result<> DirectScheduler::readOutput(const QString &task, const LogRequest &request,
                                     const Context &context) const
{
    return docker().logs(task, request, context);
}

Result<QByteArray> DirectScheduler::readFile(const QString &task, const QString &path,
                                             const Context &context) const
{
    TD_TRY(archive, docker().copyOut(task, path, context));
    return firstFileOfTar(archive);
}

} // namespace td

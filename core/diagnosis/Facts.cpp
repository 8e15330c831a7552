#include "core/diagnosis/Facts.h"

namespace td::diagnosis {

std::optional<int> Facts::exitCode() const
{
    if (container && container->state == TaskState::Exited)
        return container->exitCode;
    return {};
}

bool Facts::hasEvent(TaskEvent::Kind kind) const
{
    return std::ranges::count(events, kind, &TaskEvent::kind) > 0;
}

Facts factsOf(const TaskDetails &details, const QStringList &secrets)
{
    Facts facts{.container = details.task,
                .knowsLimits = details.knowsLimits,
                .command = details.command.join(u' '),
                .workDir = details.task.workDir};
    facts.redactor.learn(details.environment, secrets);
    return facts;
}

} // namespace td::diagnosis

#include "core/diagnosis/Facts.h"

#include <QRegularExpression>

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
    static const QRegularExpression proxy(uR"(\A((?:https?|all)_proxy)=(.+))"_s,
                                          QRegularExpression::CaseInsensitiveOption);
    for (const QString &variable : details.environment) {
        if (const auto match = proxy.match(variable); match.hasMatch())
            facts.proxy = Variable{match.captured(1), match.captured(2)};
    }
    return facts;
}

} // namespace td::diagnosis

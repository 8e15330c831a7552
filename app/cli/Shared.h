#pragma once

#include "app/cli/Commands.h"
#include "app/cli/Console.h"
#include "core/run/RunGroup.h"
#include "core/run/RunList.h"

#include "core/host/LocalHost.h"
#include <QCommandLineParser>

/// What the commands have in common.
namespace td::cli {

inline bool wantsJson(const Invocation &call)
{
    return call.parser.isSet(u"json"_s);
}

inline void print(const Invocation &call, const Json &json, const QString &text)
{
    if (wantsJson(call))
        printJson(json);
    else
        printResult(text);
}

/// The command line's options replace what is saved for the server.
inline RuntimeChoice runtimeChoiceOf(const Invocation &call, RuntimeChoice choice)
{
    if (call.parser.isSet(u"runtime"_s))
        choice.kind = kRuntimeNames.find(call.parser.value(u"runtime"_s));
    if (call.parser.isSet(u"environment"_s))
        choice.environment = call.parser.value(u"environment"_s);
    if (call.parser.isSet(u"module"_s))
        choice.modules = call.parser.values(u"module"_s);
    return choice;
}

inline Result<std::shared_ptr<Machine>> serverOf(const Invocation &call, const QString &name)
{
    TD_TRY(settings, SettingsStore().load(*call.context.report));
    const QString config = call.parser.value(u"ssh-config"_s);
    if (name == kLocalServerName) {
        return std::make_shared<Machine>(std::make_shared<LocalHost>(), std::make_shared<Secrets>(),
                                         QString(), kLocalServerName, runtimeChoiceOf(call, {}));
    }
    TD_TRY(server, settings.resolve(name));
    server.runtime = runtimeChoiceOf(call, server.runtime);
    return Machine::remote(server, config);
}

/// For the commands that begin with SERVER RUN.
inline std::function<Result<>(Invocation &)> onRun(Result<> (*action)(Invocation &, const RunRef &))
{
    return [action](Invocation &call) -> Result<> {
        TD_TRY(server, serverOf(call, call.operands[0]));
        TD_TRY(run, findRun(*server, call.operands[1], call.context));
        return action(call, {server, run});
    };
}

/// The run, and its other parts if it is one of a group. A part that cannot be reached is left out
/// with a warning, and makes the command fail in the end.
inline QList<RunRef> partsOf(Invocation &call, const RunRef &own)
{
    const Group group = own.run.record.group.value_or(Group());
    const auto partOn = [&](const QString &name) -> Result<RunRef> {
        TD_TRY(server, serverOf(call, name));
        TD_TRY(run, findPart(*server, group, call.context));
        return RunRef{server, run};
    };
    QList<RunRef> parts{own};
    for (int rank = 0; rank < group.servers.size(); ++rank) {
        if (rank == group.rank)
            continue;
        const Result<RunRef> other = partOn(group.servers[rank]);
        if (other)
            parts.append(*other);
        else
            call.context.report->warning(other.error());
        call.succeeded = call.succeeded && other.has_value();
    }
    return parts;
}

/// Ctrl-C is how a command that stays up is meant to end.
inline Result<> untilInterrupted(const Result<> &result)
{
    return !result && result.error().code == ErrorCode::Cancelled ? Result<>() : result;
}

} // namespace td::cli

#pragma once

#include "app/cli/Commands.h"
#include "app/cli/Console.h"
#include "core/run/Runs.h"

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

inline Result<std::shared_ptr<Machine>> serverOf(const Invocation &call, const QString &name)
{
    TD_TRY(settings, SettingsStore().load(*call.context.report));
    return Machine::named(name, settings, call.parser.value(u"ssh-config"_s));
}

} // namespace td::cli

#pragma once

#include "app/cli/Commands.h"
#include "core/machine/Machine.h"
#include "core/plan/LaunchRequest.h"

/// What the commands that launch runs have in common.
namespace td::cli {

/// The options that requestForProject() and candidatesOf() read.
QList<QCommandLineOption> commonLaunchOptions();
/// For the folder that is the first operand.
Result<LaunchRequest> requestForProject(const Invocation &call);

struct Servers
{
    QList<std::shared_ptr<Machine>> machines;
    QList<Machine *> pointers;
};

Result<Servers> serversNamed(const Invocation &call, const QStringList &names);
/// The second operand, and those of --or.
QStringList candidatesOf(const Invocation &call);

} // namespace td::cli

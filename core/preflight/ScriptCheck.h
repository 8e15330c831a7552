#pragma once

#include "core/plan/LaunchPlan.h"
#include "core/plan/LaunchRequest.h"

/// Finds what would end a script at its first lines, without running it.
namespace td {

/// The modules that a command's script is certain to import from outside the project.
struct ScriptNeeds
{
    QString python = {};
    QMap<QString, QString> modules = {}; ///< Each with a file that imports it.
};

/// Reads the script on this computer, and warns of shell scripts with Windows line ends. It gives
/// no modules where the command may install some, or change where Python looks.
ScriptNeeds readScriptNeeds(const LaunchRequest &request, const Context &context);

/// Warns of modules that neither the image nor the snapshot has. `holder` has the image.
Result<> checkImports(const ScriptNeeds &needs, const Spec &spec, const Image &image,
                      const Snapshot &code, Machine &holder, const Context &context);

} // namespace td

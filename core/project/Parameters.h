#pragma once

#include "core/base/ShellWords.h"
#include "core/project/Spec.h"

/// Parameters and their marks in a command.
namespace td {

/// `{NAME}`
QString markOf(const QString &name);
Result<> checkParameterName(const QString &name);
/// Fails if the command has no mark for it, since changing it would then change nothing.
Result<> checkParameterIsUsed(const QString &name, const QString &command);

const Variable *findParameter(const Parameters &parameters, const QString &name);
Parameters overridden(Parameters parameters, const Parameters &changes);
/// For fillIn().
MarkWords wordsOfMarks(const Parameters &parameters);

/// An option of a command, such as `--lr 0.01`, `--lr=0.01`, `optim.lr=0.01` or the switch `--amp`.
struct CommandOption
{
    QString name;
    QString value; ///< Without its quotes; `true` for a switch.
    qsizetype start = 0;
    qsizetype length = 0; ///< Of the value in the command; 0 for a switch.

    /// The parameter whose mark the value is, if it is one.
    [[nodiscard]] QString markedName() const;
};

QList<CommandOption> optionsOf(const QString &command);

} // namespace td

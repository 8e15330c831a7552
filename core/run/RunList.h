#pragma once

#include "core/machine/Machine.h"
#include "core/run/Run.h"

namespace td {

enum class Whose { Own, Everyone };

/// Newest first, from the account's run folders and from labelled containers together.
Result<QList<Run>> listRuns(Machine &machine, const Context &context, Whose whose = Whose::Own);

/// The account's own runs go before those of others with the same name.
Result<Run> findRun(Machine &machine, const QString &nameOrId, const Context &context);

/// Asks Docker only if the run's folder does not tell, so it also works while Docker does not.
Result<QString> findOutputsFolder(Machine &machine, const QString &nameOrId,
                                  const Context &context);

/// Publishes everyone's runs now and after every change, until it is stopped or fails.
Result<> followRuns(Machine &machine, const std::function<void(const QList<Run> &)> &publish,
                    const Context &context);

/// Writes the log to the context's reporter. Stopping this never stops the training.
Result<> readLog(Machine &machine, const Run &run, const LogRequest &request,
                 const Context &context);

} // namespace td

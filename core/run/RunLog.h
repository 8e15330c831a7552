#pragma once

#include "core/machine/Machine.h"
#include "core/run/Run.h"

namespace td {

/// Writes the log to the context's reporter, with a line in the place of what the size limit has
/// dropped. Following goes on across lost links and restarts of the engine, until the run has
/// ended. Stopping this never stops the training.
Result<> readLog(Machine &machine, const Run &run, const LogRequest &request,
                 const Context &context);

/// At most the last `bytes` of the log.
Result<QByteArray> readLogEnding(Machine &machine, const Run &run, qint64 bytes,
                                 const Context &context);

/// The lines that hold one of the newline-separated `words`, with those that follow them. The
/// search is done on the server, and at most the last `bytes` of what it finds come here.
Result<QByteArray> searchLog(Machine &machine, const Run &run, const QString &words, qint64 bytes,
                             const Context &context);

} // namespace td

#pragma once

#include "core/run/FolderReader.h"

namespace td {

/// Whether this account has made the run, and on this server. Servers may share a home folder.
bool belongsTo(const Run &run, const Account &account);

/// Makes one list, newest first, of the runs' folders and the scheduler's tasks. A task without a
/// folder, such as a colleague's, gives a run that is known only by its labels.
Result<QList<Run>> joinRuns(Machine &machine, const QList<Task> &tasks, RunFolders folders,
                            const Context &context);

} // namespace td

#pragma once

#include "core/machine/Machine.h"
#include "core/results/Outputs.h"
#include "core/run/Run.h"

namespace td {

struct KeepRequest
{
    QString folder; ///< On this computer.
    QStringList patterns = {};
    KeepWhen when = KeepWhen::AsTheyAppear;
    /// Between two looks at the server. A file has to look the same at both.
    Milliseconds pace = std::chrono::seconds(5);
    Retention retention = {};
};

/// Brings the matching outputs here, and publishes the paths of those that have arrived. It lasts,
/// across lost links, until the run has ended and all that was asked for is here. Gives what was
/// not asked for, and so is left on the server.
Result<QList<Output>> keepCopies(const RunRef &subject, const KeepRequest &request,
                                 const std::function<void(const QStringList &)> &arrived,
                                 const Context &context);

/// What has no copy here, less the files that the rule is sure to bring.
FileCount countLeftBy(const KeepRule &rule, const QList<Output> &outputs);

/// The saved rule that decides for the run: its own, or else its project's. Null if there is none.
const KeepRule *findKeepRule(const Settings &settings, const Run &run);
/// The run's own rule, or else the one that it has from its project, or else one that copies
/// nothing by itself.
KeepRule keepRuleOf(const Settings &settings, const Run &run);

/// Each run has a folder of its own, so that one run's last.pt never replaces another's.
QString homeFolderOf(const KeepRule &rule);

QString downloadsFolder(const Preferences &preferences);

} // namespace td

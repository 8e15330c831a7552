#pragma once

#include "core/live/Session.h"

/// Opening and ending a Live.
namespace td::live {

/// Live with the run's code, image, parameters and checkpoints. `project` has its settings.
LaunchRequest debugRequest(const RunRef &debugged, Project project);

/// The account's Live that is going for the same purpose as the request, or null.
const Run *findOpen(const QList<Run> &runs, const LaunchRequest &request);
/// A warning if that Live lacks settings of the request, which it can take only at its start.
std::optional<Error> findOutdated(const Run &live, const LaunchRequest &request);

/// The warning for LiveRecord::hasOtherCode.
Error debugsOtherCode(const Run &live);
/// The warning for a Live that has no snapshot.
Error codeIsInImage();

/// A real run of what a Live runs, with the project's code as it is now. `followed` has the Live's
/// command, and the settings of a run that it debugs.
Result<LaunchRequest> realRunRequest(const RunRef &live, const Project &followed);

enum class Remains { Nothing, Results };

/// Deletes a Live that has ended, unless it has files that are nowhere else.
Result<Remains> deleteIfEmpty(const RunRef &live, const Context &context);
/// Copies the last edits back through the session if that answers, stops the Live, and calls
/// deleteIfEmpty().
Result<Remains> end(const RunRef &live, Session *session, const Context &context);

/// An entry for VS Code's launch.json. `folder` is Connected::folder.
QString attachConfiguration(const QString &name, quint16 port, const QString &localFolder,
                            const QString &folder);

} // namespace td::live

#pragma once

#include "core/dashboard/DashboardContainer.h"
#include "core/launch/Submit.h"

namespace td {

struct Launched
{
    QList<Run> runs;                             ///< The run's part on each server.
    std::optional<DashboardContainer> dashboard; ///< For the first server; it is not started yet.
    QList<ReadyShells> shells = {};              ///< One is left for following the log.
};

/// The Run button: stage(), then submit().
Result<Launched> stageAndSubmit(const LaunchRequest &request, Machine &desktop,
                                const QList<Machine *> &servers, const Context &context);

/// The step that follows. The run does not depend on it, so a failure is only a warning.
void startFirstDashboard(Machine &server, const Launched &launched, const Context &context);

/// All the steps, one after the other.
Result<QList<Run>> launchTogether(const LaunchRequest &request, Machine &desktop,
                                  const QList<Machine *> &servers, const Context &context);
Result<Run> launch(const LaunchRequest &request, Machine &desktop, Machine &server,
                   const Context &context);

} // namespace td

#pragma once

#include "core/machine/Machine.h"
#include "core/plan/LaunchRequest.h"

namespace td {

/// The Run button: check, build, ship, data, launch, dashboard. If it fails or is cancelled, it
/// leaves no container and no run folder. A dashboard that cannot start is only a warning.
Result<Run> launch(const LaunchRequest &request, Machine &desktop, Machine &server,
                   const Context &context);

/// The same for one run across servers. Gives its part on each.
Result<QList<Run>> launchTogether(const LaunchRequest &request, Machine &desktop,
                                  const QList<Machine *> &servers, const Context &context);

/// Checks and builds, and gives for each server the command that would make the container.
Result<QList<Command>> previewLaunch(const LaunchRequest &request, Machine &desktop,
                                     const QList<Machine *> &servers, const Context &context);

} // namespace td

#pragma once

#include "core/machine/Machine.h"
#include "core/project/Project.h"
#include "core/run/Run.h"

namespace td {

struct LaunchRequest
{
    Project project;
    QString runName = {};       ///< Empty gives the project's name with the next free number.
    QString trustedDigest = {}; ///< Of the privileges that the user confirmed; see privilegesOf().
};

/// The Run button: check, build, ship, data, launch, dashboard. If it fails or is cancelled, it
/// leaves no container and no run folder. A dashboard that cannot start is only a warning.
Result<Run> launch(const LaunchRequest &request, Machine &desktop, Machine &server,
                   const Context &context);

} // namespace td

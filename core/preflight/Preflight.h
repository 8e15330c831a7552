#pragma once

#include "core/machine/Machine.h"
#include "core/plan/LaunchPlan.h"
#include "core/plan/LaunchRequest.h"

namespace td {

/// What the checks before a launch have settled.
struct PreflightResult
{
    QList<LaunchFacts> facts; ///< For each server, all but those of the image.
    GpuNeed gpuNeed;
    QByteArray secrets; ///< NAME=value lines.
};

/// Finds what is certain to fail before anything is built or sent, and warns of what may.
Result<PreflightResult> preflight(const LaunchRequest &request, Machine &desktop,
                                  const QList<Machine *> &servers, const Context &context);

} // namespace td

#pragma once

#include "core/machine/Machine.h"
#include "core/run/LaunchPlan.h"
#include "core/run/LaunchRequest.h"

namespace td {

/// What the checks before a launch have settled.
struct Clearance
{
    QList<LaunchFacts> facts; ///< For each server, all but those of the image.
    GpuWish gpuWish;
    QByteArray secrets; ///< NAME=value lines.
};

/// Finds what is certain to fail before anything is built or sent, and warns of what may.
Result<Clearance> preflight(const LaunchRequest &request, Machine &desktop,
                            const QList<Machine *> &servers, const Context &context);

} // namespace td

#pragma once

#include "core/machine/Machine.h"
#include "core/plan/LaunchPlan.h"
#include "core/plan/LaunchRequest.h"

/// Finds what is certain to fail before anything is built or sent, and warns of what may.
namespace td {

/// Fails if the project asks for more than the user has allowed it.
Result<> checkTrust(const LaunchRequest &request);

/// The checks that need no server. It gives the project's secrets, as NAME=value lines.
Result<QByteArray> checkProject(const LaunchRequest &request, Machine &desktop, qsizetype servers,
                                const Context &context);

/// What the checks of the servers have settled.
struct CheckedServers
{
    /// For each server, all but those of the image, the code and the versions of datasets.
    QList<LaunchFacts> facts;
    GpuNeed gpuNeed;
};

Result<CheckedServers> checkServers(const LaunchRequest &request, Machine &desktop,
                                    const QList<Machine *> &servers, const Context &context);

} // namespace td

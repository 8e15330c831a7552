#pragma once

#include "core/run/Launch.h"

namespace td {

/// What the checks before a launch have settled.
struct Clearance
{
    QString runName;
    QList<int> gpus;
    QStringList datasetSources; ///< Where each dataset is, or will be, on the server.
    QByteArray secrets;         ///< NAME=value lines.
};

/// Finds what is certain to fail before anything is built or sent; this computer's part first.
Result<Clearance> preflight(const LaunchRequest &request, Machine &desktop, Machine &server,
                            const Context &context);

} // namespace td

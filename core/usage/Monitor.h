#pragma once

#include "core/machine/Machine.h"
#include "core/run/Run.h"
#include "core/usage/Advice.h"

namespace td::usage {

struct Update
{
    Reading reading;
    QList<diagnosis::Finding> advice;
};

struct Pace
{
    Milliseconds readings = std::chrono::seconds(3);
    Milliseconds log = std::chrono::seconds(30);
    Milliseconds strays = std::chrono::minutes(5); ///< Docker walks all that was written for it.
    Patience patience = {};
};

/// What the supervisor has sampled so far, whether or not anyone watched.
Result<QList<Reading>> readHistory(Host &host, const Run &run, const Context &context);

/// Publishes readings until the run ends or this is stopped, across lost links too.
Result<> followResources(Machine &server, const Run &run,
                         const std::function<void(const Update &)> &publish, const Context &context,
                         const Pace &pace = {});

} // namespace td::usage

#pragma once

#include "core/launch/Stage.h"

namespace td {

/// What tells one run of a staged project from another.
struct Trial
{
    QString name = {}; ///< Empty gives the project's name with the next free number.
    QString idEnding = randomHex(6);
    /// It is the launch's only run, so it may take the GPUs, ports and name that the checks found.
    bool isAlone = false;
};

/// The second half of a launch: it reserves the name, makes the run's folder and starts the work.
/// It gives the run's part on each server, as it was at its start.
///
/// Until the work starts, a failure or a cancel leaves nothing behind. From then on nothing here
/// removes the run, and a cancel is ignored.
Result<QList<Run>> submit(const Staged &staged, const Trial &trial, const Context &context);

} // namespace td

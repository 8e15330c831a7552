#pragma once

#include "core/plan/LaunchPlan.h"

/// The run's home, and the models and downloads that its libraries look for there.
namespace td {

/// `isGuest` says that the run is an account that the image does not know.
QString homeOf(const LaunchFacts &facts, bool isGuest);

/// What makes the libraries find them.
QList<Variable> homeVariables(const LaunchFacts &facts, bool isGuest);
Result<> addPretrained(Workload &workload, const LaunchFacts &facts, bool isGuest);

/// Lets the account work in an image that does not know it. The mounts have to be complete.
void addGuest(Workload &workload, const LaunchFacts &facts, const Run &run);

} // namespace td

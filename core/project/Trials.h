#pragma once

#include "core/project/Spec.h"

/// From a sweep to the parameters of its trials.
namespace td {

constexpr qsizetype kMostTrials = 5000;

/// Says what is wrong with its names, its ranges or its size.
Result<> checkSweep(const Sweep &sweep);
QStringList sweptNames(const Sweep &sweep);

/// The same range always gives the same values. `name` makes one seed serve several parameters.
QStringList valuesOfRange(const Range &range, const QString &name);

/// All parameters of each trial, in the order in which they start: the last axis changes fastest.
/// Random ranges are drawn together, and count as one axis.
Result<QList<Parameters>> trialsOf(const Sweep &sweep, const Parameters &defaults);
/// The same for a project, whose command has to use each parameter that is swept.
Result<QList<Parameters>> trialsOf(const Spec &spec);

/// The settings of a single run. A parameter that only the sweep names gets its first value.
Spec withoutSweep(Spec spec);
/// Applies `NAME=VALUE`. A parameter that is set is no longer swept.
Result<> setParameter(Spec &spec, const QString &assignment);

} // namespace td

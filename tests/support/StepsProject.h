#pragma once

#include "core/plan/LaunchRequest.h"
#include "tests/support/Lab.h"

namespace td::test {

/// Writes the project `job`: tests/support/steps.py on the lab's Python, with a local dataset and
/// one GPU. `yaml` adds to its settings, and may replace them.
LaunchRequest writeStepsProject(const QString &folder, const QByteArray &yaml = {});

/// All of a run's log so far.
QString logOf(Machine &server, const QString &name);
/// As runs --json spells it; empty if there is no such run.
QString stateOf(Machine &server, const QString &name);

} // namespace td::test

#pragma once

#include "core/plan/LaunchPlan.h"

namespace td {

/// What the supervisor of a Live runs in the place of the project's command.
inline const QString kLiveCommand =
    uR"(sh "$TRAINDOCK_SCRIPTS/live-start.sh" "$TRAINDOCK_STATE" "${TRAINDOCK_MANIFEST-}")"_s;

/// Gives the plan the agent and all that it needs. `checkpoint` is the path that {checkpoint}
/// stands for, if there is one.
void addLiveAgent(LaunchPlan &plan, const LaunchFacts &facts, const QString &checkpoint);

/// The spec's command as a run would have it, with its launcher and its parameters, for a Live that
/// is going.
Result<QString> liveCommand(const RunRecord &live, const Spec &spec);

} // namespace td

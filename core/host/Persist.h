#pragma once

#include "core/base/Context.h"
#include "core/base/Fd.h"

#include <functional>

namespace td {

using Attempt = std::function<Result<>(const std::function<void()> &underWay)>;

/// How long a transfer waits for a lost link to come back.
constexpr Milliseconds kTransferPatience = std::chrono::seconds(60);

/// Keeps long-lived work going across lost links. `attempt` calls its argument once it is under
/// way. From then on, a fault that may pass is reported as a status and the attempt is repeated,
/// with back-off. A fault before that, or of another kind, is the result. So is one that outlasts
/// `patience` without the work getting under way again.
Result<> persist(const Context &context, const Attempt &attempt,
                 std::optional<Milliseconds> patience = {});

} // namespace td

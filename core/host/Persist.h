#pragma once

#include "core/base/Context.h"

#include <functional>

namespace td {

/// Keeps long-lived work going across lost links. `attempt` calls its argument once it is under
/// way. From then on, a fault that may pass is reported as a status and the attempt is repeated,
/// with back-off. A fault before that, or of another kind, is the result.
Result<> persist(const Context &context,
                 const std::function<Result<>(const std::function<void()> &underWay)> &attempt);

} // namespace td

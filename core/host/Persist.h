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

/// For a transfer in persist(): counts as under way only if less is left than ever before. A link
/// that passes small commands and dies on all else would otherwise be tried for ever.
class ProgressGuard
{
public:
    void note(qint64 workLeft, const std::function<void()> &underWay)
    {
        if (workLeft < std::exchange(m_least, std::min(m_least, workLeft)))
            underWay();
    }

private:
    qint64 m_least = std::numeric_limits<qint64>::max();
};

} // namespace td

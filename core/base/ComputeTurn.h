#pragma once

#include <mutex>

namespace td {

/// Held by a worker while it parses or writes out what a server has said, and never while it waits.
/// Many servers answer at once after a start or a wake-up. In turns, they leave the window a core.
[[nodiscard]] inline std::unique_lock<std::mutex> takeComputeTurn()
{
    static std::mutex mutex;
    return std::unique_lock(mutex);
}

} // namespace td

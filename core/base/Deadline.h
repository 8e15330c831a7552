#pragma once

#include "core/base/Fd.h"

#include <functional>
#include <stop_token>

namespace td {

/// A stop token that is stopped when another is, or when a time is up. One thread serves all.
class Deadline
{
public:
    Deadline(const std::stop_token &outer, Milliseconds limit);
    ~Deadline();
    Q_DISABLE_COPY_MOVE(Deadline)

    [[nodiscard]] std::stop_token token() const { return m_source.get_token(); }
    /// Whether it was the time, and not the other token, that has stopped it.
    [[nodiscard]] bool hasPassed() const;

private:
    const std::stop_token m_outer;
    const Clock::time_point m_time;
    std::stop_source m_source;
    const std::stop_callback<std::function<void()>> m_relay;
};

} // namespace td

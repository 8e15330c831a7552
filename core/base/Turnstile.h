#pragma once

#include "core/base/Result.h"

#include <condition_variable>
#include <mutex>

namespace td {

/// A mutex for long work, such as a login, whose wait a stop request ends.
class Turnstile
{
public:
    /// Calls `work` once no other thread is in, and gives its Result.
    template <typename Work>
    auto pass(const std::stop_token &stop, Work work) -> decltype(work())
    {
        std::unique_lock lock(m_mutex);
        if (stop.stop_requested() || !m_left.wait(lock, stop, [this] { return !m_occupied; }))
            return Error::cancelled();
        m_occupied = true;
        lock.unlock();
        auto result = work();
        lock.lock();
        m_occupied = false;
        m_left.notify_all();
        return result;
    }

private:
    std::mutex m_mutex;
    std::condition_variable_any m_left;
    bool m_occupied = false;
};

} // namespace td

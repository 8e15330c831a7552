#include "core/base/Deadline.h"

#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>

namespace td {
namespace {

class DeadlineTimer
{
public:
    /// It is never destroyed, because workers may still have deadlines while the program exits.
    static DeadlineTimer &instance()
    {
        static auto *const timer = new DeadlineTimer;
        return *timer;
    }

    void add(Clock::time_point time, const std::stop_source &source)
    {
        const std::lock_guard lock(m_mutex);
        m_pending.emplace(time, source);
        m_changed.notify_one();
    }

    void remove(Clock::time_point time, const std::stop_source &source)
    {
        const std::lock_guard lock(m_mutex);
        for (auto [next, end] = m_pending.equal_range(time); next != end;)
            next = next->second == source ? m_pending.erase(next) : std::next(next);
    }

private:
    DeadlineTimer()
    {
        std::thread([this] { serve(); }).detach();
    }

    void serve()
    {
        for (std::unique_lock lock(m_mutex);;) {
            if (m_pending.empty()) {
                m_changed.wait(lock);
            } else if (const Clock::time_point next = m_pending.begin()->first;
                       Clock::now() < next) {
                m_changed.wait_until(lock, next);
            } else {
                const std::stop_source due = m_pending.extract(m_pending.begin()).mapped();
                lock.unlock();
                due.request_stop();
                lock.lock();
            }
        }
    }

    std::mutex m_mutex;
    std::condition_variable m_changed;
    std::multimap<Clock::time_point, std::stop_source> m_pending;
};

} // namespace

Deadline::Deadline(const std::stop_token &outer, Milliseconds limit)
    : m_outer(outer),
      m_time(Clock::now() + limit),
      m_relay(outer, [this] { m_source.request_stop(); })
{
    DeadlineTimer::instance().add(m_time, m_source);
}

Deadline::~Deadline()
{
    DeadlineTimer::instance().remove(m_time, m_source);
}

bool Deadline::hasPassed() const
{
    return m_source.stop_requested() && !m_outer.stop_requested();
}

} // namespace td

#pragma once

#include "core/base/Fd.h"

#include <QList>

#include <functional>
#include <mutex>
#include <utility>

namespace td::live {

class AgentClient;

/// Hands calls from any thread to the one that serves a Session.
class CallQueue
{
public:
    using Call = std::function<void(AgentClient &)>;

    void post(Call call)
    {
        const std::scoped_lock lock(m_mutex);
        m_calls.append(std::move(call));
        m_waker.wake();
    }

    QList<Call> takeAll()
    {
        const std::scoped_lock lock(m_mutex);
        m_waker.reset();
        return std::exchange(m_calls, {});
    }

    /// It is readable while calls are waiting.
    [[nodiscard]] int descriptor() const { return m_waker.descriptor(); }

private:
    const Waker m_waker;
    std::mutex m_mutex; // Guards m_calls.
    QList<Call> m_calls;
};

} // namespace td::live

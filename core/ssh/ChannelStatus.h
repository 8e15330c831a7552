#pragma once

#include "core/base/Fd.h"

#include <QSize>

#include <atomic>
#include <condition_variable>
#include <memory>
#include <mutex>

namespace td::ssh {

/// What the I/O thread and a worker tell each other about one channel.
class ChannelStatus
{
public:
    explicit ChannelStatus(std::shared_ptr<const Waker> ioThread) : m_ioThread(std::move(ioThread))
    {}

    // For the worker.
    Result<> waitUntilOpened(const std::stop_token &stop);
    [[nodiscard]] bool isOpened() const;
    /// The exit code, or why there is none.
    Result<int> waitUntilEnded(const std::stop_token &stop);
    /// The same, if the channel has ended.
    [[nodiscard]] std::optional<Result<int>> outcome() const;
    void resize(QSize grid);
    void abandon();

    // For the I/O thread.
    void setOpened();
    void setEnded(Result<int> outcome);
    std::optional<QSize> takeResize();
    [[nodiscard]] bool isAbandoned() const { return m_abandoned; }

    std::atomic<qint64> bytesSent = 0;
    std::atomic<qint64> bytesReceived = 0;

private:
    std::shared_ptr<const Waker> m_ioThread;
    std::atomic<bool> m_abandoned = false;
    mutable std::mutex m_mutex;
    std::condition_variable_any m_changed;
    bool m_opened = false;
    std::optional<Result<int>> m_outcome;
    std::optional<QSize> m_resize;
};

} // namespace td::ssh

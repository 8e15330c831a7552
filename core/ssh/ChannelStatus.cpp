#include "core/ssh/ChannelStatus.h"

namespace td::ssh {

void ChannelStatus::setOpened()
{
    const std::lock_guard lock(m_mutex);
    m_opened = true;
    m_changed.notify_all();
}

void ChannelStatus::setEnded(Result<int> outcome)
{
    const std::lock_guard lock(m_mutex);
    m_outcome = std::move(outcome);
    m_changed.notify_all();
}

Result<> ChannelStatus::waitUntilOpened(const std::stop_token &stop)
{
    std::unique_lock lock(m_mutex);
    if (!m_changed.wait(lock, stop, [this] { return m_opened || m_outcome; }))
        return Error::cancelled();
    if (!m_opened && !*m_outcome)
        return m_outcome->error();
    return {};
}

bool ChannelStatus::isOpened() const
{
    const std::lock_guard lock(m_mutex);
    return m_opened;
}

Result<int> ChannelStatus::waitUntilEnded(const std::stop_token &stop)
{
    std::unique_lock lock(m_mutex);
    if (!m_changed.wait(lock, stop, [this] { return m_outcome.has_value(); }))
        return Error::cancelled();
    return *m_outcome;
}

std::optional<Result<int>> ChannelStatus::outcome() const
{
    const std::lock_guard lock(m_mutex);
    return m_outcome;
}

void ChannelStatus::resize(QSize grid)
{
    const std::lock_guard lock(m_mutex);
    m_resize = grid;
    m_ioThread->wake();
}

std::optional<QSize> ChannelStatus::takeResize()
{
    const std::lock_guard lock(m_mutex);
    return std::exchange(m_resize, std::nullopt);
}

void ChannelStatus::abandon()
{
    m_abandoned = true;
    m_ioThread->wake();
}

} // namespace td::ssh

#pragma once

#include "core/ssh/Channel.h"

#include <list>
#include <thread>

namespace td::ssh {

/// A logged-in session and the one I/O thread that serves all of its channels. Workers never touch
/// libssh: they hand in a request and then use plain sockets.
class Connection
{
public:
    Connection(Session session, QString hostName);
    Q_DISABLE_COPY_MOVE(Connection)

    /// Any thread. On a dead connection the status ends with the reason.
    std::shared_ptr<ChannelStatus> open(ChannelRequest request);
    /// Any thread.
    [[nodiscard]] bool isAlive() const;

private:
    void serve(const std::stop_token &stop);
    Error pumpUntilLost(ssh_event event, const std::stop_token &stop);
    void adoptRequests();
    bool advanceChannels();
    void fitSendQueue();
    void wait(Milliseconds timeout);
    [[nodiscard]] Error lost(const QString &detail) const;

    // I/O thread only. The session is declared before its channels, so that it dies after them.
    ssh_counter_struct m_traffic{};
    std::optional<Session> m_session;
    std::list<Channel> m_channels;
    int m_sendQueue = 0;

    const QString m_hostName;
    const std::shared_ptr<const Waker> m_waker = std::make_shared<Waker>();
    mutable std::mutex m_mutex; // Guards the next two.
    std::vector<ChannelRequest> m_requests;
    std::optional<Error> m_failure;

    std::jthread m_thread; // Last, so that it is joined first.
};

} // namespace td::ssh

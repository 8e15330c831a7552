#pragma once

#include "core/host/Process.h"
#include "core/ssh/RemoteShell.h"
#include "core/ssh/Session.h"

#include <libssh/callbacks.h>

#include <array>
#include <condition_variable>
#include <mutex>
#include <variant>

namespace td::ssh {

/// How the I/O thread tells a waiting worker about its channel.
class ChannelStatus
{
public:
    void setOpened();
    void setEnded(Result<int> outcome);
    Result<> waitUntilOpened(const std::stop_token &stop);
    /// The exit code, or why there is none.
    Result<int> waitUntilEnded(const std::stop_token &stop);

private:
    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    bool m_opened = false;
    std::optional<Result<int>> m_outcome;
};

struct LoopbackPort
{
    quint16 number = 0;
};

struct ChannelRequest
{
    std::variant<RemoteCommand, LoopbackPort> purpose;
    /// Closing the other end of `streams.output` abandons the channel. A TCP stream has one socket
    /// as both input and output, and no `errors`.
    Process::Streams streams;
    std::shared_ptr<ChannelStatus> status = std::make_shared<ChannelStatus>();
};

/// Pumps one SSH channel to and from local sockets, with bounded buffers. I/O thread only.
class Channel
{
public:
    Channel(const Session &session, QString hostName, ChannelRequest request);
    ~Channel();
    Q_DISABLE_COPY_MOVE(Channel)

    /// Does what can be done without waiting. True if that may have made more possible.
    bool advance();
    void fail(const Error &error) { end(error); }

    /// Appends this channel's descriptors; takeEvents() gets them back after poll().
    void addPollRequests(std::vector<pollfd> &requests);
    void takeEvents(const std::vector<pollfd> &results);

    [[nodiscard]] bool isDone() const { return m_state == State::Done; }
    /// The server is out of session slots, so advance() has to be called again by the clock.
    [[nodiscard]] bool isWaitingForSlot() const { return m_state == State::WaitingForSlot; }

private:
    enum class State { Opening, WaitingForSlot, Starting, Running, Done };

    /// One of the two streams from the server.
    struct Incoming
    {
        Fd socket;
        PreambleFilter filter;
        quint32 buffered = 0; ///< Held by libssh, which keeps the server's window shut meanwhile.
        QByteArray queue;

        [[nodiscard]] bool isDrained() const { return buffered == 0 && queue.isEmpty(); }
    };

    [[nodiscard]] const RemoteCommand *command() const;
    [[nodiscard]] bool canSend() const;
    bool open();
    void refused();
    bool startCommand();
    bool pump();
    bool deliver(Incoming &incoming, int isStderr);
    bool send();
    [[nodiscard]] Result<int> outcome() const;
    void end(Result<int> outcome);
    void release();

    const Session &m_session;
    QString m_hostName;
    std::variant<RemoteCommand, LoopbackPort> m_purpose;
    std::shared_ptr<ChannelStatus> m_status;
    Owned<ssh_channel_struct, ssh_channel_free> m_handle;
    ssh_channel_callbacks_struct m_callbacks{};
    State m_state = State::Opening;
    Clock::time_point m_retryAt;
    int m_refusals = 0;

    Fd m_input;
    QByteArray m_outgoing;
    std::array<Incoming, 2> m_incoming; ///< stdout, stderr
    size_t m_pollIndex = 0;
    bool m_hungUp = false; ///< The local end takes nothing more.
    bool m_remoteEnded = false;
    bool m_endPassedOn = false;
    bool m_remoteClosed = false;
    std::optional<int> m_exitCode;
};

} // namespace td::ssh

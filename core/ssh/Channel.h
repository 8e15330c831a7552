#pragma once

#include "core/host/Process.h"
#include "core/ssh/ChannelStatus.h"
#include "core/ssh/RemoteShell.h"
#include "core/ssh/Session.h"

#include <libssh/callbacks.h>

#include <array>
#include <variant>

namespace td::ssh {

struct TcpTarget
{
    QString host;
    quint16 port = 0;
    QString socket = {}; ///< The path of a Unix socket, in the place of both.
};

struct ChannelRequest
{
    std::variant<RemoteCommand, TcpTarget> purpose;
    /// Closing the other end of `streams.output` abandons the channel. A TCP stream has one socket
    /// as both input and output, and no `errors`.
    Process::Streams streams;
    std::shared_ptr<ChannelStatus> status = {}; ///< The connection makes it.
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

    /// A tunnel's stream or a terminal, where someone waits for each reply.
    [[nodiscard]] bool isInteractive() const { return !command() || command()->terminal; }
    [[nodiscard]] bool isDone() const { return m_state == State::Done; }

private:
    /// In order; only a terminal passes through them all.
    enum class State { Opening, AskingForTerminal, SettingLanguage, Starting, Running, Done };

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
    int request();
    bool startCommand();
    bool pump();
    bool deliver(Incoming &incoming, int isStderr);
    bool send();
    [[nodiscard]] Result<int> outcome() const;
    [[nodiscard]] Error cannotRun(const QString &detail) const;
    void end(Result<int> outcome);
    void release();

    const Session &m_session;
    QString m_hostName;
    std::variant<RemoteCommand, TcpTarget> m_purpose;
    std::shared_ptr<ChannelStatus> m_status;
    Owned<ssh_channel_struct, ssh_channel_free> m_handle;
    ssh_channel_callbacks_struct m_callbacks{};
    State m_state = State::Opening;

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

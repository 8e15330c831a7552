#include "core/ssh/Channel.h"

#include "core/base/Text.h"
#include "core/host/Host.h"

#include <sys/socket.h>

namespace td::ssh {
namespace {

// One SSH packet. Writing no more at a time lets the channels take turns.
constexpr qsizetype kPacket = 32 * 1024 - 64;
constexpr int kKilledBySignal = 128;

} // namespace

Channel::Channel(const Session &session, QString hostName, ChannelRequest request)
    : m_session(session),
      m_hostName(std::move(hostName)),
      m_purpose(std::move(request.purpose)),
      m_status(std::move(request.status)),
      m_input(std::move(request.streams.input))
{
    m_incoming[0].socket = std::move(request.streams.output);
    m_incoming[1].socket = std::move(request.streams.errors);
    for (Incoming &incoming : m_incoming)
        incoming.filter = PreambleFilter(command() ? command()->marker : QByteArray());

    // These fire inside any libssh call on the session, so they only take notes.
    ssh_callbacks_init(&m_callbacks);
    m_callbacks.userdata = this;
    m_callbacks.channel_data_function = [](ssh_session, ssh_channel, void *, uint32_t buffered,
                                           int isStderr, void *self) {
        static_cast<Channel *>(self)->m_incoming[isStderr != 0].buffered = buffered;
        return 0;
    };
    m_callbacks.channel_eof_function = [](ssh_session, ssh_channel, void *self) {
        static_cast<Channel *>(self)->m_remoteEnded = true;
    };
    m_callbacks.channel_close_function = [](ssh_session, ssh_channel, void *self) {
        static_cast<Channel *>(self)->m_remoteClosed = true;
    };
    m_callbacks.channel_exit_status_function = [](ssh_session, ssh_channel, int code, void *self) {
        static_cast<Channel *>(self)->m_exitCode = code;
    };
    m_callbacks.channel_exit_signal_function = [](ssh_session, ssh_channel, const char *, int,
                                                  const char *, const char *, void *self) {
        static_cast<Channel *>(self)->m_exitCode = kKilledBySignal;
    };
}

Channel::~Channel()
{
    release();
}

const RemoteCommand *Channel::command() const
{
    return std::get_if<RemoteCommand>(&m_purpose);
}

bool Channel::advance()
{
    switch (m_state) {
    case State::Opening:
        return open();
    case State::AskingForTerminal:
    case State::SettingLanguage:
    case State::Starting:
        return startCommand();
    case State::Running:
        return pump();
    case State::Done:
        break;
    }
    return false;
}

// Even an abandoned channel waits for the answer here: freed earlier, it would stay open remotely.
bool Channel::open()
{
    if (!m_handle) {
        m_handle.reset(ssh_channel_new(m_session.get()));
        ssh_set_channel_callbacks(m_handle.get(), &m_callbacks);
    }
    const auto *target = std::get_if<TcpTarget>(&m_purpose);
    const int status =
        !target ? ssh_channel_open_session(m_handle.get())
        : target->socket.isEmpty()
            ? ssh_channel_open_forward(m_handle.get(), target->host.toUtf8().constData(),
                                       target->port, "127.0.0.1", 0)
            : ssh_channel_open_forward_unix(m_handle.get(), target->socket.toUtf8().constData(),
                                            "127.0.0.1", 0);
    if (status == SSH_AGAIN)
        return false;
    if (status != SSH_OK) {
        refused();
    } else if (!command()) {
        m_state = State::Running;
        m_status->setOpened();
    } else if (m_hungUp) {
        end(Error::cancelled());
    } else {
        m_state = command()->terminal ? State::AskingForTerminal : State::Starting;
    }
    return true;
}

void Channel::refused()
{
    const QString reason = m_session.lastError();
    if (command()) {
        end(Error{ErrorCode::Busy, Tr::tr("%1 refuses to run another command.").arg(m_hostName),
                  Tr::tr("Close some shells, logs or transfers, or have MaxSessions raised in its "
                         "sshd_config."),
                  reason});
    } else if (reason.contains(u"error (1)")) { // SSH_OPEN_ADMINISTRATIVELY_PROHIBITED
        end(Error{ErrorCode::ForwardingProhibited,
                  Tr::tr("%1 forbids port forwarding (AllowTcpForwarding no).").arg(m_hostName),
                  Tr::tr("Ask its administrator to set “AllowTcpForwarding local” in sshd_config. "
                         "Launching, logs and downloads work without it."),
                  reason});
    } else {
        end(Error{ErrorCode::NotFound,
                  Tr::tr("Nothing listens on port %1 of %2.")
                      .arg(QString::number(std::get<TcpTarget>(m_purpose).port), m_hostName),
                  Tr::tr("Check the port, and that the service there is running."), reason});
    }
}

int Channel::request()
{
    const RemoteCommand &wanted = *command();
    if (m_state == State::AskingForTerminal) {
        return ssh_channel_request_pty_size(m_handle.get(), kTerminalType, wanted.terminal->width(),
                                            wanted.terminal->height());
    }
    if (m_state == State::SettingLanguage) // For accounts that set none; the server may decline.
        return ssh_channel_request_env(m_handle.get(), "LANG", "C.UTF-8") == SSH_AGAIN ? SSH_AGAIN
                                                                                       : SSH_OK;
    return wanted.line.isEmpty()
               ? ssh_channel_request_shell(m_handle.get())
               : ssh_channel_request_exec(m_handle.get(), wanted.line.constData());
}

bool Channel::startCommand()
{
    const int status = request();
    if (status == SSH_AGAIN && !m_remoteClosed)
        return false;
    if (status == SSH_ERROR) {
        end(cannotRun(m_session.lastError()));
        return true;
    }
    m_state = State(int(m_state) + 1);
    if (m_state == State::Running && m_incoming[0].filter.isOpen())
        m_status->setOpened();
    return true;
}

bool Channel::pump()
{
    Incoming &output = m_incoming[0];
    bool moved = deliver(output, 0);
    moved = deliver(m_incoming[1], 1) || moved;
    moved = send() || moved;
    if (const auto grid = m_status->takeResize())
        ssh_channel_change_pty_size(m_handle.get(), grid->width(), grid->height());

    const bool drained = output.isDrained() && m_incoming[1].isDrained();
    if (m_remoteClosed && drained) {
        end(outcome());
    } else if (m_hungUp && command()) {
        ssh_channel_request_send_signal(m_handle.get(), "TERM");
        end(Error::cancelled());
    } else if ((m_hungUp && !m_input) || m_status->isAbandoned()) {
        // After a hang-up, a stream's last bytes still had to go out.
        end(0);
    } else if (m_remoteEnded && drained && !command() && !std::exchange(m_endPassedOn, true)) {
        ::shutdown(output.socket.get(), SHUT_WR);
    }
    return moved || isDone();
}

bool Channel::deliver(Incoming &incoming, int isStderr)
{
    bool moved = false;
    // Any read reopens the window, so reading only a part would let libssh's buffer grow forever.
    if (incoming.queue.isEmpty() && incoming.buffered > 0) {
        QByteArray piece(std::exchange(incoming.buffered, 0), Qt::Uninitialized);
        const int count = ssh_channel_read_timeout(m_handle.get(), piece.data(),
                                                   uint32_t(piece.size()), isStderr, 0);
        piece.truncate(std::max(count, 0));
        m_status->bytesReceived += piece.size();
        incoming.queue = incoming.filter.pass(piece);
        if (isStderr == 0 && incoming.filter.isOpen())
            m_status->setOpened();
        moved = true;
    }
    const Transfer transfer = sendSome(incoming.socket, incoming.queue);
    if (transfer.ended) {
        incoming.queue.clear();
        m_hungUp = true;
    }
    return moved || transfer.bytes > 0;
}

bool Channel::canSend() const
{
    // Until the marker has come, an rc file could swallow stdin.
    return m_state == State::Running && m_input && !m_remoteClosed &&
           m_incoming[0].filter.isOpen() && ssh_channel_window_size(m_handle.get()) > 0 &&
           (ssh_get_status(m_session.get()) & SSH_WRITE_PENDING) == 0;
}

bool Channel::send()
{
    if (!canSend())
        return false;
    if (m_outgoing.isEmpty() && receiveSome(m_input, m_outgoing, kPacket).ended) {
        ssh_channel_send_eof(m_handle.get());
        m_input.close();
        return true;
    }
    if (m_outgoing.isEmpty())
        return false;
    const int count =
        ssh_channel_write(m_handle.get(), m_outgoing.constData(), uint32_t(m_outgoing.size()));
    if (count < 0) {
        m_input.close();
        return true;
    }
    m_outgoing.remove(0, count);
    m_status->bytesSent += count;
    return count != 0;
}

void Channel::addPollRequests(std::vector<pollfd> &requests)
{
    m_pollIndex = requests.size();
    // With no events asked for, poll() still reports a hang-up.
    for (const Incoming &incoming : m_incoming) {
        requests.push_back({m_hungUp ? -1 : incoming.socket.get(),
                            short(incoming.queue.isEmpty() ? 0 : POLLOUT), 0});
    }
    requests.push_back({canSend() && m_outgoing.isEmpty() ? m_input.get() : -1, POLLIN, 0});
}

void Channel::takeEvents(const std::vector<pollfd> &results)
{
    for (const size_t index : {m_pollIndex, m_pollIndex + 1})
        m_hungUp = m_hungUp || (results[index].revents & (POLLHUP | POLLERR)) != 0;
}

Error Channel::cannotRun(const QString &detail) const
{
    return {ErrorCode::Failed, Tr::tr("The account on %1 cannot run commands.").arg(m_hostName),
            Tr::tr("Log in with ssh in a terminal. The account needs a working shell, sh and "
                   "base64, and a password that has not expired."),
            detail};
}

Result<int> Channel::outcome() const
{
    constexpr int kShownLines = 10;
    const auto &[output, errors] = m_incoming;
    if (!output.filter.isOpen())
        return cannotRun(
            lastLines(output.filter.preamble() + errors.filter.preamble(), kShownLines));
    return m_exitCode.value_or(command() ? kKilledBySignal : 0);
}

void Channel::end(Result<int> outcome)
{
    release();
    m_status->setEnded(std::move(outcome));
    m_state = State::Done;
}

void Channel::release()
{
    // libssh keeps a freed channel until the server confirms, and would go on calling back.
    if (m_handle)
        ssh_remove_channel_callbacks(m_handle.get(), &m_callbacks);
    m_handle.reset();
}

} // namespace td::ssh

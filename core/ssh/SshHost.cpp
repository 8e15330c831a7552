#include "core/ssh/SshHost.h"

#include "core/ssh/Tunnel.h"

#include <deque>

namespace td {

class SshProcess final : public TerminalProcess
{
public:
    SshProcess(Streams streams, std::shared_ptr<ssh::ChannelStatus> status)
        : TerminalProcess(std::move(streams)), m_status(std::move(status))
    {}

    void resize(QSize grid) override { m_status->resize(grid); }
    [[nodiscard]] bool hasStarted() const { return m_status->isOpened(); }
    [[nodiscard]] bool isRunning(const std::stop_token &stop) const
    {
        return m_status->waitUntilOpened(stop) && !m_status->outcome();
    }

private:
    Result<int> waitForExit(const std::stop_token &stop) override
    {
        return m_status->waitUntilEnded(stop);
    }

    std::shared_ptr<ssh::ChannelStatus> m_status;
};

namespace {

using namespace std::chrono_literals;

/// sshd allows only so many commands on a connection (MaxSessions). Beyond that they go on another
/// connection, or, where logging in takes the user, wait their turn.
Result<std::unique_ptr<SshProcess>> openSession(ssh::Dialer &dialer,
                                                const ssh::RemoteCommand &command,
                                                const std::function<void()> &makeRoom,
                                                const Context &context)
{
    constexpr size_t kMaxConnections = 16;
    Error refusal;
    // Whoever asks more often gets the next free place, so the user's work goes first.
    const Milliseconds pause = context.priority == Priority::User ? 100ms : 500ms;
    for (Milliseconds waited = 0ms; waited < 2min; waited += pause) {
        TD_TRY(connections, dialer.connections(context));
        for (const auto &connection : connections) {
            TD_TRY(plumbing, makePlumbing());
            const auto status = connection->open({command, std::move(plumbing.command)});
            const auto opened = status->waitUntilOpened(context.stop);
            if (opened)
                return std::make_unique<SshProcess>(std::move(plumbing.caller), status);
            refusal = opened.error();
            if (refusal.code != ErrorCode::Busy)
                return refusal;
        }
        makeRoom();
        // Most commands are brief, so one short wait comes before the cost of a login.
        if (waited >= 250ms && connections.size() < kMaxConnections)
            dialer.addConnection(connections, context.stop);
        TD_CHECK(sleepFor(pause, context.stop));
    }
    return refusal;
}

} // namespace

struct SshHost::Shells
{
    std::deque<std::unique_ptr<SshProcess>> waiting;
};

SshHost::SshHost(QString name, SshAddress address, QString configFile,
                 std::shared_ptr<Secrets> secrets)
    : m_name(std::move(name)),
      m_dialer(std::make_shared<ssh::Dialer>(m_name, std::move(address), std::move(configFile),
                                             std::move(secrets))),
      m_tunnels(std::make_shared<ssh::TunnelList>())
{}

Result<> SshHost::connect(const Context &context)
{
    TD_CHECK(m_dialer->connections(context));
    return {};
}

std::optional<Error> SshHost::doubtOfRoute() const
{
    return m_dialer->doubtOfRoute();
}

Result<std::unique_ptr<Process>> SshHost::start(const Command &command, StreamMode mode,
                                                const Context &context)
{
    TD_CHECK(context.checkStop());
    const QString script = launcherScript(command, mode);
    std::unique_ptr<Process> shell = takeShell(mode, context);
    if (!shell)
        return openSession(
            *m_dialer, ssh::wrapForLoginShell(script), [this] { endShells(); }, context);
    // With the braces, a script that arrives only in part is a syntax error and does nothing.
    const QByteArray text = "{ " + script.toUtf8() + "\n}";
    shell->send(QByteArray::number(text.size()) + '\n' + text);
    TD_CHECK(shell->flush(context.stop));
    return shell;
}

ReadyShells SshHost::startShells(int count)
{
    const ssh::Connections connections = m_dialer->living();
    const std::lock_guard lock(m_shellsMutex);
    std::shared_ptr<Shells> shells = m_shells.lock();
    if (!shells)
        m_shells = shells = std::make_shared<Shells>();
    while (!connections.empty() && std::ssize(shells->waiting) < count) {
        Result<Plumbing> plumbing = makePlumbing();
        if (!plumbing)
            break;
        const auto status = connections.front()->open(
            {ssh::wrapForLoginShell(uR"sh(read -r size && eval "$(head -c "$size")")sh"_s),
             std::move(plumbing->command)});
        shells->waiting.push_back(
            std::make_unique<SshProcess>(std::move(plumbing->caller), status));
    }
    return shells;
}

std::unique_ptr<Process> SshHost::takeShell(StreamMode mode, const Context &context)
{
    // They are there for what the user is waiting for.
    while (context.priority == Priority::User) {
        std::unique_lock lock(m_shellsMutex);
        const std::shared_ptr<Shells> shells = m_shells.lock();
        // Waiting for one that is still starting pays only for a command that has input to send.
        if (!shells || shells->waiting.empty() ||
            (mode != StreamMode::Piped && !shells->waiting.front()->hasStarted()))
            break;
        std::unique_ptr<SshProcess> shell = std::move(shells->waiting.front());
        shells->waiting.pop_front();
        lock.unlock();
        // The server may have refused it, or the link may have been lost since.
        if (shell->isRunning(context.stop))
            return shell;
    }
    return {};
}

void SshHost::endShells()
{
    const std::lock_guard lock(m_shellsMutex);
    if (const std::shared_ptr<Shells> shells = m_shells.lock())
        shells->waiting.clear();
}

Result<std::unique_ptr<TerminalProcess>>
SshHost::openTerminal(const std::optional<Command> &command, QSize grid, const Context &context)
{
    const QByteArray line =
        command ? ssh::loginShellLine(u"exec "_s + command->toShell()) : QByteArray();
    return openSession(*m_dialer, {line, {}, grid}, [this] { endShells(); }, context);
}

Result<Fd> SshHost::openStream(quint16 port, const Context &context)
{
    return m_dialer->openStream({u"127.0.0.1"_s, port}, context);
}

Result<std::unique_ptr<Forward>> SshHost::forward(const ForwardRequest &request)
{
    TD_TRY(listener, listenOnLoopback(request.preferredLocalPort));
    return std::make_unique<ssh::Tunnel>(request, std::move(listener), m_dialer, m_tunnels);
}

QList<ForwardStatus> SshHost::forwards() const
{
    const std::lock_guard lock(m_tunnels->mutex);
    return {m_tunnels->tunnels.begin(), m_tunnels->tunnels.end()};
}

} // namespace td

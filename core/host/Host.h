#pragma once

#include "core/host/Runner.h"

#include <QSize>

namespace td {

struct ForwardRequest
{
    QString label;
    quint16 port = 0; ///< On the host's loopback.
    /// Taken if a new listener is needed and it is free; otherwise a port near it is.
    quint16 preferredLocalPort = 0;
    QString socket = {}; ///< The path of a Unix socket on a server, in the place of `port`.
    bool operator==(const ForwardRequest &) const = default;
};

/// A forward at one moment.
struct ForwardStatus
{
    ForwardRequest request;
    quint16 localPort = 0;
    int connections = 0;
    qint64 bytesSent = 0;
    qint64 bytesReceived = 0;
    std::optional<Error> problem = {}; ///< Why the latest client did not get through.
};

/// Keeps a port of a Host's loopback reachable on this computer's loopback while it lives, across
/// lost links too. Destroy it on a worker: that waits for its thread.
class Forward
{
public:
    explicit Forward(quint16 localPort) : m_localPort(localPort) {}
    virtual ~Forward() = default;
    Q_DISABLE_COPY_MOVE(Forward)

    [[nodiscard]] quint16 localPort() const { return m_localPort; }

private:
    quint16 m_localPort;
};

/// A command on a pseudo-terminal. Sizes are in columns and rows.
class TerminalProcess : public Process
{
public:
    virtual void resize(QSize grid) = 0;

protected:
    using Process::Process;
};

constexpr const char *kTerminalType = "xterm-256color";

using ReadyShells = std::shared_ptr<void>;

/// A computer: this one, or a server.
class Host : public Runner
{
public:
    /// Logs in unless that is done. Every other call does so too.
    virtual Result<> connect(const Context & /*context*/) { return {}; }
    /// A warning if `ssh` would end up on another computer than this. It is known after the login.
    [[nodiscard]] virtual std::optional<Error> doubtOfRoute() const { return {}; }

    /// Starts shells that each wait for one of the next commands, which spares that command a round
    /// trip or two and the account's rc files. It never blocks. Those that are still waiting end
    /// when the result is dropped.
    virtual ReadyShells startShells(int /*count*/) { return {}; }
    /// With no command, the account's login shell.
    virtual Result<std::unique_ptr<TerminalProcess>>
    openTerminal(const std::optional<Command> &command, QSize grid, const Context &context) = 0;
    /// A socket that is connected to `port` on the host's loopback.
    virtual Result<Fd> openStream(quint16 port, const Context &context) = 0;
    /// Listens at once, whether or not the host can be reached now.
    virtual Result<std::unique_ptr<Forward>> forward(const ForwardRequest &request) = 0;
    /// Never blocks.
    [[nodiscard]] virtual QList<ForwardStatus> forwards() const { return {}; }
};

/// A forward's client would only see its socket close, so this finds out beforehand whether the
/// host allows forwarding to `port`. Nothing has to listen there.
Result<> checkForwarding(Host &host, quint16 port, const Context &context);

} // namespace td

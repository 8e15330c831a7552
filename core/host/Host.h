#pragma once

#include "core/base/Context.h"
#include "core/host/Process.h"

#include <functional>
#include <memory>

namespace td {

enum class StreamMode {
    Plain,  ///< No stdin.
    Merged, ///< No stdin; stderr joins stdout, in order.
    Piped,  ///< The caller feeds stdin and closes it.
};

/// Keeps a port of a Host's loopback reachable on this computer's loopback while it lives.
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

/// A computer that runs commands. All calls block, and any number of threads may make them.
/// A missing program is not an error here: it exits with 127, on every kind of Host.
class Host
{
public:
    Host() = default;
    virtual ~Host() = default;
    Q_DISABLE_COPY_MOVE(Host)

    /// What messages call this computer.
    [[nodiscard]] virtual QString name() const = 0;
    [[nodiscard]] virtual bool isLocal() const = 0;

    virtual Result<std::unique_ptr<Process>> start(const Command &command, StreamMode mode,
                                                   const Context &context) = 0;
    /// A socket that is connected to `port` on the host's loopback.
    virtual Result<Fd> openStream(quint16 port, const Context &context) = 0;
    /// Uses `preferredLocalPort` if a new listener is needed and that port is free.
    virtual Result<std::unique_ptr<Forward>> forward(quint16 port, quint16 preferredLocalPort,
                                                     const Context &context) = 0;

    Result<Exit> run(const Command &command, const Context &context);
    Result<Exit> feed(const Command &command, const QByteArray &input, const Context &context);
    /// Hands stdout and stderr to the context's reporter as they come. The Exit's `errors` is the
    /// end of both.
    Result<Exit> stream(const Command &command, const Context &context);
};

/// The POSIX sh script through which every Host runs a command.
QString launcherScript(const Command &command, StreamMode mode);

/// Turns a command's non-zero exit into an Error with the command and its output as the detail.
Error commandFailed(const Command &command, const Exit &exit, const QString &message,
                    const QString &remedy = {});

struct PipeEnds
{
    Exit source;
    Exit sink;
    qint64 bytes = 0;
};

/// Streams `source`'s stdout to `sink`'s stdin in constant memory, reporting bytes against an
/// estimated total. If the sink gives up first, the source's Exit stays at zero.
Result<PipeEnds> pipe(Process &source, Process &sink, qint64 expectedBytes, const Context &context,
                      const std::function<void()> &onAllSent = {});

} // namespace td

#include "core/ssh/SshHost.h"

#include "core/host/Tcp.h"
#include "core/ssh/Dialer.h"

namespace td {
namespace {

class SshProcess final : public Process
{
public:
    SshProcess(Streams streams, std::shared_ptr<ssh::ChannelStatus> status)
        : Process(std::move(streams)), m_status(std::move(status))
    {}

private:
    Result<int> waitForExit(const std::stop_token &stop) override
    {
        return m_status->waitUntilEnded(stop);
    }

    std::shared_ptr<ssh::ChannelStatus> m_status;
};

/// Accepts local clients and hands their sockets to the I/O thread. It holds the dialer rather
/// than a connection, so the local port outlives a lost link.
class Tunnel final : public Forward
{
public:
    Tunnel(Listener listener, std::shared_ptr<ssh::Dialer> dialer, quint16 remotePort)
        : Forward(listener.port),
          m_listener(std::move(listener)),
          m_dialer(std::move(dialer)),
          m_remotePort(remotePort),
          m_thread([this](const std::stop_token &stop) { serve(stop); })
    {}

private:
    void serve(const std::stop_token &stop)
    {
        std::vector<pollfd> events{{m_listener.socket.get(), POLLIN, 0}};
        while (waitForEvents(events, stop)) {
            Fd client = acceptClient(m_listener);
            if (!client)
                (void)sleepFor(Milliseconds(50), stop); // Out of descriptors, perhaps.
            else if (const auto connection = m_dialer->connection({stop}))
                (*connection)->open(ssh::streamRequest(std::move(client), m_remotePort));
        }
    }

    Listener m_listener;
    std::shared_ptr<ssh::Dialer> m_dialer;
    quint16 m_remotePort;
    std::jthread m_thread;
};

Result<> openChannel(ssh::Dialer &dialer, ssh::ChannelRequest request, const Context &context)
{
    TD_TRY(connection, dialer.connection(context));
    const auto status = request.status;
    connection->open(std::move(request));
    return status->waitUntilOpened(context.stop);
}

} // namespace

SshHost::SshHost(QString name, SshAddress address, QString configFile)
    : m_name(std::move(name)),
      m_dialer(std::make_shared<ssh::Dialer>(m_name, std::move(address), std::move(configFile)))
{}

Result<std::unique_ptr<Process>> SshHost::start(const Command &command, StreamMode mode,
                                                const Context &context)
{
    TD_TRY(plumbing, makePlumbing());
    ssh::ChannelRequest request{ssh::wrapForLoginShell(launcherScript(command, mode)),
                                std::move(plumbing.command)};
    auto process = std::make_unique<SshProcess>(std::move(plumbing.caller), request.status);
    TD_CHECK(openChannel(*m_dialer, std::move(request), context));
    return process;
}

Result<Fd> SshHost::openStream(quint16 port, const Context &context)
{
    TD_TRY(sockets, makeSocketPair());
    TD_CHECK(openChannel(*m_dialer, ssh::streamRequest(std::move(sockets.far), port), context));
    return std::move(sockets.near);
}

Result<std::unique_ptr<Forward>> SshHost::forward(quint16 port, quint16 preferredLocalPort,
                                                  const Context &context)
{
    // A client would only see its socket close, so find out now whether forwarding is allowed.
    const auto probe = openStream(port, context);
    if (!probe && probe.error().code != ErrorCode::ConnectionRefused)
        return probe.error();
    TD_TRY(listener, listenOnLoopback(preferredLocalPort));
    return std::make_unique<Tunnel>(std::move(listener), m_dialer, port);
}

} // namespace td

#include "core/ssh/Tunnel.h"

namespace td::ssh {

using namespace std::chrono_literals;

Tunnel::Tunnel(const ForwardRequest &request, Listener listener, std::shared_ptr<Dialer> dialer,
               std::shared_ptr<TunnelList> list)
    : Forward(listener.port),
      m_listener(std::move(listener)),
      m_dialer(std::move(dialer)),
      m_list(std::move(list)),
      m_status{request, localPort()}
{
    const std::lock_guard lock(m_list->mutex);
    m_entry = m_list->tunnels.insert(m_list->tunnels.end(), m_status);
    m_thread = std::jthread([this](const std::stop_token &stop) { serve(stop); });
}

Tunnel::~Tunnel()
{
    m_thread = {};
    for (const auto &client : m_clients)
        client->abandon();
    const std::lock_guard lock(m_list->mutex);
    m_list->tunnels.erase(m_entry);
}

void Tunnel::serve(const std::stop_token &stop)
{
    std::vector<pollfd> events{{m_listener.socket.get(), POLLIN, 0}};
    while (waitForEvents(events, stop, m_clients.empty() ? std::nullopt : std::optional(500ms))) {
        if (Fd client = acceptClient(m_listener))
            admit(std::move(client), stop);
        else if (events[0].revents != 0)
            (void)sleepFor(50ms, stop); // Out of descriptors, perhaps.
        takeStock();
    }
}

void Tunnel::admit(Fd client, const std::stop_token &stop)
{
    const auto connections = m_dialer->connections({stop});
    if (!connections) {
        m_status.problem = connections.error();
        return;
    }
    m_status.problem.reset();
    m_clients.push_back(connections->front()->open(streamRequest(
        std::move(client), {u"127.0.0.1"_s, m_status.request.port, m_status.request.socket})));
}

void Tunnel::takeStock()
{
    const auto count = [](ForwardStatus &status, const ChannelStatus &client) {
        status.bytesSent += client.bytesSent;
        status.bytesReceived += client.bytesReceived;
    };
    std::erase_if(m_clients, [&](const auto &client) {
        const auto outcome = client->outcome();
        if (outcome)
            count(m_status, *client);
        if (outcome && !*outcome && outcome->error().code != ErrorCode::ConnectionLost)
            m_status.problem = outcome->error();
        return outcome.has_value();
    });
    ForwardStatus now = m_status;
    now.connections = int(m_clients.size());
    for (const auto &client : m_clients)
        count(now, *client);
    const std::lock_guard lock(m_list->mutex);
    *m_entry = now;
}

} // namespace td::ssh

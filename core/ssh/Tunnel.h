#pragma once

#include "core/host/Host.h"
#include "core/host/Tcp.h"
#include "core/ssh/Dialer.h"

namespace td::ssh {

/// The tunnels of one server, for any thread to look at.
struct TunnelList
{
    std::mutex mutex;
    std::list<ForwardStatus> tunnels;
};

/// Accepts local clients and hands their sockets to the I/O thread. It holds the dialer rather
/// than a connection, so the local port outlives a lost link.
class Tunnel final : public Forward
{
public:
    Tunnel(const ForwardRequest &request, Listener listener, std::shared_ptr<Dialer> dialer,
           std::shared_ptr<TunnelList> list);
    ~Tunnel() override;
    Q_DISABLE_COPY_MOVE(Tunnel)

private:
    void serve(const std::stop_token &stop);
    void admit(Fd client, const std::stop_token &stop);
    void takeStock();

    Listener m_listener;
    std::shared_ptr<Dialer> m_dialer;
    std::shared_ptr<TunnelList> m_list;
    std::list<ForwardStatus>::iterator m_entry;

    // The tunnel's own thread only.
    ForwardStatus m_status; ///< Its bytes are those of clients that have left.
    std::vector<std::shared_ptr<ChannelStatus>> m_clients;

    std::jthread m_thread;
};

} // namespace td::ssh

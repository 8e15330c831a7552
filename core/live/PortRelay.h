#pragma once

#include "core/host/Tcp.h"
#include "core/live/Events.h"
#include "core/live/Messages.h"

#include <map>

namespace td::live {

/// Ports of this computer's loopback that lead to tools in a Live. Their connections travel among
/// the agent's messages, so they reach any runtime and any node, and need no forwarding from sshd.
class PortRelay
{
public:
    explicit PortRelay(Send send) : m_send(std::move(send)) {}

    /// The port stays the same across lost links.
    Result<quint16> listen(Tool tool);
    /// The link is lost, and with it all connections.
    void dropConnections() { m_connections.clear(); }

    /// False if the message is not about a connection.
    bool take(const Message &message);
    void addEvents(std::vector<pollfd> &events) const;
    /// Moves what can be moved without waiting.
    void work();

private:
    struct Connection
    {
        Fd socket;
        QByteArray unwritten = {};
        qint64 unconfirmed = 0; ///< Sent to the agent.
        bool isClosing = false;

        [[nodiscard]] bool mayRead() const;
    };

    /// False once the connection is over.
    bool serve(qint64 number, Connection &connection);

    Send m_send;
    std::map<Tool, Listener> m_listeners;
    std::map<qint64, Connection> m_connections;
    qint64 m_lastNumber = 0;
};

} // namespace td::live

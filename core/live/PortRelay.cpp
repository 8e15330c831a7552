#include "core/live/PortRelay.h"

#include "core/base/Units.h"

namespace td::live {

bool PortRelay::Connection::mayRead() const
{
    // Keys that are typed meanwhile wait behind no more than this.
    constexpr qint64 kWindow = 256 * kKiB;
    return !isClosing && unconfirmed < kWindow;
}

Result<quint16> PortRelay::listen(Tool tool)
{
    constexpr quint16 kJupyterPort = 8888;
    constexpr quint16 kDebugpyPort = 5678;
    if (!m_listeners.contains(tool)) {
        TD_TRY(listener, listenOnLoopback(tool == Tool::Jupyter ? kJupyterPort : kDebugpyPort));
        m_listeners.emplace(tool, std::move(listener));
    }
    return m_listeners.at(tool).port;
}

bool PortRelay::take(const Message &message)
{
    if (!member(message.head, "stream").is_number())
        return false;
    const auto found = m_connections.find(message.number("stream"));
    if (found == m_connections.end())
        return true;
    Connection &connection = found->second;
    connection.unwritten += message.body;
    connection.unconfirmed -= message.number("bytes");
    connection.isClosing = connection.isClosing || message.type() == u"close";
    return true;
}

void PortRelay::addEvents(std::vector<pollfd> &events) const
{
    for (const auto &[tool, listener] : m_listeners)
        events.push_back({listener.socket.get(), POLLIN, 0});
    for (const auto &[number, connection] : m_connections) {
        const int wanted =
            (connection.mayRead() ? POLLIN : 0) | (connection.unwritten.isEmpty() ? 0 : POLLOUT);
        if (wanted != 0)
            events.push_back({connection.socket.get(), short(wanted), 0});
    }
}

void PortRelay::work()
{
    for (const auto &[tool, listener] : m_listeners) {
        while (Fd client = acceptClient(listener)) {
            m_connections.emplace(++m_lastNumber, Connection{std::move(client)});
            m_send({{{"type", "connect"},
                     {"stream", m_lastNumber},
                     {"service", kToolNames.name(tool)}}});
        }
    }
    for (auto next = m_connections.begin(); next != m_connections.end();) {
        if (serve(next->first, next->second)) {
            ++next;
        } else {
            m_send({{{"type", "close"}, {"stream", next->first}}});
            next = m_connections.erase(next);
        }
    }
}

bool PortRelay::serve(qint64 number, Connection &connection)
{
    const Transfer written = sendSome(connection.socket, connection.unwritten);
    if (written.bytes > 0)
        m_send({{{"type", "consumed"}, {"stream", number}, {"bytes", written.bytes}}});
    if (written.ended || (connection.isClosing && connection.unwritten.isEmpty()))
        return false;
    if (!connection.mayRead())
        return true;
    QByteArray bytes;
    const Transfer read = receiveSome(connection.socket, bytes, 64 * kKiB);
    if (read.bytes > 0)
        m_send({{{"type", "data"}, {"stream", number}}, bytes});
    connection.unconfirmed += read.bytes;
    return !read.ended;
}

} // namespace td::live

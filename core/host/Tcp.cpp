#include "core/host/Tcp.h"

#include "core/base/Owned.h"

#include <cerrno>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

namespace td {
namespace {

constexpr int kSocketFlags = SOCK_NONBLOCK | SOCK_CLOEXEC;

void enable(const Fd &socket, int level, int option)
{
    const int on = 1;
    ::setsockopt(socket.get(), level, option, &on, sizeof on);
}

/// Zero, or the errno of the attempt.
Result<int> attemptConnect(const Fd &socket, const addrinfo &address, Milliseconds timeout,
                           const std::stop_token &stop)
{
    if (::connect(socket.get(), address.ai_addr, address.ai_addrlen) != 0 && errno != EINPROGRESS)
        return errno;
    std::vector<pollfd> events{{socket.get(), POLLOUT, 0}};
    TD_CHECK(waitForEvents(events, stop, timeout));
    int problem = ETIMEDOUT;
    socklen_t size = sizeof problem;
    if (events[0].revents != 0)
        ::getsockopt(socket.get(), SOL_SOCKET, SO_ERROR, &problem, &size);
    return problem;
}

std::optional<Listener> tryListen(quint16 port)
{
    Fd socket(::socket(AF_INET, SOCK_STREAM | kSocketFlags, 0));
    enable(socket, SOL_SOCKET, SO_REUSEADDR);
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_port = htons(port);
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    auto *generic = reinterpret_cast<sockaddr *>(&address);
    socklen_t size = sizeof address;
    if (::bind(socket.get(), generic, size) != 0 || ::listen(socket.get(), SOMAXCONN) != 0 ||
        ::getsockname(socket.get(), generic, &size) != 0)
        return {};
    return Listener{std::move(socket), ntohs(address.sin_port)};
}

} // namespace

Result<Fd> connectTcp(const QString &host, quint16 port, Milliseconds timeout,
                      const std::stop_token &stop)
{
    addrinfo hints{};
    hints.ai_socktype = SOCK_STREAM;
    addrinfo *first = nullptr;
    if (const int status = ::getaddrinfo(host.toUtf8().constData(),
                                         QByteArray::number(port).constData(), &hints, &first)) {
        return Error{ErrorCode::Unreachable, Tr::tr("Cannot find the address of %1.").arg(host),
                     Tr::tr("Check its spelling, and your network or VPN."),
                     QString::fromLocal8Bit(::gai_strerror(status))};
    }
    const Owned<addrinfo, ::freeaddrinfo> addresses(first);

    int count = 0;
    for (const addrinfo *address = first; address; address = address->ai_next)
        ++count;
    int problem = 0;
    for (const addrinfo *address = first; address; address = address->ai_next) {
        Fd socket(::socket(address->ai_family, SOCK_STREAM | kSocketFlags, 0));
        TD_TRY(outcome, attemptConnect(socket, *address, timeout / count, stop));
        if (outcome == 0) {
            enable(socket, IPPROTO_TCP, TCP_NODELAY);
            return socket;
        }
        problem = outcome;
    }
    const bool refused = problem == ECONNREFUSED;
    return Error{ErrorCode::Unreachable,
                 Tr::tr("Cannot reach %1 on port %2: %3.")
                     .arg(host, QString::number(port), systemMessage(problem)),
                 refused ? Tr::tr("Check the port, and that the service there is running.")
                         : Tr::tr("Check the address, your network or VPN, and that the machine "
                                  "is switched on.")};
}

Result<Listener> listenOnLoopback(quint16 preferredPort)
{
    constexpr int kNeighbours = 20;
    for (int offset = 0; offset <= kNeighbours; ++offset) {
        if (auto listener = tryListen(offset < kNeighbours ? quint16(preferredPort + offset) : 0))
            return std::move(*listener);
    }
    return Error{ErrorCode::Failed,
                 Tr::tr("Cannot open a port on this computer: %1.").arg(systemMessage(errno)),
                 Tr::tr("Close some runs or programs and try again.")};
}

Fd acceptClient(const Listener &listener)
{
    Fd client(::accept4(listener.socket.get(), nullptr, nullptr, kSocketFlags));
    if (client)
        enable(client, IPPROTO_TCP, TCP_NODELAY);
    return client;
}

} // namespace td

#include "core/base/Fd.h"

#include <cerrno>
#include <fcntl.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <unistd.h>

namespace td {
namespace {

Transfer transferOf(ssize_t count)
{
    if (count > 0)
        return {count, false};
    return {0, count == 0 || (errno != EAGAIN && errno != EINTR)};
}

} // namespace

Fd &Fd::operator=(Fd &&other) noexcept
{
    if (this != &other) {
        close();
        m_descriptor = other.release();
    }
    return *this;
}

Fd Fd::duplicate() const
{
    return Fd(::fcntl(m_descriptor, F_DUPFD_CLOEXEC, 0));
}

void Fd::close()
{
    if (m_descriptor >= 0)
        ::close(release());
}

Result<SocketPair> makeSocketPair()
{
    int ends[2] = {-1, -1};
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        return Error{ErrorCode::Failed,
                     Tr::tr("Cannot open a socket: %1.").arg(systemMessage(errno)),
                     Tr::tr("Close some runs or programs and try again.")};
    }
    return SocketPair{Fd(ends[0]), Fd(ends[1])};
}

Transfer receiveSome(const Fd &socket, QByteArray &buffer, qsizetype limit)
{
    const qsizetype before = buffer.size();
    buffer.resize(before + limit);
    ssize_t count = ::recv(socket.get(), buffer.data() + before, size_t(limit), MSG_DONTWAIT);
    if (count < 0 && errno == ENOTSOCK)
        count = ::read(socket.get(), buffer.data() + before, size_t(limit));
    const Transfer transfer = transferOf(count);
    buffer.resize(before + transfer.bytes);
    return transfer;
}

Transfer sendSome(const Fd &socket, QByteArray &buffer)
{
    if (buffer.isEmpty())
        return {};
    const auto size = size_t(buffer.size());
    ssize_t count = ::send(socket.get(), buffer.constData(), size, MSG_DONTWAIT | MSG_NOSIGNAL);
    if (count < 0 && errno == ENOTSOCK)
        count = ::write(socket.get(), buffer.constData(), size);
    const Transfer transfer = transferOf(count);
    buffer.remove(0, transfer.bytes);
    return transfer;
}

Waker::Waker() : m_event(::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {}

void Waker::wake() const
{
    ::eventfd_write(m_event.get(), 1);
}

void Waker::reset() const
{
    eventfd_t count = 0;
    ::eventfd_read(m_event.get(), &count);
}

Result<> waitForEvents(std::vector<pollfd> &descriptors, const std::stop_token &stop,
                       std::optional<Milliseconds> timeout)
{
    thread_local const Waker threadWaker;
    const Waker &waker = threadWaker; // The callback runs on another thread.
    {
        const std::stop_callback onStop(stop, [&waker] { waker.wake(); });
        descriptors.push_back({waker.descriptor(), POLLIN, 0});
        const int limit = timeout ? int(std::max(*timeout, Milliseconds(0)).count()) : -1;
        while (::poll(descriptors.data(), descriptors.size(), limit) < 0 && errno == EINTR) {
        }
        descriptors.pop_back();
    }
    if (!stop.stop_requested())
        return {};
    waker.reset();
    return Error::cancelled();
}

Result<> sleepFor(Milliseconds duration, const std::stop_token &stop)
{
    std::vector<pollfd> nothing;
    return waitForEvents(nothing, stop, duration);
}

QString systemMessage(int errorNumber)
{
    return qt_error_string(errorNumber);
}

} // namespace td

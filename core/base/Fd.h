#pragma once

#include "core/base/Result.h"

#include <chrono>
#include <optional>
#include <poll.h>
#include <stop_token>
#include <utility>
#include <vector>

namespace td {

using Clock = std::chrono::steady_clock;
using Milliseconds = std::chrono::milliseconds;

/// Owns a file descriptor.
class Fd
{
public:
    Fd() = default;
    explicit Fd(int descriptor) : m_descriptor(descriptor) {}
    Fd(Fd &&other) noexcept : m_descriptor(other.release()) {}
    Fd &operator=(Fd &&other) noexcept;
    ~Fd() { close(); }

    explicit operator bool() const { return m_descriptor >= 0; }
    [[nodiscard]] int get() const { return m_descriptor; }
    [[nodiscard]] Fd duplicate() const;
    int release() { return std::exchange(m_descriptor, -1); }
    void close();

private:
    int m_descriptor = -1;
};

struct SocketPair
{
    Fd near;
    Fd far;
};

Result<SocketPair> makeSocketPair();

/// The outcome of moving bytes, without blocking, through a socket or a non-blocking terminal.
struct Transfer
{
    qsizetype bytes = 0;
    bool ended = false; ///< The peer will send, or take, no more.
};

/// Appends up to `limit` bytes to `buffer`.
Transfer receiveSome(const Fd &socket, QByteArray &buffer, qsizetype limit);
/// Removes what was sent from the front of `buffer`.
Transfer sendSome(const Fd &socket, QByteArray &buffer);

/// Lets one thread interrupt another's poll().
class Waker
{
public:
    Waker();
    void wake() const;
    void reset() const;
    [[nodiscard]] int descriptor() const { return m_event.get(); }

private:
    Fd m_event;
};

/// poll() that a stop request interrupts. Negative descriptors are ignored.
Result<> waitForEvents(std::vector<pollfd> &descriptors, const std::stop_token &stop,
                       std::optional<Milliseconds> timeout = {});
Result<> sleepFor(Milliseconds duration, const std::stop_token &stop);

QString systemMessage(int errorNumber);

} // namespace td

#pragma once

#include <QtGlobal>

#include <functional>
#include <thread>

namespace td {

/// While it lives, the first SIGINT, SIGTERM or SIGHUP calls `handler` on a thread of its own, so
/// that the program can clean up. The same signal again ends the program at once. One at a time.
class Interrupts
{
public:
    explicit Interrupts(std::function<void()> handler);
    ~Interrupts();
    Q_DISABLE_COPY_MOVE(Interrupts)

private:
    std::jthread m_thread;
};

} // namespace td

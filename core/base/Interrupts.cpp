#include "core/base/Interrupts.h"

#include "core/base/Fd.h"

#include <csignal>

namespace td {
namespace {

const Waker &signalWaker()
{
    static const Waker waker;
    return waker;
}

void install(void (*handler)(int))
{
    struct sigaction action = {};
    action.sa_handler = handler;
    action.sa_flags = int(SA_RESETHAND | SA_RESTART);
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction present = {};
        ::sigaction(number, nullptr, &present);
        if (number != SIGHUP || present.sa_handler != SIG_IGN) // Respects nohup.
            ::sigaction(number, &action, nullptr);
    }
}

} // namespace

Interrupts::Interrupts(std::function<void()> handler)
    : m_thread([handler = std::move(handler),
                descriptor = signalWaker().descriptor()](const std::stop_token &stop) {
          std::vector<pollfd> events{{descriptor, POLLIN, 0}};
          if (waitForEvents(events, stop))
              handler();
      })
{
    install([](int) { signalWaker().wake(); });
}

Interrupts::~Interrupts()
{
    install(SIG_DFL);
}

} // namespace td

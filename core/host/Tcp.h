#pragma once

#include "core/base/Fd.h"

namespace td {

/// A connected, non-blocking socket. Tries each address of `host`, within `timeout` in all.
Result<Fd> connectTcp(const QString &host, quint16 port, Milliseconds timeout,
                      const std::stop_token &stop);

struct Listener
{
    Fd socket;
    quint16 port = 0;
};

/// Listens on 127.0.0.1: on `preferredPort`, else on one just above it, else on any.
Result<Listener> listenOnLoopback(quint16 preferredPort);
/// Invalid if nobody is waiting.
Fd acceptClient(const Listener &listener);

} // namespace td

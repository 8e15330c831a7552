#pragma once

#include "core/base/Fd.h"

#include <functional>
#include <thread>

namespace td::ssh {

/// Stands between libssh and the user's agent. libssh offers every key that an agent lists, and
/// each counts as a failed try, so this shows it only the keys that are worth one.
class AgentRelay
{
public:
    /// Is given the agent's public keys in base64, as a .pub file has them, and gives those to
    /// offer.
    using Chooser = std::function<QByteArrayList(const QByteArrayList &)>;

    /// `choose` is called on another thread, while libssh waits for the list.
    AgentRelay(const QString &agentSocket, Fd toLibssh, Chooser choose);

private:
    std::jthread m_thread;
};

} // namespace td::ssh

#include "core/ssh/Dialer.h"

#include "core/ssh/KnownHosts.h"

namespace td::ssh {

Dialer::Dialer(QString hostName, SshAddress address, QString configFile)
    : m_hostName(std::move(hostName)),
      m_address(std::move(address)),
      m_configFile(std::move(configFile))
{}

Result<std::shared_ptr<Connection>> Dialer::connection(const Context &context)
{
    TD_CHECK(context.checkStop());
    std::unique_lock lock(m_mutex);
    // One login at a time, so that the user is asked once for all the work that is waiting.
    if (!m_dialEnded.wait(lock, context.stop, [this] { return !m_dialling; }))
        return Error::cancelled();
    if (m_connection && m_connection->isAlive())
        return m_connection;

    m_dialling = true;
    lock.unlock();
    auto dialled = dial(context);
    lock.lock();
    m_dialling = false;
    m_connection = dialled.value_or(nullptr);
    m_dialEnded.notify_all();
    return dialled;
}

Result<std::shared_ptr<Connection>> Dialer::dial(const Context &context)
{
    TD_TRY(target, resolveSshTarget(m_address, m_configFile, context));
    if (!target.proxy.isEmpty()) {
        return Error{ErrorCode::Failed,
                     Tr::tr("Your ssh_config reaches %1 through a jump host or proxy, which "
                            "Traindock cannot use.")
                         .arg(m_address.host),
                     Tr::tr("Forward its SSH port with ssh -L, and add that local port as the "
                            "server."),
                     target.proxy};
    }
    const KnownHosts knownHosts(target);
    TD_TRY(session, Session::open(target, knownHosts.keyTypes(), context.stop));
    TD_CHECK(knownHosts.verify(session, context));
    TD_CHECK(logIn(session, target, m_credentials, context));
    return std::make_shared<Connection>(std::move(session), m_hostName);
}

ChannelRequest streamRequest(Fd socket, quint16 port)
{
    Fd input = socket.duplicate();
    return {LoopbackPort{port}, {std::move(input), std::move(socket), {}}};
}

} // namespace td::ssh

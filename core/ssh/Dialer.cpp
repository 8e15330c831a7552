#include "core/ssh/Dialer.h"

#include "core/host/LocalHost.h"
#include "core/host/Tcp.h"
#include "core/ssh/KnownHosts.h"
#include "core/ssh/Login.h"

#include <QRegularExpression>

namespace td::ssh {
namespace {

using namespace std::chrono_literals;

constexpr auto kConnectTimeout = 10s;
constexpr int kMaxHops = 8;

} // namespace

Dialer::Dialer(QString hostName, SshAddress address, QString configFile,
               std::shared_ptr<Secrets> secrets, int hop)
    : m_hostName(std::move(hostName)),
      m_address(std::move(address)),
      m_configFile(std::move(configFile)),
      m_secrets(std::move(secrets)),
      m_hop(hop)
{}

Connections Dialer::living()
{
    const std::lock_guard lock(m_mutex);
    std::erase_if(m_connections, [](const auto &connection) { return !connection->isAlive(); });
    return m_connections;
}

Result<Connections> Dialer::connections(const Context &context)
{
    TD_CHECK(context.checkStop());
    if (Connections found = living(); !found.empty())
        return found;
    const auto askedAt = Clock::now();
    return m_turnstile.pass(context.stop, [&]() -> Result<Connections> {
        if (Connections found = living(); !found.empty())
            return found;
        if (m_failure) {
            const bool lacksUser = needsLogin(*m_failure) && !context.prompter;
            const bool wasWaitedFor = m_failedAt > askedAt && !needsLogin(*m_failure);
            if (lacksUser || wasWaitedFor)
                return *m_failure;
        }
        m_failure.reset();
        m_mayAdd = true;
        const auto dialled = dial(context);
        TD_CHECK(context.checkStop());
        if (dialled)
            return Connections{*dialled};
        m_failure = dialled.error();
        m_failedAt = Clock::now();
        return dialled.error();
    });
}

void Dialer::addConnection(const Connections &full, const std::stop_token &stop)
{
    (void)m_turnstile.pass(stop, [&]() -> Result<> {
        if (m_mayAdd && living() == full)
            m_mayAdd = dial({stop}) || stop.stop_requested();
        return {};
    });
}

std::optional<Error> Dialer::doubtOfRoute()
{
    static const QRegularExpression hop(
        uR"(\b(ssh|sshpass|mosh|srun|salloc|qrsh|(docker|kubectl) exec)\b(?![-.]))"_s);
    const std::lock_guard lock(m_mutex);
    if (!m_remoteCommand.contains(hop))
        return {};
    // The command is not quoted, since it may hold a password.
    return Error{
        ErrorCode::Warning,
        Tr::tr("Your ssh_config has a RemoteCommand that leads on from %1. Traindock does not "
               "run it, and works on %1 itself.")
            .arg(m_hostName),
        Tr::tr("To reach the computer behind it, add that one as a server, with this one as "
               "its ProxyJump.")}
        .because(Reason::OtherHost, m_hostName);
}

Result<Fd> Dialer::openStream(const TcpTarget &target, const Context &context)
{
    TD_TRY(all, connections(context));
    TD_TRY(sockets, makeSocketPair());
    TD_CHECK(all.front()
                 ->open(streamRequest(std::move(sockets.far), target))
                 ->waitUntilOpened(context.stop));
    return std::move(sockets.near);
}

Result<std::shared_ptr<Connection>> Dialer::dial(const Context &context)
{
    TD_TRY(target, resolveSshTarget(m_address, m_configFile, context));
    const KnownHosts knownHosts(target);
    TD_TRY(transport, reach(target, context));
    TD_TRY(session,
           Session::open(std::move(transport), target, knownHosts.keyTypes(), context.stop));
    TD_CHECK(knownHosts.verify(session, context));
    TD_CHECK(logIn(session, target, *m_secrets, context));
    const std::lock_guard lock(m_mutex);
    m_remoteCommand = target.remoteCommand;
    return m_connections.emplace_back(std::make_shared<Connection>(std::move(session), m_hostName));
}

Result<Transport> Dialer::reach(const SshTarget &target, const Context &context)
{
    if (!target.proxyCommand.isEmpty()) {
        TD_TRY(sockets, makeSocketPair());
        TD_TRY(proxy, LocalHost::startOn(std::move(sockets.far), u"exec "_s + target.proxyCommand));
        return Transport{std::move(sockets.near), std::move(proxy)};
    }
    TD_TRY(socket, target.proxyJump.isEmpty()
                       ? connectTcp(target.hostName, target.port, kConnectTimeout, context.stop)
                       : jumpTo(target, context));
    return Transport{std::move(socket), {}};
}

// As in OpenSSH, the last hop is a host like any other, reached by jumping through the ones before.
Result<Fd> Dialer::jumpTo(const SshTarget &target, const Context &context)
{
    if (m_hop >= kMaxHops) {
        return Error{ErrorCode::InvalidInput,
                     Tr::tr("The way to %1 leads through more than %2 jump hosts.")
                         .arg(m_hostName, QString::number(kMaxHops)),
                     Tr::tr("Look for a loop in the ProxyJump lines of your ssh_config.")};
    }
    const QString last = target.proxyJump.section(u',', -1);
    TD_TRY(address, parseSshAddress(last));
    address.jump =
        target.proxyJump.contains(u',') ? target.proxyJump.section(u',', 0, -2) : QString();
    if (!m_jump || m_jump->m_address != address)
        m_jump = std::make_unique<Dialer>(last, address, m_configFile, m_secrets, m_hop + 1);

    auto socket = m_jump->openStream({target.hostName, target.port}, context);
    if (!socket && socket.error().code == ErrorCode::NotFound) {
        return Error{ErrorCode::Unreachable,
                     Tr::tr("The jump host %1 cannot reach %2 on port %3.")
                         .arg(last, target.hostName, QString::number(target.port)),
                     Tr::tr("Check the address, and that the machine is switched on."),
                     socket.error().detail};
    }
    return socket;
}

ChannelRequest streamRequest(Fd socket, TcpTarget target)
{
    Fd input = socket.duplicate();
    return {std::move(target), {std::move(input), std::move(socket), {}}};
}

} // namespace td::ssh

#include "core/ssh/Session.h"

#include "core/base/Text.h"

#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

namespace td::ssh {
namespace {

using namespace std::chrono_literals;

constexpr auto kReplyTimeout = 30s;

// AES-GCM comes first because it is faster than the default, chacha20.
constexpr const char *kCiphers = "aes128-gcm@openssh.com,aes256-gcm@openssh.com,"
                                 "chacha20-poly1305@openssh.com,aes256-ctr,aes192-ctr,aes128-ctr";

/// A server with several keys has to show one that known_hosts can vouch for.
QByteArray hostKeyAlgorithms(const SshTarget &target, const QStringList &preferredTypes)
{
    QStringList algorithms{u"ssh-ed25519"_s,         u"ecdsa-sha2-nistp521"_s,
                           u"ecdsa-sha2-nistp384"_s, u"ecdsa-sha2-nistp256"_s,
                           u"rsa-sha2-512"_s,        u"rsa-sha2-256"_s};
    if (target.hostKeyAlgorithms.split(u',').contains(u"ssh-rsa"))
        algorithms.append(u"ssh-rsa"_s);
    std::ranges::stable_partition(algorithms, [&](const QString &algorithm) {
        return preferredTypes.contains(algorithm.startsWith(u"rsa") ? u"ssh-rsa"_s : algorithm);
    });
    return algorithms.join(u',').toLatin1();
}

} // namespace

Session::Session(QString hostName) : m_handle(ssh_new()), m_hostName(std::move(hostName)) {}

Result<Session> Session::open(Transport transport, const SshTarget &target,
                              const QStringList &preferredHostKeyTypes, const std::stop_token &stop)
{
    Fd &socket = transport.socket;
    ::fcntl(socket.get(), F_SETFL, O_NONBLOCK);
    Session session(target.hostName);
    session.m_proxy = std::move(transport.proxy);
    ssh_session handle = session.get();
    const bool readConfig = false;
    const socket_t descriptor = socket.release(); // From here on, ssh_free() closes it.
    ssh_options_set(handle, SSH_OPTIONS_PROCESS_CONFIG, &readConfig);
    ssh_options_set(handle, SSH_OPTIONS_FD, &descriptor);
    // libssh wants a host name, but with a socket in hand it makes no use of it.
    ssh_options_set(handle, SSH_OPTIONS_HOST, "server");
    ssh_options_set(handle, SSH_OPTIONS_USER, target.user.toUtf8().constData());
    ssh_options_set(handle, SSH_OPTIONS_HOSTKEYS,
                    hostKeyAlgorithms(target, preferredHostKeyTypes).constData());
    // An old server needs what ssh_config has switched on for it. libssh skips the names it lacks.
    const QString ciphers = QString::fromLatin1(kCiphers) + u',' + target.ciphers;
    for (const auto &[option, list] :
         {std::pair(SSH_OPTIONS_CIPHERS_C_S, ciphers),
          {SSH_OPTIONS_CIPHERS_S_C, ciphers},
          {SSH_OPTIONS_KEY_EXCHANGE, target.keyExchanges},
          {SSH_OPTIONS_HMAC_C_S, target.macs},
          {SSH_OPTIONS_HMAC_S_C, target.macs},
          {SSH_OPTIONS_PUBLICKEY_ACCEPTED_TYPES, target.keyAlgorithms}}) {
        if (!list.isEmpty())
            ssh_options_set(handle, option, list.toUtf8().constData());
    }
    ssh_set_blocking(handle, 0);

    TD_TRY(status, session.await([handle] { return ssh_connect(handle); }, SSH_AGAIN, stop));
    if (status != SSH_OK && session.m_proxy) {
        const QString reason = session.lastError();
        session.m_handle.reset(); // With its stdin closed, the proxy ends.
        TD_TRY(exit, session.m_proxy->finish(stop));
        return Error{ErrorCode::Unreachable,
                     Tr::tr("The ProxyCommand for %1 gave no SSH connection.").arg(target.hostName),
                     Tr::tr("Try it in a terminal: %1").arg(target.proxyCommand),
                     lastLines(exit.errors, 10) + u'\n' + reason};
    }
    if (status != SSH_OK && session.lastError().contains(u"no match for method")) {
        return Error{
            ErrorCode::LoginRejected,
            Tr::tr("%1 offers only algorithms that your ssh_config does not allow.")
                .arg(target.hostName),
            Tr::tr("For an old server, add a line such as “HostKeyAlgorithms +ssh-rsa” there. The "
                   "details name what it offers."),
            session.lastError()};
    }
    if (status != SSH_OK) {
        return Error{ErrorCode::Unreachable,
                     Tr::tr("%1 answered on port %2, but no SSH connection came about.")
                         .arg(target.hostName, QString::number(target.port)),
                     Tr::tr("Check that this is the port of its SSH server."), session.lastError()};
    }
    return session;
}

QString Session::lastError() const
{
    return QString::fromUtf8(ssh_get_error(get()));
}

pollfd Session::pollRequest() const
{
    const bool wantsToWrite = (ssh_get_poll_flags(get()) & SSH_WRITE_PENDING) != 0;
    return {ssh_get_fd(get()), short(wantsToWrite ? POLLIN | POLLOUT : POLLIN), 0};
}

void Session::limitSendQueue(int bytes) const
{
    ::setsockopt(ssh_get_fd(get()), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &bytes, sizeof bytes);
}

void Session::acknowledgeAtOnce() const
{
    const int on = 1;
    ::setsockopt(ssh_get_fd(get()), IPPROTO_TCP, TCP_QUICKACK, &on, sizeof on);
}

Result<int> Session::await(const std::function<int()> &call, int again,
                           const std::stop_token &stop) const
{
    const auto deadline = Clock::now() + kReplyTimeout;
    while (Clock::now() < deadline) {
        if (const int status = call(); status != again)
            return status;
        acknowledgeAtOnce();
        // Some calls need another turn without any traffic.
        std::vector<pollfd> events{pollRequest()};
        TD_CHECK(waitForEvents(events, stop, 20ms));
    }
    return Error{ErrorCode::Unreachable,
                 Tr::tr("%1 stopped answering during the login.").arg(m_hostName),
                 Tr::tr("Check that this is its SSH port, and your network or VPN.")};
}

} // namespace td::ssh

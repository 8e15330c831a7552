#pragma once

#include "core/base/Turnstile.h"
#include "core/secrets/Secrets.h"
#include "core/ssh/Connection.h"

namespace td::ssh {

using Connections = std::vector<std::shared_ptr<Connection>>;

/// Gives every thread the same connections to one server, and makes new ones when those are dead.
/// A login that failed for want of the user is repeated only for work that can ask.
class Dialer
{
public:
    Dialer(QString hostName, SshAddress address, QString configFile,
           std::shared_ptr<Secrets> secrets, int hop = 0);

    /// At least one; the first is the oldest.
    Result<Connections> connections(const Context &context);
    /// Those that there are now.
    [[nodiscard]] Connections living();
    /// For when the server has refused another command on all of `full`. Does nothing if a login
    /// would need the user.
    void addConnection(const Connections &full, const std::stop_token &stop);
    /// See Host::doubtOfRoute().
    [[nodiscard]] std::optional<Error> doubtOfRoute();

    /// A socket that is connected to `target` as the server sees it.
    Result<Fd> openStream(const TcpTarget &target, const Context &context);

private:
    Result<std::shared_ptr<Connection>> dial(const Context &context);
    Result<Transport> reach(const SshTarget &target, const Context &context);
    Result<Fd> jumpTo(const SshTarget &target, const Context &context);

    const QString m_hostName;
    const SshAddress m_address;
    const QString m_configFile;
    const std::shared_ptr<Secrets> m_secrets;
    const int m_hop;

    // One login at a time, so that the user is asked once for all the work that is waiting.
    Turnstile m_turnstile; // Guards the next four.
    std::unique_ptr<Dialer> m_jump;
    std::optional<Error> m_failure;
    Clock::time_point m_failedAt;
    bool m_mayAdd = true;

    std::mutex m_mutex;
    Connections m_connections;
    QString m_remoteCommand;
};

/// A request to join `socket` to a port that the server can reach.
ChannelRequest streamRequest(Fd socket, TcpTarget target);

} // namespace td::ssh

#pragma once

#include "core/ssh/Connection.h"
#include "core/ssh/Login.h"

namespace td::ssh {

/// Gives every thread the same connection to one server, and makes a new one when that is dead.
class Dialer
{
public:
    Dialer(QString hostName, SshAddress address, QString configFile);

    Result<std::shared_ptr<Connection>> connection(const Context &context);

private:
    Result<std::shared_ptr<Connection>> dial(const Context &context);

    const QString m_hostName;
    const SshAddress m_address;
    const QString m_configFile;
    Credentials m_credentials; // The dialling thread only.

    std::mutex m_mutex;
    std::condition_variable_any m_dialEnded;
    bool m_dialling = false;
    std::shared_ptr<Connection> m_connection;
};

/// A request to join `socket` to a port on the server's loopback.
ChannelRequest streamRequest(Fd socket, quint16 port);

} // namespace td::ssh

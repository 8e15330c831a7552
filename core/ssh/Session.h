#pragma once

#include "core/base/Fd.h"
#include "core/base/Owned.h"
#include "core/host/Process.h"
#include "core/ssh/SshTarget.h"

#include <libssh/libssh.h>

#include <functional>

namespace td::ssh {

using Key = Owned<ssh_key_struct, ssh_key_free>;

/// A socket that leads to an SSH server, and the ProxyCommand behind it, if there is one.
struct Transport
{
    Fd socket;
    std::unique_ptr<Process> proxy;
};

/// A non-blocking libssh session. One thread uses it at a time: the worker that logs in, and then
/// the connection's I/O thread.
class Session
{
public:
    /// Exchanges keys. The host key is not checked yet.
    static Result<Session> open(Transport transport, const SshTarget &target,
                                const QStringList &preferredHostKeyTypes,
                                const std::stop_token &stop);

    [[nodiscard]] ssh_session get() const { return m_handle.get(); }
    [[nodiscard]] QString lastError() const;
    [[nodiscard]] pollfd pollRequest() const;
    /// For after reading. sshd holds a small packet back until the one before is acknowledged, so
    /// the usual delay would add 40 ms to each command.
    void acknowledgeAtOnce() const;
    void limitSendQueue(int bytes) const;

    /// Repeats a libssh call for as long as it returns `again`, and gives its final return value.
    Result<int> await(const std::function<int()> &call, int again,
                      const std::stop_token &stop) const;

private:
    explicit Session(QString hostName);

    std::unique_ptr<Process> m_proxy;
    Owned<ssh_session_struct, ssh_free> m_handle;
    QString m_hostName;
};

} // namespace td::ssh

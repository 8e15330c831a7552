#pragma once

#include "core/docker/Docker.h"
#include "core/store/Settings.h"

#include <mutex>

namespace td {

struct Account
{
    QString user;
    uint uid = 0;
    uint gid = 0;
    QString home;
    QString hostId;  ///< Tells apart servers that share a home over NFS.
    QString runRoot; ///< Absolute.
};

/// This computer or a server: a Host, and what has been found out about it. Thread-safe.
class Machine
{
public:
    static std::shared_ptr<Machine> local();
    static std::shared_ptr<Machine> remote(const SavedServer &server, const QString &sshConfigFile);
    /// `text` is `local`, a saved server's name, an ssh_config alias or `user@host[:port]`.
    static Result<std::shared_ptr<Machine>> named(const QString &text, const Settings &settings,
                                                  const QString &sshConfigFile);

    Machine(std::shared_ptr<Host> host, QString runRoot);

    [[nodiscard]] Host &host() const { return *m_host; }
    [[nodiscard]] QString name() const { return m_host->name(); }

    // Both ask the host until they have succeeded once.
    Result<Account> account(const Context &context);
    Result<Docker> docker(const Context &context);

private:
    template <typename T, typename Find>
    Result<T> cached(std::optional<T> &cache, Find find);

    const std::shared_ptr<Host> m_host;
    const QString m_runRoot;
    std::mutex m_mutex; // Guards the next two.
    std::optional<Account> m_account;
    std::optional<Docker> m_docker;
};

} // namespace td

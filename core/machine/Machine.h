#pragma once

#include "core/base/Turnstile.h"
#include "core/host/Host.h"
#include "core/runtime/Runtime.h"
#include "core/runtime/docker/Docker.h"
#include "core/scheduler/Scheduler.h"
#include "core/settings/Settings.h"

namespace td {

struct Account
{
    QString user;
    uint uid = 0;
    uint gid = 0;
    QString home;
    QString hostId;  ///< Tells apart servers that share a home over NFS.
    QString runRoot; ///< Absolute, like the next.
    QString layerCache = {};
    QList<uint> groups = {}; ///< All but `gid`.
};

/// This computer or a server: a Host, and what has been found out about it. Thread-safe.
class Machine
{
public:
    static std::shared_ptr<Machine> local();
    static std::shared_ptr<Machine> remote(const SavedServer &server, const QString &sshConfigFile);
    /// See Settings::resolve().
    static Result<std::shared_ptr<Machine>> named(const QString &text, const Settings &settings,
                                                  const QString &sshConfigFile);

    /// Takes a server's login and sudo passwords out of the keychain, without reaching the server.
    static void forgetPasswords(const SshAddress &address, const QString &sshConfigFile,
                                const Context &context);

    Machine(std::shared_ptr<Host> host, std::shared_ptr<Secrets> secrets, QString runRoot,
            QString address = kLocalServerName);

    [[nodiscard]] Host &host() const { return *m_host; }
    [[nodiscard]] Secrets &secrets() const { return *m_secrets; }
    [[nodiscard]] QString name() const { return m_host->name(); }

    // Both ask the host until they have succeeded once.
    Result<Account> account(const Context &context);
    Result<Docker> docker(const Context &context) { return findDocker(Recall::Yes, context); }
    /// What workloads run in here, and what starts them.
    Result<std::shared_ptr<const Runtime>> runtime(const Context &context);
    Result<std::shared_ptr<const Scheduler>> scheduler(const Context &context);
    /// Finds out about the account and Docker at the same time.
    Result<> prepare(const Context &context);
    [[nodiscard]] bool isPrepared() const { return m_isPrepared; }
    /// For when the engine, or the account's way to it, may have changed.
    Result<Docker> rediscoverDocker(const Context &context)
    {
        return findDocker(Recall::No, context);
    }

private:
    enum class Recall { No, Yes };

    Result<Docker> findDocker(Recall recall, const Context &context);

    const std::shared_ptr<Host> m_host;
    const std::shared_ptr<Secrets> m_secrets;
    const QString m_runRoot;
    const QString m_address;
    std::atomic<bool> m_isPrepared = false;
    // Each turnstile guards what follows it, and makes one question serve all who wait.
    Turnstile m_accountTurnstile;
    std::optional<Account> m_account;
    Turnstile m_dockerTurnstile;
    std::optional<Docker> m_docker;
    std::optional<Error> m_sudoFailure;
};

} // namespace td

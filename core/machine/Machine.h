#pragma once

#include "core/base/Turnstile.h"
#include "core/host/Host.h"
#include "core/machine/Account.h"
#include "core/runtime/Runtime.h"
#include "core/runtime/docker/Docker.h"
#include "core/runtime/script/ApptainerRuntime.h"
#include "core/scheduler/ScriptScheduler.h"
#include "core/settings/Settings.h"

namespace td {

/// What workloads run in on a machine, and what starts them.
struct Platform
{
    std::shared_ptr<const Runtime> runtime;
    std::shared_ptr<const Scheduler> scheduler;
    // It has exactly one of these two.
    std::optional<Docker> docker = {}; ///< Or Podman.
    std::shared_ptr<const ScriptScheduler> scripts = {};

    [[nodiscard]] const Engine &engine() const { return runtime->engine(); }
    /// Null unless that is the runtime.
    [[nodiscard]] const ApptainerRuntime *apptainer() const;
    /// Null unless that starts the runs.
    [[nodiscard]] const Slurm *slurm() const;
};

/// This computer or a server: a Host, and what has been found out about it. Thread-safe.
class Machine
{
public:
    static std::shared_ptr<Machine> local();
    static std::shared_ptr<Machine> remote(const SavedServer &server, const QString &sshConfigFile);

    /// Takes a server's login and sudo passwords out of the keychain, without reaching the server.
    static void forgetPasswords(const SshAddress &address, const QString &sshConfigFile,
                                const Context &context);

    Machine(std::shared_ptr<Host> host, std::shared_ptr<Secrets> secrets, QString runRoot,
            QString address = kLocalServerName, RuntimeChoice choice = {});

    [[nodiscard]] Host &host() const { return *m_host; }
    [[nodiscard]] Secrets &secrets() const { return *m_secrets; }
    [[nodiscard]] QString name() const { return m_host->name(); }

    // These ask the host until they have succeeded once.
    Result<Account> account(const Context &context);
    Result<Platform> platform(const Context &context) { return findPlatform(Recall::Yes, context); }
    /// Docker or Podman. It fails on a machine that runs things in another way.
    Result<Docker> docker(const Context &context);
    Result<std::shared_ptr<const Runtime>> runtime(const Context &context);
    Result<std::shared_ptr<const Scheduler>> scheduler(const Context &context);
    /// Finds out about the account and the platform at the same time.
    Result<> prepare(const Context &context);
    [[nodiscard]] bool isPrepared() const { return m_isPrepared; }
    /// For when the engine, or the account's way to it, may have changed.
    Result<Platform> rediscover(const Context &context)
    {
        return findPlatform(Recall::No, context);
    }
    /// Nothing until the platform has been found. It never blocks.
    [[nodiscard]] std::optional<Engine> knownEngine() const;

private:
    enum class Recall { No, Yes };

    Result<Platform> findPlatform(Recall recall, const Context &context);
    Result<Platform> discover(const Context &context);

    const std::shared_ptr<Host> m_host;
    const std::shared_ptr<Secrets> m_secrets;
    const QString m_runRoot;
    const QString m_address;
    const RuntimeChoice m_choice;
    std::atomic<bool> m_isPrepared = false;
    // Each turnstile guards what follows it, and makes one question serve all who wait.
    Turnstile m_accountTurnstile;
    std::optional<Account> m_account;
    Turnstile m_platformTurnstile;
    std::optional<Platform> m_platform;
    std::optional<Error> m_sudoFailure;
    mutable std::mutex m_engineMutex;
    std::optional<Engine> m_engine;
};

} // namespace td

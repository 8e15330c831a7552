#pragma once

#include "core/host/Runner.h"
#include "core/secrets/Secrets.h"

#include <atomic>

namespace td {

enum class AccessKind { Direct, Rootless, Sudo, SudoWithPassword, Podman };

/// Runs docker commands in the way that this account may: by itself, against its own rootless
/// engine, through sudo, or as podman. Only docker goes through sudo, so docker-only rules work.
class DockerAccess final : public Runner
{
public:
    struct Found
    {
        std::shared_ptr<DockerAccess> access;
        QByteArray output; ///< The script's.
    };

    /// Tries each way in that order, and asks for sudo's password only if nothing else works.
    /// `script` is for startScript(), and succeeds only if it reaches an engine.
    static Result<Found> find(const std::shared_ptr<Runner> &host, const Script &script,
                              Secrets &secrets, const QString &secretKey, const Context &context);

    DockerAccess(std::shared_ptr<Runner> host, AccessKind kind, QByteArray password = {});

    [[nodiscard]] QString name() const override { return m_host->name(); }
    [[nodiscard]] bool isLocal() const override { return m_host->isLocal(); }
    [[nodiscard]] AccessKind kind() const { return m_kind; }

    /// sudo has rejected the password, so it is not sent again.
    [[nodiscard]] bool hasStalePassword() const { return *m_stale; }

    Result<std::unique_ptr<Process>> start(const Command &command, StreamMode mode,
                                           const Context &context) override;
    /// Saves the round trips of several commands. In the script, which is fixed sh code, docker is
    /// called as `run docker …`, or as `feed docker …` if it reads stdin.
    Result<std::unique_ptr<Process>> startScript(const Script &script,
                                                 const QStringList &parameters, StreamMode mode,
                                                 const Context &context);
    /// The command as the user would type it in a terminal there.
    [[nodiscard]] Command typed(const Command &command) const;

private:
    std::shared_ptr<Runner> m_host;
    AccessKind m_kind;
    QByteArray m_password;
    std::shared_ptr<std::atomic<bool>> m_stale = std::make_shared<std::atomic<bool>>(false);
};

} // namespace td

#include "core/docker/DockerAccess.h"

#include "core/docker/Failures.h"

namespace td {
namespace {

// Rootless set-up puts these in an rc file that only interactive shells read.
constexpr const char *kRootless =
    R"(socket=${XDG_RUNTIME_DIR:-/run/user/$(id -u)}/docker.sock; [ -S "$socket" ] || exit 1; )"
    R"(export PATH="$HOME/bin:$PATH" DOCKER_HOST="unix://$socket"; )";

// The password is the first line of stdin, and never an argument: read and printf are built in.
constexpr const char *kReadPassword =
    R"(IFS= read -r password || exit; say() { printf '%s\n' "$password"; }; )";

// sudo may share a stream with the payload only if it is sure to take exactly one line from it:
// it has to ask (-k), and the password has to be right.
constexpr const char *kFeedThroughSudo =
    R"(if sudo -kn docker --version >/dev/null 2>&1; then cat | sudo -n "$@"; exit; fi; )"
    R"(say | sudo -kS -p '' docker --version >/dev/null || exit; )"
    R"({ say; cat; } | sudo -kS -p '' "$@")";

/// `cat` makes stdin a pipe, which unlike a socket can be opened as /dev/stdin. sudo is never run
/// by exec: as the leader of the process group it would not pass the lifeline's signal on.
QByteArray scriptFor(AccessKind kind, StreamMode mode)
{
    const bool piped = mode == StreamMode::Piped;
    const QByteArray direct = piped ? R"(cat | "$@")" : R"(exec "$@")";
    switch (kind) {
    case AccessKind::Direct:
        return direct;
    case AccessKind::Rootless:
        return kRootless + direct;
    case AccessKind::Sudo:
        return piped ? R"(cat | sudo -n "$@")" : R"(sudo -n "$@"; exit)";
    case AccessKind::SudoWithPassword:
        break;
    }
    if (piped)
        return QByteArray(kReadPassword) + kFeedThroughSudo;
    return QByteArray(kReadPassword) + kLifeline + R"(say | sudo -kS -p '' "$@")" +
           (mode == StreamMode::Merged ? " 2>&1" : "");
}

} // namespace

DockerAccess::DockerAccess(std::shared_ptr<Runner> host, AccessKind kind, QByteArray password)
    : m_host(std::move(host)), m_kind(kind), m_password(std::move(password))
{}

Result<std::shared_ptr<DockerAccess>> DockerAccess::find(const std::shared_ptr<Runner> &host,
                                                         const Command &probe, Secrets &secrets,
                                                         const QString &secretKey,
                                                         const Context &context)
{
    std::shared_ptr<DockerAccess> access;
    const auto attempt = [&](AccessKind kind, const QByteArray &password = {}) {
        access = std::make_shared<DockerAccess>(host, kind, password);
        return access->run(probe, context);
    };
    TD_TRY(direct, attempt(AccessKind::Direct));
    if (direct.ok())
        return access;
    TD_TRY(rootless, attempt(AccessKind::Rootless));
    if (rootless.ok())
        return access;
    if (!direct.errors.contains("permission denied"))
        return dockerUnavailable(*host, probe, direct);

    TD_TRY(free, attempt(AccessKind::Sudo));
    if (free.ok())
        return access;
    if (!sudoLacksPassword(free))
        return dockerUnavailable(*host, access->typed(probe), free.code == 127 ? direct : free);

    const auto answer =
        secrets.obtain({Tr::tr("Docker on %1 needs sudo. Your password there:").arg(host->name()),
                        secretKey, SecretKind::Sudo},
                       context);
    TD_CHECK(context.checkStop());
    if (!answer) {
        return Error{ErrorCode::LoginNeeded,
                     Tr::tr("Your account may not use Docker on %1 without sudo, which wants your "
                            "password.")
                         .arg(host->name()),
                     Tr::tr("Connect again and enter it, or have the account added to the docker "
                            "group.")};
    }
    TD_TRY(asked, attempt(AccessKind::SudoWithPassword, answer->text.toUtf8()));
    if (!asked.ok()) {
        secrets.reject(secretKey, context);
        return dockerUnavailable(*host, access->typed(probe), asked);
    }
    secrets.accept(secretKey, *answer, context);
    return access;
}

Result<std::unique_ptr<Process>> DockerAccess::start(const Command &command, StreamMode mode,
                                                     const Context &context)
{
    const Command wrapped =
        Command::script(scriptFor(m_kind, mode).constData()).addAll(command.arguments());
    if (m_kind != AccessKind::SudoWithPassword)
        return m_host->start(wrapped, mode, context);
    if (hasStalePassword())
        return sudoRejectedPassword(*this);
    TD_TRY(process, m_host->start(wrapped, StreamMode::Piped, context));
    process->observeExit([stale = m_stale](const Exit &exit) {
        if (sudoLacksPassword(exit))
            *stale = true;
    });
    process->send(m_password + '\n');
    TD_CHECK(process->flush(context.stop));
    return std::move(process);
}

Command DockerAccess::typed(const Command &command) const
{
    if (m_kind == AccessKind::Direct)
        return command;
    Command prefix = m_kind == AccessKind::Rootless
                         ? Command::script(scriptFor(m_kind, StreamMode::Plain).constData())
                         : Command{"sudo"};
    return prefix.addAll(command.arguments());
}

} // namespace td

#include "core/runtime/docker/DockerAccess.h"

#include "core/runtime/docker/Failures.h"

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
// it has to ask (-k), and the password has to be right. Early sudo-rs takes all that is there, so
// it is given the password beforehand, and remembers it.
constexpr const char *kThroughSudo =
    R"(run() { say | sudo -kS -p '' "$@"; }; feed() { )"
    R"(if sudo -kn docker --version >/dev/null 2>&1; then sudo -n "$@"; return; fi; )"
    R"sh(case $(sudo --version 2>&1) in sudo-rs*) say | sudo -S -p '' docker --version >/dev/null && )sh"
    R"(sudo -n "$@"; return;; esac; )"
    R"(run docker --version >/dev/null || return; )"
    R"({ say; cat; } | sudo -kS -p '' "$@"; }; )";

/// Defines `run` and `feed`. sudo is never run by exec: as the leader of the process group it would
/// not pass the lifeline's signal on.
QByteArray preludeFor(AccessKind kind, StreamMode mode)
{
    const QByteArray direct = R"(run() { "$@"; }; feed() { "$@"; }; )";
    switch (kind) {
    case AccessKind::Direct:
        return direct;
    case AccessKind::Rootless:
        return kRootless + direct;
    case AccessKind::Podman:
        return R"(is_podman=1; docker() { podman "$@"; }; )" + direct;
    case AccessKind::Sudo:
        return R"(run() { sudo -n "$@"; }; feed() { sudo -n "$@"; }; )";
    case AccessKind::SudoWithPassword:
        break;
    }
    // The password takes stdin, so what the host would do for the other modes is done here.
    return QByteArray(kReadPassword) + kThroughSudo + (mode == StreamMode::Piped ? "" : kLifeline) +
           (mode == StreamMode::Merged ? "exec 2>&1; " : "");
}

} // namespace

DockerAccess::DockerAccess(std::shared_ptr<Runner> host, AccessKind kind, QByteArray password)
    : m_host(std::move(host)), m_kind(kind), m_password(std::move(password))
{}

Result<DockerAccess::Found> DockerAccess::find(const std::shared_ptr<Runner> &host,
                                               const Script &script, Secrets &secrets,
                                               const QString &secretKey, const Context &context)
{
    const Command probe{"docker", "info"};
    std::shared_ptr<DockerAccess> access;
    const auto attempt = [&](AccessKind kind, const QByteArray &password = {}) -> Result<Exit> {
        access = std::make_shared<DockerAccess>(host, kind, password);
        TD_TRY(process, access->startScript(script, {}, StreamMode::Plain, context));
        return process->finish(context.stop);
    };
    TD_TRY(direct, attempt(AccessKind::Direct));
    if (direct.ok())
        return Found{access, direct.output};
    TD_TRY(rootless, direct.output.contains("rootless") ? attempt(AccessKind::Rootless) : direct);
    if (rootless.ok())
        return Found{access, rootless.output};
    if (!direct.errors.contains("permission denied"))
        return dockerUnavailable(*host, probe, direct);

    TD_TRY(free, attempt(AccessKind::Sudo));
    if (free.ok())
        return Found{access, free.output};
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
    return Found{access, asked.output};
}

Result<std::unique_ptr<Process>> DockerAccess::start(const Command &command, StreamMode mode,
                                                     const Context &context)
{
    // `cat` makes stdin a pipe, which unlike a socket can be opened as /dev/stdin.
    return startScript(mode == StreamMode::Piped ? R"(cat | feed "$@")" : R"(run "$@"; exit)",
                       command.arguments(), mode, context);
}

Result<std::unique_ptr<Process>> DockerAccess::startScript(const Script &script,
                                                           const QStringList &parameters,
                                                           StreamMode mode, const Context &context)
{
    const Command wrapped =
        Command::script(script.after(QString::fromUtf8(preludeFor(m_kind, mode))))
            .addAll(parameters);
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
    if (m_kind == AccessKind::Podman)
        return Command{"podman"}.addAll(command.arguments().mid(1));
    const QByteArray rootless = QByteArray(kRootless) + R"(exec "$@")";
    Command prefix =
        m_kind == AccessKind::Rootless ? Command::script(rootless.constData()) : Command{"sudo"};
    return prefix.addAll(command.arguments());
}

} // namespace td

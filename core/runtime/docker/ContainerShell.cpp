#include "core/runtime/docker/ContainerShell.h"

#include "core/base/Text.h"

namespace td {

Result<int> serveContainerShell(TerminalLink &link, Host &host, const Docker &docker,
                                const QString &container, const Context &context)
{
    const QString mark = u"TRAINDOCK_SHELL="_s + randomHex(16);
    const Command shell{
        "docker",
        "exec",
        "--interactive",
        "--tty",
        "--env",
        u"TERM="_s + QLatin1StringView(kTerminalType),
        "--env",
        mark,
        container,
        "sh",
        "-c",
        R"(export LANG="${LANG:-C.UTF-8}"; command -v bash >/dev/null && exec bash; exec sh)"};
    auto ended = link.serve(host, docker.typed(shell), context);
    if (!ended && ended.error().code == ErrorCode::Cancelled) {
        // Docker leaves the shell running when its client goes away.
        const Command hangUp = Command::script(
            R"(kill -HUP $(grep -ls "$1" /proc/[0-9]*/environ | cut -d/ -f3))", {mark});
        (void)docker.call(Command{"docker", "exec", container}.addAll(hangUp.arguments()), {},
                          context.uncancellable());
    }
    return ended;
}

Command containerShellCommand(const Docker &docker, const QString &container)
{
    return docker.typed({"docker", "exec", "-it", container, "sh"});
}

Result<std::unique_ptr<Process>> startInContainer(const Docker &docker, const QString &container,
                                                  const Command &command, StreamMode mode,
                                                  const Context &context)
{
    return docker.startScript(mode == StreamMode::Piped ? R"(feed docker exec -i "$@")"
                                                        : R"(run docker exec "$@")",
                              QStringList{container} + command.arguments(), mode, context);
}

} // namespace td

#include "core/ship/StoreWindow.h"

namespace td {
namespace {

const QString kWindowRoot = u"/.traindock-store/"_s;

// stdin ends however Traindock does, so the container never outlives it.
constexpr const char *kKeepContainer = R"(trap '' HUP PIPE
id=$(run docker create "$@") || exit
echo "$id"; cat >/dev/null; run docker rm --force --volumes "$id" >/dev/null 2>&1)";

} // namespace

StoreWindow::Copy::Copy(std::unique_ptr<Process> started, const std::stop_token &stop)
    : process(std::move(started)), tar([this, stop] { return process->read(stop); })
{}

Result<std::unique_ptr<StoreWindow>> StoreWindow::open(const Docker &docker, const Image &image,
                                                       const QList<Mount> &mounts,
                                                       const Context &context)
{
    Command arguments{"--label", "traindock.reader", "--network", "none", "--entrypoint", "true"};
    for (const Mount &mount : mounts)
        arguments.add({"--mount", bindMount(mount.source, kWindowRoot + mount.name, true)});
    const Command shown = Command{"docker", "create"}.addAll(arguments.add({image.id}).arguments());
    TD_TRY(keeper,
           docker.startScript(kKeepContainer, arguments.arguments(), StreamMode::Piped, context));
    TD_TRY(line, keeper->read({}));
    if (line.isEmpty()) {
        TD_TRY(exit, keeper->finish({}));
        return docker.failed(
            shown, exit,
            Tr::tr("Docker on %1 does not show its image store.").arg(docker.hostName()));
    }
    auto window = std::make_unique<StoreWindow>(docker, std::move(keeper));
    window->m_container = QString::fromUtf8(line).trimmed();
    docker.shown(shown, context);
    return window;
}

StoreWindow::StoreWindow(Docker docker, std::unique_ptr<Process> keeper)
    : m_docker(std::move(docker)), m_keeper(std::move(keeper))
{}

StoreWindow::~StoreWindow()
{
    m_keeper->closeInput();
    (void)m_keeper->finish({});
}

Result<std::unique_ptr<StoreWindow::Copy>> StoreWindow::copy(const QString &name,
                                                             const Context &context) const
{
    const Command command{"docker", "cp", m_container + u':' + kWindowRoot + name, "-"};
    TD_TRY(process,
           m_docker.startScript(R"(run "$@")", m_docker.shown(command, context).arguments(),
                                StreamMode::Plain, context));
    return std::make_unique<Copy>(std::move(process), context.stop);
}

} // namespace td

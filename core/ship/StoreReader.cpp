#include "core/ship/StoreReader.h"

#include "core/runtime/docker/Render.h"

namespace td {
namespace {

const QString kStoreRoot = u"/.traindock-store/"_s;

// stdin ends however Traindock does, so the container never outlives it.
constexpr const char *kKeepContainer = R"(trap '' HUP PIPE TERM
id=$(run docker create "$@") || exit
echo "$id"; cat >/dev/null; run docker rm --force --volumes "$id" >/dev/null 2>&1)";

/// Gives up on a daemon that does not answer. The keeper then goes on by itself, if it can.
void dismiss(Process &keeper)
{
    keeper.closeInput();
    (void)keeper.finish(Deadline({}, std::chrono::seconds(10)).token());
}

} // namespace

StoreReader::Copy::Copy(std::unique_ptr<Process> started, const std::stop_token &stop)
    : process(std::move(started)), tar([this, stop]() -> Result<QByteArray> {
          TD_TRY(piece, process->read(stop));
          if (piece.isEmpty()) // Only the command's end tells a lost link from a short archive.
              TD_CHECK(process->finish(stop));
          return piece;
      })
{}

Result<std::unique_ptr<StoreReader>> StoreReader::open(const Docker &docker, const Image &image,
                                                       const QList<Mount> &mounts,
                                                       const Context &context)
{
    Command arguments{"--label", "traindock.reader", "--network", "none", "--entrypoint", "true"};
    for (const Mount &mount : mounts)
        arguments.add({"--mount", mountOption({mount.source, kStoreRoot + mount.name, true})});
    const Command shown = Command{"docker", "create"}.addAll(arguments.add({image.id}).arguments());
    TD_TRY(keeper,
           docker.startScript(kKeepContainer, arguments.arguments(), StreamMode::Piped, context));
    const auto line = keeper->read(context.stop);
    if (!line) {
        dismiss(*keeper);
        return line.error();
    }
    if (line->isEmpty()) {
        TD_TRY(exit, keeper->finish(context.stop));
        return docker.failed(
            shown, exit,
            Tr::tr("Docker on %1 does not show its image store.").arg(docker.hostName()));
    }
    auto window = std::make_unique<StoreReader>(docker, std::move(keeper));
    window->m_container = QString::fromUtf8(*line).trimmed();
    docker.shown(shown, context);
    return window;
}

StoreReader::StoreReader(Docker docker, std::unique_ptr<Process> keeper)
    : m_docker(std::move(docker)), m_keeper(std::move(keeper))
{}

StoreReader::~StoreReader()
{
    dismiss(*m_keeper);
}

Result<std::unique_ptr<StoreReader::Copy>> StoreReader::copy(const QString &name,
                                                             const Context &context) const
{
    const Command command{"docker", "cp", m_container + u':' + kStoreRoot + name, "-"};
    TD_TRY(process,
           m_docker.startScript(R"(run "$@")", m_docker.shown(command, context).arguments(),
                                StreamMode::Plain, context));
    return std::make_unique<Copy>(std::move(process), context.stop);
}

} // namespace td

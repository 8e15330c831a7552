#include "core/runtime/docker/Commit.h"

#include <QFile>
#include <QScopeGuard>

namespace td {

Result<> commitImage(const Docker &docker, const ImageWithFiles &image, const Context &context)
{
    const QString failure =
        Tr::tr("Docker on %1 cannot make the image %2.").arg(docker.hostName(), image.tag);
    Command arguments{"--user", "0", "--workdir", image.workDir};
    for (const auto &[name, value] : image.env)
        arguments.add({"--env", name + u'=' + value});
    arguments.add({"--entrypoint", "rm", image.base, "-rf", "--"});
    for (const QByteArray &path : image.removed)
        arguments.add({QFile::decodeName(path)});
    TD_TRY(container, docker.create(arguments, {}, context.uncancellable()));
    const auto cleanUp =
        qScopeGuard([&] { std::ignore = docker.remove(container, context.uncancellable()); });

    if (!image.removed.isEmpty())
        TD_CHECK(docker.change({"docker", "start", "--attach", "--", container}, failure, context));
    if (!image.source.isEmpty()) {
        TD_CHECK(docker.change(
            {"docker", "cp", image.source + u"/."_s, container + u':' + image.workDir}, failure,
            context));
    }
    // An empty entrypoint would leave that of the container in place.
    const Json entrypoint(image.entrypoint.isEmpty() ? QStringList{u"env"_s} : image.entrypoint);
    const auto line = [](const char *instruction, const Json &words) {
        return QString::fromStdString(instruction + words.dump());
    };
    return docker.change({"docker", "commit", "--change", line("ENTRYPOINT ", entrypoint),
                          "--change", line("CMD ", Json(image.command)), "--", container,
                          image.tag},
                         failure, context);
}

} // namespace td

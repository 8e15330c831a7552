#include "core/ship/Load.h"

#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/ship/Recipe.h"

namespace td {
namespace {} // namespace

Result<> checkRoomToLoad(const Docker &docker, const TargetState &targetState, qint64 bytes)
{
    // Docker first stores the archive, and then unpacks it.
    const qint64 needed = 2 * bytes;
    if (!targetState.dockerDisk || targetState.dockerDisk->free >= needed)
        return {};
    return Error{
        ErrorCode::NoSpace,
        Tr::tr("Docker on %1 needs %2 to load the image, but its filesystem %3 has only %4 free.")
            .arg(docker.hostName(), formatBytes(needed), targetState.dockerDisk->mountPoint,
                 formatBytes(targetState.dockerDisk->free)),
        Tr::tr("Clear old images on the Images page. “docker system df” there shows what else "
               "takes the space.")};
}

Result<std::unique_ptr<Process>> startLoad(const Docker &docker, Codec codec,
                                           const QString &cacheFolder, const Context &context)
{
    docker.shown({"docker", "load", "--quiet"}, context);
    return docker.startScript(Script::load("docker/load"), {kCodecNames.name(codec), cacheFolder},
                              StreamMode::Piped, context);
}

Result<Image> checkLoad(const Docker &docker, const Exit &exit, const QString &name,
                        const QString &fingerprint, const Context &context)
{
    const bool isFull = exit.errors.contains("no space left on device");
    const auto classified = [isFull](Error error) {
        error.code = isFull ? ErrorCode::NoSpace : error.code;
        return error;
    };
    if (!exit.ok()) {
        return classified(
            docker.failed({"docker", "load"}, exit,
                          Tr::tr("Docker on %1 did not take the image.").arg(docker.hostName())));
    }
    Error unusable{
        ErrorCode::Failed,
        Tr::tr("The image %1 was sent, but is not usable on %2.").arg(name, docker.hostName()),
        Tr::tr("Check the free space of Docker's disk there, then try again."),
        lastLines(exit.errors, 10)};
    const Json found = parseJson(exit.output);
    if (!found.is_array() || found.empty())
        return classified(unusable);
    const Image image = docker.imageOf(found[0], context);
    if (!fingerprint.isEmpty() && image.fingerprint != fingerprint)
        return classified(unusable);
    const Result<> proof = proveUsable(docker, image, context);
    if (proof)
        return image;
    if (mayPass(proof.error()))
        return proof.error();
    unusable.detail += u'\n' + proof.error().toText();
    return classified(unusable);
}

Result<> proveUsable(const Docker &docker, const Image &image, const Context &context)
{
    if (docker.engine().store == ImageStore::Classic)
        return {};
    const Context brief = context.quiet().uncancellable();
    TD_TRY(container, docker.create({"--entrypoint", "true", image.id}, {}, brief));
    return docker.remove(container, brief);
}

} // namespace td

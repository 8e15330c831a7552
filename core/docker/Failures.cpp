#include "core/docker/Failures.h"

namespace td {

Error dockerUnavailable(const Host &host, const Command &command, const Exit &exit)
{
    QString message = Tr::tr("Docker is not running on %1.");
    QString remedy = Tr::tr("Start it there with: sudo systemctl start docker");
    if (exit.code == 127) {
        message = Tr::tr("Docker is not installed on %1.");
        remedy =
            host.isLocal()
                ? Tr::tr("Install it (on Debian or Ubuntu: sudo apt install docker.io), or set "
                         "the project to use an image that the server already has.")
                : Tr::tr("Ask its administrator to install Docker 18.09 or newer.");
    } else if (exit.errors.contains("permission denied")) {
        message = Tr::tr("Your account may not use Docker on %1.");
        remedy = Tr::tr("Have it added to the docker group (sudo usermod -aG docker USER), then "
                        "log in again.");
    }
    Error error = commandFailed(command, exit, message.arg(host.name()), remedy);
    error.code = ErrorCode::DockerUnavailable;
    return error;
}

Error dockerFailed(const Host &host, const Command &command, const Exit &exit,
                   const QString &message, const QString &remedy)
{
    if (exit.errors.startsWith("Cannot connect to the Docker daemon"))
        return dockerUnavailable(host, command, exit);

    QString advice = remedy.isEmpty() ? Tr::tr("Docker's own reason is in the details.") : remedy;
    if (exit.errors.contains("no space left on device")) {
        advice =
            Tr::tr("Docker's disk on %1 is full. “docker system df” shows what takes the space.")
                .arg(host.name());
    } else if (exit.errors.contains("could not select device driver")) {
        advice = Tr::tr("Docker there cannot hand out GPUs. Have the NVIDIA Container Toolkit "
                        "installed, or run without GPUs.");
    }
    return commandFailed(command, exit, message, advice);
}

} // namespace td

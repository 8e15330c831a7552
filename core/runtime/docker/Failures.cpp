#include "core/runtime/docker/Failures.h"

#include "core/base/Wsl.h"

#include <QRegularExpression>

namespace td {
namespace {

/// Docker has no codes for its refusals, so this is the one place that reads its words for them.
Error classified(const Error &error, const Exit &exit)
{
    static const QList<std::pair<Reason, QRegularExpression>> signs{
        {Reason::NameTaken, QRegularExpression(u"is already in use"_s)},
        {Reason::BeingRemoved, QRegularExpression(u"already in progress|marked for removal"_s)},
        {Reason::NoSuchContainer, QRegularExpression(u"[Nn]o such container"_s)},
        {Reason::PortTaken, QRegularExpression(u"already allocated|address already in use"_s)},
        {Reason::MountMissing, QRegularExpression(u"path does not exist: (.*)"_s)},
        {Reason::MountMissing, QRegularExpression(u"statfs (.*): no such file"_s)},
        {Reason::MountRefused,
         QRegularExpression(u"error while mounting volume|failed to mount local volume"_s)},
        {Reason::RegistryFailed,
         QRegularExpression(
             uR"(failed to resolve source metadata|failed to (?:authorize|fetch \w+ token))"
             uR"(|(?:Get|Head) "?https?://\S+/v2/|pull access denied|toomanyrequests)"
             uR"(|manifest (?:for \S+ not found|unknown))"_s)},
        {Reason::ProgramMissing, QRegularExpression(u"executable file (?:`[^`]*` )?not found"_s)}};
    for (const auto &[reason, sign] : signs) {
        if (const auto match = sign.match(QString::fromUtf8(exit.errors)); match.hasMatch())
            return error.because(reason, match.captured(1));
    }
    return error;
}

std::optional<Error> sudoRefusal(const Runner &host, const Command &command, const Exit &exit)
{
    const auto says = [&exit](const char *words) { return exit.errors.contains(words); };
    QString message;
    QString remedy = Tr::tr("Ask its administrator for a place in the docker group, or for a sudo "
                            "rule that allows docker.");
    if (sudoLacksPassword(exit))
        return sudoRejectedPassword(host);
    if (says("must have a tty to run sudo")) {
        message = Tr::tr("sudo on %1 works only in a terminal (requiretty).");
        remedy =
            Tr::tr("Ask its administrator for “Defaults:USER !requiretty” in sudoers, or for a "
                   "place in the docker group.");
    } else if (says("not in the sudoers") || says("is not allowed to execute") ||
               says("may not run sudo") || says("I'm afraid I can't do that")) {
        message = Tr::tr("Your account may not use Docker on %1, with sudo or without.");
    } else {
        return {};
    }
    Error error = commandFailed(command, exit, message.arg(host.name()), remedy);
    error.code = ErrorCode::SudoRefused;
    return error;
}

} // namespace

bool saysNoSuchPath(const Exit &exit)
{
    return exit.errors.contains("Could not find the file") ||
           exit.errors.contains("No such container:path") ||
           exit.errors.contains("could not be found on container");
}

bool sudoLacksPassword(const Exit &exit)
{
    static const QRegularExpression words(u"^sudo(-rs)?: .*((password|authentication) is "
                                          u"required|incorrect (password|authentication)|"
                                          u"authentication failed)"_s,
                                          QRegularExpression::MultilineOption |
                                              QRegularExpression::CaseInsensitiveOption);
    return !exit.ok() && QString::fromUtf8(exit.errors).contains(words);
}

Error sudoRejectedPassword(const Runner &host)
{
    return {ErrorCode::SudoRefused, Tr::tr("sudo on %1 rejected the password.").arg(host.name()),
            Tr::tr("Connect again, and enter your account's own password there.")};
}

Error dockerUnavailable(const Runner &host, const Command &command, const Exit &exit)
{
    if (const auto refusal = sudoRefusal(host, command, exit))
        return *refusal;
    QString message = Tr::tr("Docker is not running on %1.");
    QString remedy = Tr::tr("Start it there with: sudo systemctl start docker");
    if (command.arguments().value(0) == u"sudo" && exit.code != 127 &&
        !exit.errors.contains("daemon") && !exit.errors.contains("docker API")) {
        message = Tr::tr("sudo on %1 does not start Docker.");
        remedy = Tr::tr(
            "Its own words are in the details. A place in the docker group makes sudo needless.");
    } else if (exit.code == 127) {
        message = Tr::tr("Docker is not installed on %1.");
        remedy = host.isLocal()
                     ? Tr::tr("Install it (on Debian or Ubuntu: sudo apt install docker.io), or "
                              "set the project to use an image that the server already has.")
                     : Tr::tr("Ask its administrator to install Docker 18.09 or newer. Or edit the "
                              "server, and let it run in its own environment (--runtime host).");
    } else if (exit.errors.contains("permission denied")) {
        message = Tr::tr("Your account may not use Docker on %1.");
        remedy = Tr::tr("Have it added to the docker group (sudo usermod -aG docker USER), then "
                        "log in again.");
    } else if (exit.errors.contains("could not be found in this WSL")) {
        message = Tr::tr("Docker Desktop is not running on %1, or its WSL integration is off.");
        remedy = Tr::tr("Start Docker Desktop, and switch this distribution on under Settings → "
                        "Resources → WSL integration.");
    } else if (host.isLocal() && isWsl()) {
        remedy = Tr::tr("Start Docker Desktop in Windows. If Docker is installed inside WSL "
                        "instead, start it with: sudo service docker start");
    }
    Error error = commandFailed(command, exit, message.arg(host.name()), remedy);
    error.code = ErrorCode::DockerUnavailable;
    if (exit.errors.contains("permission denied"))
        error.reason = Reason::NotPermitted;
    else if (exit.code == 127)
        error.reason = Reason::ProgramMissing;
    return error;
}

Error dockerFailed(const Runner &host, const Command &command, const Exit &exit,
                   const QString &message, const QString &remedy)
{
    // A build's output may hold such words too, but not at its start.
    const auto starts = [&exit](const char *words) { return exit.errors.startsWith(words); };
    if (starts("Cannot connect to the Docker daemon") ||
        starts("failed to connect to the docker API") || starts("error during connect") ||
        ((starts("sudo") || starts("Sorry, ")) && sudoRefusal(host, command, exit)))
        return dockerUnavailable(host, command, exit);

    // Docker words this like a registry's failure, but it has not asked the registry yet.
    if (exit.errors.contains("error getting credentials")) {
        return commandFailed(
            command, exit, message,
            Tr::tr("The program that keeps Docker's logins on %1 does not work. Start Docker "
                   "Desktop if you use it, or remove “credsStore” from ~/.docker/config.json.")
                .arg(host.name()));
    }

    QString advice = remedy.isEmpty() ? Tr::tr("Docker's own reason is in the details.") : remedy;
    if (exit.errors.contains("no space left on device")) {
        advice =
            Tr::tr("Docker's disk on %1 is full. “docker system df” shows what takes the space.")
                .arg(host.name());
    } else if (exit.errors.contains("conflict: unable to")) {
        advice = Tr::tr("A container or another image still needs it. Remove that first.");
    } else if (exit.errors.contains("could not select device driver")) {
        advice = Tr::tr("Docker there cannot hand out GPUs. Have the NVIDIA Container Toolkit "
                        "installed, or run without GPUs.");
    }
    return classified(commandFailed(command, exit, message, advice), exit);
}

Result<> checkArchitecture(const Image &image, const QString &name, const Engine &engine,
                           const QString &hostName)
{
    if (image.architecture.isEmpty() || image.architecture == engine.architecture)
        return {};
    return Error{ErrorCode::InvalidInput,
                 Tr::tr("The image %1 is made for %2, but %3 is %4.")
                     .arg(name, image.architecture, hostName, engine.architecture),
                 Tr::tr("Build or pull it for the platform linux/%1.").arg(engine.architecture)};
}

} // namespace td

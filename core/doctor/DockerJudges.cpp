#include "core/doctor/Cures.h"
#include "core/doctor/Judges.h"

#include <QVersionNumber>

namespace td::doctor::judge {
namespace {

const QString kEditSettings = u"sudoedit /etc/docker/daemon.json"_s;

Check unreachableDocker(const ServerReport &report)
{
    const Error &error = report.docker.error();
    if (error.detail.contains(u"podman info"))
        return failure(Topic::Podman, Fault::Unknown, error);
    if (!report.system.hasDockerProgram)
        return failure(Topic::Docker, Fault::DockerMissing, error,
                       cure::installDocker(report.system));
    if (error.code == ErrorCode::SudoRefused || error.code == ErrorCode::LoginNeeded ||
        error.reason == Reason::NotPermitted) {
        const Command join{"sudo", "usermod", "-aG", "docker", report.account.user};
        return failure(Topic::Docker, Fault::DockerNotPermitted, error, {{join.toShell()}});
    }
    if (error.code != ErrorCode::DockerUnavailable)
        return failure(Topic::Docker, Fault::Unknown, error);
    Check check = failure(Topic::Docker, Fault::DockerStopped, error,
                          {{u"sudo systemctl enable --now docker"_s}});
    check.remedy = Tr::tr("Start it. If it does not start, “journalctl -u docker” says why.");
    return check;
}

/// The text itself is not quoted, since it may hold a proxy's password.
std::optional<qsizetype> lineOfSyntaxError(const QByteArray &text)
{
    try {
        (void)nlohmann::json::parse(text.cbegin(), text.cend()).type();
    } catch (const nlohmann::json::parse_error &error) {
        return text.left(qsizetype(error.byte) - 1).count('\n') + 1;
    } catch (const nlohmann::json::exception &) {
        return 1;
    }
    return {};
}

} // namespace

OptionalCheck docker(const ServerReport &report)
{
    if (report.scripts)
        return {};
    if (!report.docker) {
        Check check = unreachableDocker(report);
        if (report.system.hasSlurmProgram)
            check.remedy += u' ' + Tr::tr("The server has Slurm. To use that, edit it and choose "
                                          "Apptainer or its own environment.");
        return check;
    }
    const QString &version = report.docker->engine.version;
    if (report.docker->access == AccessKind::Podman) {
        return Check{
            Topic::Podman, State::Ok,
            (report.docker->engine.rootless ? Tr::tr("Version %1, rootless") : Tr::tr("Version %1"))
                .arg(version)};
    }
    if (const auto number = QVersionNumber::fromString(version);
        !number.isNull() && number < QVersionNumber(18, 9)) {
        return Check{Topic::Docker,
                     State::Failed,
                     Tr::tr("Docker %1 is too old.").arg(version),
                     Fault::DockerOld,
                     Tr::tr("Traindock needs 18.09 or newer."),
                     {u"docker version: "_s + version},
                     cure::installDocker(report.system)};
    }
    const std::array sentences{Tr::tr("Version %1"), Tr::tr("Version %1, rootless"),
                               Tr::tr("Version %1, through sudo"),
                               Tr::tr("Version %1, through sudo with your password")};
    return Check{Topic::Docker, State::Ok,
                 sentences.at(size_t(report.docker->access)).arg(version)};
}

OptionalCheck confinement(const ServerReport &report)
{
    const Engine engine = report.docker.value_or(DockerFacts()).engine;
    QStringList sentences;
    if (engine.remapsUsers)
        sentences.append(
            Tr::tr("Docker remaps users, so runs get --userns=host to use your files."));
    if (engine.usesSelinux)
        sentences.append(
            Tr::tr("Docker uses SELinux, so runs get label=disable to use your files."));
    if (sentences.isEmpty())
        return {};
    return Check{Topic::Confinement, State::Ok, sentences.join(u' ')};
}

OptionalCheck storage(const ServerReport &report)
{
    if (!report.docker)
        return {};
    const QString &name = report.docker->engine.storageDriver;
    const bool copiesAll = name == u"vfs" || name == u"native";
    if (report.docker->access == AccessKind::Podman) {
        if (!copiesAll)
            return Check{Topic::Storage, State::Ok, name};
        return Check{
            Topic::Storage, State::Warning,
            Tr::tr("%1 keeps a full copy of an image for each layer.").arg(name),
            Fault::SlowStorage,
            Tr::tr("Set driver = \"overlay\" under [storage] in ~/.config/containers/storage.conf, "
                   "after “podman system reset”, which removes all your images and containers.")};
    }
    if (!copiesAll && name != u"devicemapper" && name != u"aufs" && name != u"overlay")
        return Check{Topic::Storage, State::Ok, name};
    return Check{Topic::Storage,
                 State::Warning,
                 copiesAll
                     ? Tr::tr("%1 keeps a full copy of an image for each layer.").arg(name)
                     : Tr::tr("%1 is obsolete, and gone from new releases of Docker.").arg(name),
                 Fault::SlowStorage,
                 Tr::tr("Have “storage-driver” set to overlay2, with Docker's folder on ext4 or "
                        "XFS. Existing images then have to be loaded again."),
                 {u"docker info: Storage Driver: "_s + name},
                 {{kEditSettings, u"sudo systemctl restart docker"_s}}};
}

OptionalCheck daemonJson(const ServerReport &report)
{
    const System &system = report.system;
    const Engine engine = report.docker.value_or(DockerFacts()).engine;
    if (!system.daemonJson || !system.hasDockerProgram || engine.rootless ||
        report.engine().kind != RuntimeKind::Docker)
        return {};
    const auto fault = [&](Fault kind, const QString &summary, const QString &remedy,
                           const QString &evidence, const Cure &cure) {
        const State state = report.docker ? State::Warning : State::Failed;
        return Check{Topic::DaemonJson, state, summary, kind, remedy, {evidence}, cure};
    };

    const QByteArray &text = *system.daemonJson;
    if (const auto line = text.trimmed().isEmpty() ? std::nullopt : lineOfSyntaxError(text)) {
        return fault(Fault::BadDaemonJson, Tr::tr("daemon.json is not valid JSON."),
                     Tr::tr("Docker cannot start with it. Look for a missing or extra comma, and "
                            "for two { } blocks that have to become one."),
                     Tr::tr("/etc/docker/daemon.json, line %1").arg(*line), {{kEditSettings}});
    }
    const Json settings = parseJson(text);
    const Json &runtime = member(member(settings, "runtimes"), "nvidia");
    const QString path = textOf(member(runtime, "path"));
    const bool isFound = system.toolkitPrograms.contains(u"nvidia-container-runtime");
    if (runtime.is_null() && !isFound && textOf(member(settings, "default-runtime")) == u"nvidia") {
        return fault(Fault::RuntimeMissing,
                     Tr::tr("The default runtime is nvidia, which is not set up."),
                     Tr::tr("Install the NVIDIA Container Toolkit, or take that line out."),
                     uR"("default-runtime": "nvidia")"_s, cure::installToolkit(system));
    }
    if (path.contains(u"nvidia") && !system.toolkitPrograms.contains(path) &&
        (path.startsWith(u'/') || !isFound)) {
        return fault(Fault::RuntimeMissing,
                     Tr::tr("daemon.json names an nvidia runtime that is not installed."),
                     Tr::tr("Install the NVIDIA Container Toolkit, or take that entry out."),
                     Tr::tr("There is no program %1.").arg(path), cure::installToolkit(system));
    }
    if (report.docker && runtime.is_object() && !engine.runtimes.contains(u"nvidia")) {
        return fault(Fault::DockerNotRestarted,
                     Tr::tr("Docker has not read the nvidia runtime in daemon.json yet."),
                     Tr::tr("A reload is enough, and leaves containers running."),
                     u"docker info: Runtimes: "_s + engine.runtimes.join(u' '),
                     {{u"sudo systemctl reload docker"_s}});
    }
    return Check{Topic::DaemonJson, State::Ok, Tr::tr("daemon.json is valid")};
}

} // namespace td::doctor::judge

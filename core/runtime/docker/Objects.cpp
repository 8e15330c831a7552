#include "core/runtime/docker/Objects.h"

#include "core/base/Text.h"
#include "core/base/Tr.h"
#include "core/runtime/Workload.h"
#include "core/runtime/docker/Podman.h"

#include <QRegularExpression>

namespace td {
namespace {

/// Podman leaves out the name of the hash.
QString imageIdOf(const Json &id)
{
    const QString text = textOf(id);
    return text.size() == 64 && !text.contains(u':') ? u"sha256:"_s + text : text;
}

QString fingerprintOf(const Json &image)
{
    // Engines differ in key order, and in whether an unset value is null, empty or left out.
    nlohmann::json identity{{"layers", member(member(image, "RootFS"), "Layers")},
                            {"architecture", member(image, "Architecture")}};
    for (const char *key : {"Env", "Cmd", "Entrypoint", "WorkingDir", "User", "Labels", "Volumes",
                            "ExposedPorts", "StopSignal", "Healthcheck", "Shell", "OnBuild"}) {
        const Json &value = member(member(image, "Config"), key);
        if (value.is_string() ? !textOf(value).isEmpty() : !value.empty())
            identity[key] = value;
    }
    return sha256Hex(QByteArray::fromStdString(identity.dump()));
}

QStringList layersOf(const Json &image)
{
    QStringList layers = textsOf(member(member(image, "RootFS"), "Layers"));
    std::ranges::transform(layers, layers.begin(), digestHex);
    return layers;
}

QStringList layerFoldersOf(const Json &driver)
{
    if (textOf(member(driver, "Name")) != u"overlay2")
        return {};
    const Json &data = member(driver, "Data");
    QStringList folders = textOf(member(data, "LowerDir")).split(u':', Qt::SkipEmptyParts);
    std::ranges::reverse(folders);
    return folders << textOf(member(data, "UpperDir"));
}

QDateTime timeOf(const Json &value)
{
    const QDateTime time = QDateTime::fromString(textOf(value), Qt::ISODateWithMs);
    return time.date().year() > 1 ? time : QDateTime(); // Docker writes "never" as year 1.
}

TaskState stateOf(const QString &status)
{
    if (status == u"created" || status == u"configured" || status == u"initialized")
        return TaskState::Created;
    const bool alive = status == u"running" || status == u"paused" || status == u"restarting" ||
                       status == u"stopping";
    return alive ? TaskState::Running : TaskState::Exited;
}

QStringList tellingFoldersOf(const Json &container)
{
    QStringList folders{textOf(member(member(member(container, "Config"), "Labels"),
                                      "com.docker.compose.project.working_dir"))};
    for (const Json &mount : member(container, "Mounts")) {
        if (textOf(member(mount, "Type")) == u"bind") // A writable one is more likely its own.
            folders.insert(isTrue(member(mount, "RW")) ? 1 : folders.size(),
                           textOf(member(mount, "Source")));
    }
    return folders;
}

QStringList gpuDevicesOf(const Json &container)
{
    const Json &host = member(container, "HostConfig");
    QStringList devices =
        podman::gpusAmong(textsOf(member(member(container, "Config"), "CreateCommand")));
    for (const Json &request : member(host, "DeviceRequests")) {
        const bool isCdi = textOf(member(request, "Driver")) == u"cdi";
        for (const QString &id : textsOf(member(request, "DeviceIDs"))) {
            if (!isCdi || id.startsWith(u"nvidia.com/gpu="))
                devices.append(id.section(u'=', -1));
        }
        const qint64 count = numberOf(member(request, "Count"));
        if (count < 0)
            devices.append(u"all"_s);
        for (qint64 index = 0; index < std::min<qint64>(count, 64); ++index)
            devices.append(QString::number(index));
    }
    if (!devices.isEmpty() || textOf(member(host, "Runtime")) != u"nvidia")
        return devices;
    for (const QString &variable : textsOf(member(member(container, "Config"), "Env"))) {
        if (variable.startsWith(u"NVIDIA_VISIBLE_DEVICES="))
            devices = variable.section(u'=', 1).split(u',', Qt::SkipEmptyParts);
    }
    devices.removeIf([](const QString &device) { return device == u"void" || device == u"none"; });
    return devices;
}

} // namespace

Image imageFromJson(const Json &json)
{
    const Json &config = member(json, "Config");
    return {.id = imageIdOf(member(json, "Id")),
            .fingerprint = fingerprintOf(json),
            .tags = textsOf(member(json, "RepoTags")),
            .architecture = textOf(member(json, "Architecture")),
            .size = numberOf(member(json, "Size")),
            .workDir = textOf(member(config, "WorkingDir")),
            .entrypoint = textsOf(member(config, "Entrypoint")),
            .command = textsOf(member(config, "Cmd")),
            .environment = textsOf(member(config, "Env")),
            .layers = layersOf(json),
            .layerFolders = layerFoldersOf(member(json, "GraphDriver")),
            .digests = textsOf(member(json, "RepoDigests")),
            .user = textOf(member(config, "User"))};
}

Image imageFromConfig(const Json &config)
{
    return imageFromJson({{"Architecture", member(config, "architecture")},
                          {"Config", member(config, "config")},
                          {"RootFS", {{"Layers", member(member(config, "rootfs"), "diff_ids")}}}});
}

Engine engineFromInfo(const Json &info)
{
    const bool hasContainerdStore =
        jsonText(member(info, "DriverStatus")).contains("io.containerd.snapshotter");
    const QStringList security = textsOf(member(info, "SecurityOptions"));
    Engine engine{.version = textOf(member(info, "ServerVersion")),
                  .architecture = imageArchitecture(textOf(member(info, "Architecture"))),
                  .rootless = security.contains(u"name=rootless"),
                  .root = textOf(member(info, "DockerRootDir")),
                  .store = hasContainerdStore ? ImageStore::Containerd : ImageStore::Classic,
                  .cpus = int(numberOf(member(info, "NCPU"))),
                  .defaultRuntime = textOf(member(info, "DefaultRuntime")),
                  .cdiFolders = textsOf(member(info, "CDISpecDirs")),
                  .storageDriver = textOf(member(info, "Driver")),
                  .remapsUsers = security.contains(u"name=userns"),
                  .usesSelinux = security.contains(u"name=selinux")};
    for (const auto &runtime : member(info, "Runtimes").items())
        engine.runtimes.append(QString::fromStdString(runtime.key()));
    return engine;
}

QString digestHex(const QString &digest)
{
    static const QRegularExpression pattern(uR"(\Asha256:([0-9a-f]{64})\z)"_s);
    return pattern.match(digest).captured(1);
}

Task taskFromJson(const Json &json)
{
    const Json &state = member(json, "State");
    Task container;
    container.id = textOf(member(json, "Id"));
    container.imageId = imageIdOf(member(json, "Image"));
    container.state = stateOf(textOf(member(state, "Status")));
    container.exitCode = int(numberOf(member(state, "ExitCode")));
    container.created = timeOf(member(json, "Created"));
    container.started = timeOf(member(state, "StartedAt"));
    container.finished = timeOf(member(state, "FinishedAt"));
    container.name = textOf(member(json, "Name")).section(u'/', -1);
    container.oomKilled = isTrue(member(state, "OOMKilled"));
    container.startError = textOf(member(state, "Error"));
    const Json &host = member(json, "HostConfig");
    container.hasHostNetwork = textOf(member(host, "NetworkMode")) == u"host";
    container.memoryLimit = numberOf(member(host, "Memory"));
    if (textOf(member(host, "IpcMode")) != u"host")
        container.shmSize = numberOf(member(host, "ShmSize"));
    container.gpuDevices = gpuDevicesOf(json);
    container.pid = int(numberOf(member(state, "Pid")));
    container.workDir = textOf(member(member(json, "Config"), "WorkingDir"));
    if (const QStringList layers = layerFoldersOf(member(json, "GraphDriver")); !layers.isEmpty())
        container.hostFolders.insert(u"/"_s, layers.last());
    for (const Json &mount : member(json, "Mounts")) {
        container.hostFolders.insert(textOf(member(mount, "Destination")),
                                     textOf(member(mount, "Source")));
    }
    container.user = textOf(member(member(json, "Config"), "User"));
    container.tellingFolders = tellingFoldersOf(json);
    for (const auto &label : member(member(json, "Config"), "Labels").items())
        container.labels.insert(QString::fromStdString(label.key()), textOf(label.value()));
    for (const auto &port : member(member(json, "NetworkSettings"), "Ports").items()) {
        const QString name = QString::fromStdString(port.key());
        if (name.endsWith(u"/tcp") && port.value().is_array() && !port.value().empty()) {
            container.publishedPorts.insert(name.section(u'/', 0, 0).toUShort(),
                                            textOf(member(port.value()[0], "HostPort")).toUShort());
        }
    }
    return container;
}

std::optional<QList<Task>> tasksFromInspect(const QByteArray &text)
{
    const Json list = parseJson(text);
    if (!list.is_array())
        return {};
    QList<Task> tasks;
    for (const Json &json : list)
        tasks.append(taskFromJson(json));
    return tasks;
}

Result<std::optional<TaskDetails>> detailsFromInspect(const QByteArray &text)
{
    const QByteArray bare = text.mid(text.startsWith("\xef\xbb\xbf") ? 3 : 0).trimmed();
    const Json json = parseJson(bare);
    if (bare == "null" || (json.is_array() && json.empty()))
        return std::nullopt;
    const Json &one = json.is_array() ? json.front() : json;
    const Json whole = member(one, "State").is_object() ? one : Json{{"State", one}};
    if (!member(member(whole, "State"), "ExitCode").is_number_integer()) {
        return Error{ErrorCode::InvalidInput, Tr::tr("This is not the state of a container."),
                     Tr::tr("Give what “docker inspect CONTAINER” prints, or its State alone.")};
    }
    const Json &config = member(whole, "Config");
    return TaskDetails{taskFromJson(whole), member(whole, "HostConfig").is_object(),
                       textsOf(member(config, "Cmd")), textsOf(member(config, "Env"))};
}

QList<TaskEvent> parseTaskEvents(const QByteArray &text)
{
    constexpr EnumNames<TaskEvent::Kind, 3> kActions{{"kill", "oom", "die"}};
    QList<TaskEvent> events;
    for (const QByteArray &line : text.split('\n')) {
        const Json json = parseJson(line);
        if (const auto kind = kActions.find(textOf(member(json, "Action")))) {
            const Json &attributes = member(member(json, "Actor"), "Attributes");
            events.append({*kind, textOf(member(attributes, "signal")).toInt(),
                           QDateTime::fromSecsSinceEpoch(numberOf(member(json, "time"))).toUTC()});
        }
    }
    return events;
}

} // namespace td

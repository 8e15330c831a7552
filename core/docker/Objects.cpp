#include "core/docker/Objects.h"

#include "core/base/Text.h"
#include "core/base/Tr.h"

#include <QRegularExpression>

namespace td {
namespace {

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

ContainerState stateOf(const QString &status)
{
    if (status == u"created")
        return ContainerState::Created;
    const bool alive = status == u"running" || status == u"paused" || status == u"restarting";
    return alive ? ContainerState::Running : ContainerState::Exited;
}

} // namespace

Image imageFromJson(const Json &json)
{
    const Json &config = member(json, "Config");
    return {.id = textOf(member(json, "Id")),
            .fingerprint = fingerprintOf(json),
            .tags = textsOf(member(json, "RepoTags")),
            .architecture = textOf(member(json, "Architecture")),
            .size = numberOf(member(json, "Size")),
            .workDir = textOf(member(config, "WorkingDir")),
            .entrypoint = textsOf(member(config, "Entrypoint")),
            .command = textsOf(member(config, "Cmd")),
            .environment = textsOf(member(config, "Env")),
            .layers = layersOf(json),
            .layerFolders = layerFoldersOf(member(json, "GraphDriver"))};
}

Image imageFromConfig(const Json &config)
{
    return imageFromJson({{"Architecture", member(config, "architecture")},
                          {"Config", member(config, "config")},
                          {"RootFS", {{"Layers", member(member(config, "rootfs"), "diff_ids")}}}});
}

QString digestHex(const QString &digest)
{
    static const QRegularExpression pattern(uR"(\Asha256:([0-9a-f]{64})\z)"_s);
    return pattern.match(digest).captured(1);
}

Container containerFromJson(const Json &json)
{
    const Json &state = member(json, "State");
    Container container;
    container.id = textOf(member(json, "Id"));
    container.imageId = textOf(member(json, "Image"));
    container.state = stateOf(textOf(member(state, "Status")));
    container.exitCode = int(numberOf(member(state, "ExitCode")));
    container.created = timeOf(member(json, "Created"));
    container.started = timeOf(member(state, "StartedAt"));
    container.finished = timeOf(member(state, "FinishedAt"));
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

} // namespace td

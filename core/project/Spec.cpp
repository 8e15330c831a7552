#include "core/project/Spec.h"

#include "core/base/Units.h"

namespace td {
namespace {

Json variablesToJson(const QList<Variable> &variables)
{
    Json json = Json::object();
    for (const auto &[name, value] : variables)
        json[name.toStdString()] = value;
    return json;
}

Json imageToJson(const ImageSource &image)
{
    if (image.kind == ImageSource::Kind::Use)
        return {{"use", image.value}};
    Json json{{"build", image.value}};
    if (!image.dockerfile.isEmpty())
        json["dockerfile"] = image.dockerfile;
    if (!image.arguments.isEmpty())
        json["args"] = variablesToJson(image.arguments);
    return json;
}

Json gpusToJson(const GpuRequest &gpus)
{
    if (gpus.kind == GpuRequest::Kind::All)
        return "all";
    return gpus.kind == GpuRequest::Kind::Devices ? Json(gpus.devices) : Json(gpus.count);
}

Json sizeToJson(const std::optional<qint64> &size)
{
    return size ? Json(sizeSpelling(*size)) : Json();
}

} // namespace

Json specToJson(const Spec &spec)
{
    Json datasets = Json::array();
    for (const Dataset &dataset : spec.datasets) {
        const char *origin = dataset.origin == Dataset::Origin::Server ? "server" : "local";
        datasets.push_back({{origin, dataset.path}, {"at", dataset.at}});
    }
    return {{"version", kSpecVersion},
            {"name", spec.name},
            {"image", imageToJson(spec.image)},
            {"command", spec.command},
            {"launcher", kLauncherNames.name(spec.launcher)},
            {"gpus", gpusToJson(spec.gpus)},
            {"shm", sizeToJson(spec.shm)},
            {"memory", sizeToJson(spec.memory)},
            {"env", variablesToJson(spec.env)},
            {"secrets", spec.secrets},
            {"datasets", datasets},
            {"outputs", spec.outputs},
            {"dashboard", kDashboardNames.name(spec.dashboard)},
            {"user", kContainerUserNames.name(spec.user)}};
}

QString joinNumbers(const QList<int> &numbers, QStringView separator)
{
    QStringList texts;
    for (const int number : numbers)
        texts.append(QString::number(number));
    return texts.join(separator);
}

} // namespace td

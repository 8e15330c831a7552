#include "core/project/Spec.h"

#include "core/base/Units.h"

#include <QUrl>

namespace td {
namespace {

Json imageToJson(const ImageSource &image)
{
    if (image.kind == ImageSource::Kind::Use)
        return {{"use", image.value}};
    Json json{{"build", image.value}};
    if (!image.dockerfile.isEmpty())
        json["dockerfile"] = image.dockerfile;
    if (!image.target.isEmpty())
        json["target"] = image.target;
    if (!image.arguments.isEmpty())
        json["args"] = variablesToJson(image.arguments);
    if (!image.watch.isEmpty())
        json["watch"] = image.watch;
    if (image.builder != Builder::Automatic)
        json["builder"] = kBuilderNames.name(image.builder);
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

Json mountsToJson(const QList<Mount> &mounts, bool usuallyWritable)
{
    Json list = Json::array();
    for (const Mount &mount : mounts) {
        Json json{{kOriginNames.name(mount.origin).toStdString(), mount.path}, {"at", mount.at}};
        if (mount.writable != usuallyWritable)
            json["writable"] = mount.writable;
        list.push_back(json);
    }
    return list;
}

Json cpusToJson(const std::optional<double> &cpus)
{
    if (!cpus)
        return {};
    return *cpus == std::floor(*cpus) ? Json(int(*cpus)) : Json(*cpus);
}

Json modelsToJson(const QList<HubModel> &models)
{
    Json list = Json::array();
    for (const HubModel &model : models) {
        list.push_back(model.files.isEmpty()
                           ? Json(model.toText())
                           : Json{{"name", model.toText()}, {"files", model.files}});
    }
    return list;
}

Json downloadsToJson(const QList<WebFile> &downloads)
{
    Json list = Json::array();
    for (const WebFile &file : downloads) {
        Json json{{"url", file.url}};
        if (!file.at.isEmpty())
            json["at"] = file.at;
        if (file.unpacks)
            json["unpack"] = true;
        list.push_back(json);
    }
    return list;
}

Json rangeToJson(const Range &range)
{
    Json json{{kScaleNames.name(range.scale).toStdString(), Json::array({range.from, range.to})},
              {range.isRandom ? "draws" : "steps", range.count}};
    if (range.seed != 0)
        json["seed"] = range.seed;
    if (range.isWhole)
        json["whole"] = true;
    return json;
}

Json sweepToJson(const Sweep &sweep)
{
    Json json = sweep.trials.isEmpty() ? Json::object() : Json::array();
    for (const Parameters &trial : sweep.trials)
        json.push_back(variablesToJson(trial));
    for (const SweepAxis &axis : sweep.trials.isEmpty() ? sweep.axes : QList<SweepAxis>())
        json[axis.name.toStdString()] = axis.range ? rangeToJson(*axis.range) : Json(axis.values);
    return json;
}

Json goalToJson(const Goal &goal)
{
    return goal.metric.isEmpty() ? Json() : Json{{goal.isLowestBest ? "min" : "max", goal.metric}};
}

} // namespace

Json variablesToJson(const QList<Variable> &variables)
{
    Json json = Json::object();
    for (const auto &[name, value] : variables)
        json[name.toStdString()] = value;
    return json;
}

Parameters parametersOf(const Json &spec)
{
    Parameters parameters;
    if (const Json &params = member(spec, "params"); params.is_object()) {
        for (const auto &item : params.items())
            parameters.append({QString::fromStdString(item.key()), textOf(item.value())});
    }
    return parameters;
}

Goal goalOf(const Json &spec)
{
    const QString lowest = textOf(member(member(spec, "goal"), "min"));
    return {lowest.isEmpty() ? textOf(member(member(spec, "goal"), "max")) : lowest,
            !lowest.isEmpty()};
}

QString timeSpelling(int seconds)
{
    QString text;
    for (const auto &[unit, size] : {std::pair(u'd', 86400), {u'h', 3600}, {u'm', 60}, {u's', 1}}) {
        if (seconds >= size)
            text += QString::number(seconds / size) + unit;
        seconds %= size;
    }
    return text;
}

HubModel HubModel::fromText(const QString &text)
{
    return {text.section(u'@', 0, 0).trimmed(), text.section(u'@', 1).trimmed()};
}

QString HubModel::toText() const
{
    return revision.isEmpty() ? name : name + u'@' + revision;
}

QString WebFile::place() const
{
    return at.isEmpty() ? u"~/.cache/torch/hub/checkpoints/"_s + QUrl(url).fileName() : at;
}

Json specToJson(const Spec &spec)
{
    return {{"version", kSpecVersion},
            {"name", spec.name},
            {"code", spec.code},
            {"image", imageToJson(spec.image)},
            {"command", spec.command},
            {"launcher", kLauncherNames.name(spec.launcher)},
            {"gpus", gpusToJson(spec.gpus)},
            {"shm", sizeToJson(spec.shm)},
            {"memory", sizeToJson(spec.memory)},
            {"env", variablesToJson(spec.env)},
            {"secrets", spec.secrets},
            {"datasets", mountsToJson(spec.datasets, false)},
            {"models", modelsToJson(spec.models)},
            {"downloads", downloadsToJson(spec.downloads)},
            {"outputs", spec.outputs},
            {"dashboard", kDashboardNames.name(spec.dashboard)},
            {"user", kContainerUserNames.name(spec.user)},
            {"resume", spec.resume},
            {"evaluate", spec.evaluate},
            {"grace", spec.grace},
            {"cpus", cpusToJson(spec.cpus)},
            {"ipc", kIpcNames.name(spec.ipc)},
            {"network", kNetworkNames.name(spec.network)},
            {"workdir", spec.workDir},
            {"mounts", mountsToJson(spec.mounts, true)},
            {"ports", spec.ports},
            {"extra", spec.extra},
            {"cache", spec.cache},
            {"log_limit", sizeToJson(spec.logLimit)},
            {"params", variablesToJson(spec.params)},
            {"sweep", sweepToJson(spec.sweep)},
            {"goal", goalToJson(spec.goal)},
            {"retries", spec.retries},
            {"time", spec.time ? Json(timeSpelling(*spec.time)) : Json()},
            {"setup", spec.setup}};
}

QString joinNumbers(const QList<int> &numbers, QStringView separator)
{
    QStringList texts;
    for (const int number : numbers)
        texts.append(QString::number(number));
    return texts.join(separator);
}

} // namespace td

#include "core/base/ShellWords.h"
#include "core/import/Draft.h"
#include "core/import/SecretLook.h"
#include "core/project/SpecRules.h"
#include "core/project/Yaml.h"

#include <QDir>
#include <QRegularExpression>

// A service is turned into the options of `docker run` that mean the same.
namespace td {
namespace {

/// A pasted part of a file may lack the levels above its service.
Json servicesIn(const QString &text)
{
    const Json document = parseYaml(text);
    if (member(document, "image").is_string() || !member(document, "build").is_null())
        return {{"service", document}};
    const Json &services = member(document, "services");
    return services.is_object() ? services : document.is_object() ? document : Json::object();
}

/// `${NAME:-default}` is taken at its default. Other variables stay.
QString interpolated(const Json &value)
{
    static const QRegularExpression withDefault(uR"((?<!\$)\$\{\w+:?-([^{}]*)\})"_s);
    return textOf(value).replace(withDefault, u"\\1"_s);
}

PastedWord wordOf(const QString &text)
{
    static const QRegularExpression variable(uR"((?<!\$)\$[{\w])"_s);
    const QString plain = QString(text).replace(u"$$"_s, u"$"_s);
    return {plain, joinShellWords({plain}), text.contains(variable)};
}

/// Compose takes a value, a list of them, or a map that stands for NAME=value.
QStringList valuesIn(const Json &value)
{
    QStringList values;
    for (const auto &item : value.items()) {
        const QString key = value.is_object() ? QString::fromStdString(item.key()) : QString();
        if (value.is_object())
            values.append(item.value().is_null() ? key : key + u'=' + interpolated(item.value()));
        else if (item.value().is_string())
            values.append(interpolated(item.value()));
    }
    return values;
}

class ServiceReader
{
public:
    explicit ServiceReader(const Json &service)
    {
        static const QHash<QString, QString> options{{u"environment"_s, u"env"_s},
                                                     {u"env_file"_s, u"env-file"_s},
                                                     {u"working_dir"_s, u"workdir"_s},
                                                     {u"shm_size"_s, u"shm-size"_s},
                                                     {u"mem_limit"_s, u"memory"_s},
                                                     {u"cpus"_s, u"cpus"_s},
                                                     {u"ipc"_s, u"ipc"_s},
                                                     {u"network_mode"_s, u"network"_s},
                                                     {u"user"_s, u"user"_s},
                                                     {u"runtime"_s, u"runtime"_s},
                                                     {u"devices"_s, u"device"_s},
                                                     {u"cap_add"_s, u"cap-add"_s},
                                                     {u"privileged"_s, u"privileged"_s},
                                                     {u"security_opt"_s, u"security-opt"_s},
                                                     {u"restart"_s, u"restart"_s},
                                                     {u"stop_grace_period"_s, u"stop-timeout"_s},
                                                     {u"ports"_s, u"publish"_s},
                                                     {u"volumes"_s, u"volume"_s}};
        static const QStringList known =
            u"image build command entrypoint deploy gpus tty stdin_open "
            u"init container_name ulimits profiles"_s.split(u' ');
        for (const auto &item : service.items()) {
            const QString key = QString::fromStdString(item.key());
            if (options.contains(key)) {
                for (const QString &value : valuesIn(item.value()))
                    add(options[key], value);
            } else if (!known.contains(key) && !key.startsWith(u"x-")) {
                ignored.append(key);
            }
        }
        readLongForms(service);
        readResources(service);
        for (const char *key : {"entrypoint", "command"}) {
            const Json &value = member(service, key);
            const QStringList words =
                value.is_array() ? valuesIn(value)
                                 : splitShellWords(interpolated(value)).value_or(QStringList());
            for (const QString &word : words)
                arguments.command.append(wordOf(word));
        }
    }

    RunArguments arguments;
    QStringList ignored;

private:
    void add(const QString &name, const QString &value)
    {
        const PastedWord word = wordOf(value);
        if (name != u"privileged" || value == u"true")
            arguments.options.append({name, word.text, word.isUnresolved});
    }

    void readLongForms(const Json &service)
    {
        for (const Json &volume : member(service, "volumes")) {
            if (member(volume, "source").is_string()) {
                add(u"volume"_s,
                    interpolated(member(volume, "source")) + u':' +
                        interpolated(member(volume, "target")) +
                        (textOf(member(volume, "read_only")) == u"true" ? u":ro"_s : QString()));
            }
        }
        for (const Json &port : member(service, "ports")) {
            if (port.is_object())
                add(u"publish"_s, interpolated(member(port, "target")));
        }
    }

    void readResources(const Json &service)
    {
        const Json &resources = member(member(service, "deploy"), "resources");
        for (const char *limit : {"memory", "cpus"}) {
            for (const QString &value : valuesIn(member(member(resources, "limits"), limit)))
                add(QString::fromLatin1(limit), value);
        }
        for (const Json &requests :
             {member(member(resources, "reservations"), "devices"), member(service, "gpus")}) {
            for (const Json &request : requests) {
                const QStringList devices = valuesIn(member(request, "device_ids"));
                const QString count = interpolated(member(request, "count"));
                add(u"gpus"_s, !devices.isEmpty() ? u"\"device=%1\""_s.arg(devices.join(u','))
                               : count.isEmpty()  ? u"all"_s
                                                  : count);
            }
        }
    }
};

ImageSource imageOfService(const Json &service)
{
    const Json &build = member(service, "build");
    if (build.is_null())
        return {ImageSource::Kind::Use, interpolated(member(service, "image"))};
    const QString context = interpolated(build.is_object() ? member(build, "context") : build);
    ImageSource image{ImageSource::Kind::Build,
                      context.isEmpty() ? u"."_s : QDir::cleanPath(context),
                      interpolated(member(build, "dockerfile"))};
    if (QDir::cleanPath(image.dockerfile) == u"Dockerfile")
        image.dockerfile.clear();
    image.target = interpolated(member(build, "target"));
    for (const QString &argument : valuesIn(member(build, "args"))) {
        const Variable variable{argument.section(u'=', 0, 0), argument.section(u'=', 1)};
        if (argument.contains(u'=') && !wordOf(argument).isUnresolved &&
            !looksSecret(variable.name, variable.value))
            image.arguments.append(variable);
    }
    return image;
}

} // namespace

QStringList trainingServices(const QString &text)
{
    static const QRegularExpression helper(
        u"postgres|mysql|maria|redis|mongo|minio|nginx|mlflow|tensorboard|grafana|prometheus"_s);
    const Json services = servicesIn(text);
    QHash<QString, int> scores;
    QStringList names;
    for (const auto &item : services.items()) {
        const QString name = QString::fromStdString(item.key());
        const Json &service = item.value();
        const QString image = textOf(member(service, "image"));
        const QByteArray all = jsonText(service);
        if ((image.isEmpty() && member(service, "build").is_null()) ||
            (name + image).contains(helper))
            continue;
        names.append(name);
        scores[name] = (name.contains(u"train") ? 4 : 0) +
                       (jsonText(member(service, "command")).contains("train") ? 3 : 0) +
                       (all.contains("gpu") || all.contains("nvidia") ? 2 : 0) +
                       (image.isEmpty() ? 1 : 0);
    }
    std::ranges::stable_sort(names, std::greater(),
                             [&scores](const QString &name) { return scores[name]; });
    return names;
}

Result<Import> importCompose(const QString &text, const QString &service, const Spec &base)
{
    TD_CHECK(checkLength(text));
    QStringList names = trainingServices(text);
    const QString name = service.isEmpty() ? names.value(0) : service;
    const Json services = servicesIn(text);
    const Json &chosen = member(services, name.toUtf8().constData());
    if (!chosen.is_object()) {
        return Error{
            ErrorCode::InvalidInput,
            service.isEmpty() ? Tr::tr("The text has no compose service that may train.")
                              : Tr::tr("The text has no service “%1”.").arg(service),
            Tr::tr("Check that it is valid YAML, and that the service has an image or a build.")};
    }
    Spec start = base;
    start.image = imageOfService(chosen);
    start.name = base.name.isEmpty() ? name.simplified().left(100) : base.name;
    // As with docker run, the code is in the image unless a mount brings it.
    start.code.clear();
    if (start.outputs.isEmpty())
        start.outputs = Spec().outputs;
    if (const auto problem = findProblem(start))
        return problem->error;

    const ServiceReader reader(chosen);
    ImportDraft draft(start, secretsIn(reader.arguments.options, {}));
    importArguments(draft, reader.arguments);
    if (!reader.ignored.isEmpty())
        draft.leaveOut(reader.ignored.join(u", "),
                       Tr::tr("A run is one container, with no such setting."));
    names.removeAll(name);
    if (!names.isEmpty() && service.isEmpty()) {
        draft.changed(Tr::tr("This is the service %1. For another one (%2), paste only that.")
                          .arg(name, names.join(u", ")));
    }
    return finishImport(draft);
}

} // namespace td

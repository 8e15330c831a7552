#include "core/project/SpecKeys.h"

#include "core/base/ShellWords.h"
#include "core/project/SpecRules.h"
#include "core/project/SweepKeys.h"

namespace td {
namespace {

ValueShape<QList<Variable>> variablesShape()
{
    const auto read = [](const Field &field) -> Result<QList<Variable>> {
        TD_TRY(entries, entriesOf(field, {}, field.key + u": {NAME: value}"_s));
        QList<Variable> variables;
        for (const Field &entry : entries) {
            TD_TRY(value, rawValueOf(entry));
            variables.append({entry.key, value});
        }
        return variables;
    };
    return {read, mapSchema(textShape().schema)};
}

ValueShape<GpuRequest> gpusShape()
{
    const auto read = [](const Field &field) -> Result<GpuRequest> {
        TD_TRY(texts, valuesOf(field));
        const QString text = texts.join(u", ");
        return field.located(parseGpuRequest(field.node.IsSequence() ? u'[' + text + u']' : text));
    };
    const Json one = integerSchema(uR"(all|none|\[?[\d\s,+]*\]?)"_s, 0, kMaxGpus);
    return {read, anyOfSchema({extendedSchema(one, {{"examples", Json::array({0, 1, "all"})}}),
                               listSchema(integerSchema(uR"([\d\s,+]+)"_s, 0, kMaxGpus))})};
}

ValueShape<std::optional<qint64>> sizeShape()
{
    return parsedShape(parseSizeSetting,
                       extendedSchema(numberSchema(uR"((\d+(\.\d+)?\s*((k|m|g|t)i?)?b?)?)"_s),
                                      {{"minimum", kSmallestSize}}));
}

ValueShape<ImageSource> imageShape()
{
    const auto use = [](ImageSource &image, const QString &name) {
        image.kind = ImageSource::Kind::Use;
        image.value = name;
    };
    const KeyTable<ImageSource> keys{
        u"image: {build: .}  |  image: {use: IMAGE}"_s,
        {{u"build"_s, &ImageSource::value, textShape(), Tr::tr("The folder to build.")},
         {u"use"_s, use, textShape(), Tr::tr("An existing image, which is used as it is.")},
         {u"dockerfile"_s, &ImageSource::dockerfile, textShape(),
          Tr::tr("The Dockerfile, relative to the folder to build.")},
         {u"target"_s, &ImageSource::target, textShape(),
          Tr::tr("The stage of the Dockerfile to build, if it is not the last.")},
         {u"args"_s, &ImageSource::arguments, variablesShape(), Tr::tr("The build arguments.")},
         {u"watch"_s, &ImageSource::watch, listShape(textShape()),
          Tr::tr("Patterns for more files whose change rebuilds the image.")},
         {u"builder"_s, &ImageSource::builder, choiceShape(kBuilderNames),
          Tr::tr("The computer that builds the image.")}}};
    const auto read = [keys](const Field &field) -> Result<ImageSource> {
        TD_TRY(entries, keys.entries(field));
        ImageSource image;
        for (const Field &entry : entries) {
            if (entry.key == u"use" && entries.size() > 1) {
                return entry.problem(Tr::tr("An image is either used as it is or built."),
                                     Tr::tr("Keep “use”, or keep “build” with its options."));
            }
            TD_CHECK(keys.readEntry(entry, image));
        }
        return image;
    };
    return {read, keys.schema({{"dependencies", {{"use", {{"maxProperties", 1}}}}}})};
}

/// `other` is the origin that this kind of mount allows beside the server.
ValueShape<Mount> mountShape(Mount::Origin other)
{
    const bool isDataset = other == Mount::Origin::Local;
    const QString otherKey = kOriginNames.name(other);
    const auto setOther = [other](Mount &mount, const QString &path) {
        mount.origin = other;
        mount.path = path;
    };
    const KeyTable<Mount> keys{
        isDataset ? u"- {server: /data/coco, at: datasets}"_s
                  : u"- {server: /scratch, at: /scratch}"_s,
        {{u"server"_s, &Mount::path, textShape(),
          Tr::tr("A folder on the server, which starts with / or ~/.")},
         {otherKey, setOther, textShape(),
          isDataset ? Tr::tr("A folder on this computer, which is copied to the server.")
                    : Tr::tr("The name of a volume.")},
         {u"at"_s, &Mount::at, textShape(),
          Tr::tr("Where the code finds it, as an absolute path or from the working folder.")},
         {u"writable"_s, &Mount::writable, switchShape(),
          Tr::tr("Whether the run may write there.")}}};
    const auto read = [=](const Field &item) -> Result<Mount> {
        TD_TRY(entries, keys.entries(item));
        const auto count = [&entries](const QString &key) {
            return std::ranges::count(entries, key, &Field::key);
        };
        if (count(u"at"_s) != 1 || count(u"server"_s) + count(otherKey) != 1) {
            return item.problem(Tr::tr("Each of “%1” needs “at”, and either “server” or “%2”.")
                                    .arg(item.key, otherKey),
                                Tr::tr("Write it like this: %1").arg(keys.example));
        }
        return keys.read(item, {Mount::Origin::Server, {}, {}, !isDataset});
    };
    return {read,
            keys.schema(extendedSchema(requiredKey(u"at"_s), eitherKey(u"server"_s, otherKey)))};
}

ValueShape<HubModel> modelShape()
{
    const auto setName = [](HubModel &model, const QString &text) {
        const HubModel named = HubModel::fromText(text);
        model = {named.name, named.revision, model.files};
    };
    const KeyTable<HubModel> keys{{},
                                  {{u"name"_s, setName, textShape(),
                                    Tr::tr("The model's name on Hugging Face, or NAME@REVISION.")},
                                   {u"files"_s, &HubModel::files, listShape(textShape()),
                                    Tr::tr("Patterns for the files to fetch.")}}};
    const auto read = [keys](const Field &item) -> Result<HubModel> {
        if (item.node.IsMap())
            return keys.read(item);
        TD_TRY(text, valueOf(item));
        return HubModel::fromText(text);
    };
    return {read,
            extendedSchema(keys.schema(requiredKey(u"name"_s)),
                           {{"type", Json::array({"string", "number", "boolean", "object"})}})};
}

ValueShape<WebFile> downloadShape()
{
    const KeyTable<WebFile> keys{
        u"- {url: URL, at: weights/best.pt}"_s,
        {{u"url"_s, &WebFile::url, textShape(), Tr::tr("The address of the file.")},
         {u"at"_s, &WebFile::at, textShape(),
          Tr::tr("Where the code finds the file, if that is not where torch.hub looks.")},
         {u"unpack"_s, &WebFile::unpacks, switchShape(),
          Tr::tr("Whether the file is an archive that is unpacked into the folder “at”.")}}};
    return {[keys](const Field &item) { return keys.read(item); },
            keys.schema(requiredKey(u"url"_s))};
}

ValueShape<QList<int>> portsShape()
{
    const auto read = [](const Field &field) -> Result<QList<int>> {
        TD_TRY(texts, valuesOf(field));
        return field.located(parsePorts(texts.join(u',')));
    };
    const Json port = nullableSchema(integerSchema(uR"([\d\s,+]*)"_s, 1, 65535));
    return {read, anyOfSchema({listSchema(port), port})};
}

/// A list holds one argument in each entry. A lone value is read as a shell would.
ValueShape<QStringList> argumentsShape()
{
    const auto line = parsedShape(splitShellWords, textShape().schema);
    const auto list = listShape<QString>({rawValueOf, line.schema});
    return {[=](const Field &field) { return (field.node.IsSequence() ? list : line).read(field); },
            list.schema};
}

KeyTable<Spec> makeSpecKeys()
{
    KeyTable<Spec> keys{u"command: python train.py"_s, {}};
    // A top-level key with no value keeps its default.
    const auto add = [&keys](SpecKey key, auto target, auto shape, const QString &description) {
        shape.schema = nullableSchema(shape.schema);
        keys.rows.emplace_back(kSpecKeyNames.name(key), target, shape, description);
    };
    const ValueShape<QString> text = textShape();
    const QString timeUnit = u"d(ays?)?|h(ours?|rs?)?|m(in(ute)?s?)?|s(ec(ond)?s?)?"_s;
    // The reader has checked the version before it comes to the table.
    const auto keepNothing = [](Spec &, const QString &) {};
    const ValueShape<QString> version{
        valueOf, integerSchema(u"(%1)?"_s.arg(kSpecVersion), kSpecVersion, kSpecVersion)};

    add(SpecKey::Version, keepNothing, version, Tr::tr("The version of this file's format."));
    add(SpecKey::Name, &Spec::name, text,
        Tr::tr("The name of the runs and the image, if it is not the folder's."));
    add(SpecKey::Image, &Spec::image, imageShape(), Tr::tr("The image to build or to use."));
    add(SpecKey::Command, &Spec::command, text, Tr::tr("The shell command that trains."));
    add(SpecKey::Launcher, &Spec::launcher, choiceShape(kLauncherNames),
        Tr::tr("The program that starts one process for each GPU."));
    add(SpecKey::Gpus, &Spec::gpus, gpusShape(),
        Tr::tr("A number of GPUs, “all”, or a list of indexes such as [0, 1]."));
    add(SpecKey::Shm, &Spec::shm, sizeShape(), Tr::tr("The size of /dev/shm, such as 8g."));
    add(SpecKey::Memory, &Spec::memory, sizeShape(),
        Tr::tr("The most memory that a run may use, such as 32g."));
    add(SpecKey::Env, &Spec::env, variablesShape(),
        Tr::tr("Environment variables that are not secret."));
    add(SpecKey::Secrets, &Spec::secrets, listShape(text),
        Tr::tr("The names of variables whose values stay out of this file."));
    add(SpecKey::Datasets, &Spec::datasets, listShape(mountShape(Mount::Origin::Local)),
        Tr::tr("Folders of data, which are read-only unless they are marked as writable."));
    add(SpecKey::Outputs, &Spec::outputs, text,
        Tr::tr("The folder in which the code writes what you want to keep."));
    add(SpecKey::Dashboard, &Spec::dashboard, choiceShape(kDashboardNames),
        Tr::tr("The dashboard that shows a run's curves."));
    add(SpecKey::User, &Spec::user, choiceShape(kContainerUserNames),
        Tr::tr("Who the code runs as in the container."));
    add(SpecKey::Resume, &Spec::resume, text,
        Tr::tr("The command that resumes from {checkpoint}."));
    add(SpecKey::Evaluate, &Spec::evaluate, text,
        Tr::tr("The command that evaluates {checkpoint}."));
    add(SpecKey::Grace, &Spec::grace,
        parsedShape(parseGrace, integerSchema(uR"((\d+ ?(s|m|min)?)?)"_s, 0, kLongestGraceSeconds)),
        Tr::tr("The time that a run has to save after Stop, such as 90s or 5m."));
    add(SpecKey::Cpus, &Spec::cpus,
        parsedShape(parseCpus, numberSchema(uR"(([+\d.]+(e[-+]?\d+)?)?)"_s)),
        Tr::tr("How many processor cores a run may use, such as 8 or 1.5."));
    add(SpecKey::Ipc, &Spec::ipc, choiceShape(kIpcNames),
        Tr::tr("Whether the container has its own shared memory, or the server's."));
    add(SpecKey::Network, &Spec::network, choiceShape(kNetworkNames),
        Tr::tr("Whether the container has its own network, the server's, or none."));
    add(SpecKey::WorkDir, &Spec::workDir, text,
        Tr::tr("The absolute path of the folder in which the command starts."));
    add(SpecKey::Mounts, &Spec::mounts, listShape(mountShape(Mount::Origin::Volume)),
        Tr::tr("More folders and volumes, which are writable unless they are marked otherwise."));
    add(SpecKey::Ports, &Spec::ports, portsShape(),
        Tr::tr("The ports in the container that are forwarded to this computer."));
    add(SpecKey::Extra, &Spec::extra, argumentsShape(),
        Tr::tr("More arguments for “docker create”, as a list or as one line."));
    add(SpecKey::Cache, &Spec::cache, switchShape(),
        Tr::tr("Whether MindSpore's dataset cache is started."));
    add(SpecKey::LogLimit, &Spec::logLimit, sizeShape(),
        Tr::tr("The most space that a run's log takes on the server, such as 64m."));
    add(SpecKey::Code, &Spec::code, text, Tr::tr("The folder of which each run gets a snapshot."));
    add(SpecKey::Models, &Spec::models, listShape(modelShape()),
        Tr::tr("Models from Hugging Face, which this computer fetches for the server."));
    add(SpecKey::Downloads, &Spec::downloads, listShape(downloadShape()),
        Tr::tr("Files from the web, which this computer fetches for the server."));
    add(SpecKey::Params, &Spec::params, parametersShape(),
        Tr::tr("The values for marks such as {lr} in the command."));
    add(SpecKey::Sweep, &Spec::sweep, sweepShape(),
        Tr::tr("The values or the range to try for each parameter, or a list of trials."));
    add(SpecKey::Goal, &Spec::goal, goalShape(),
        Tr::tr("The metric that tells which run is best."));
    add(SpecKey::Retries, &Spec::retries,
        parsedShape(parseRetries, integerSchema(uR"(\+?\d*)"_s, 0, kMostRetries)),
        Tr::tr("How many times a run goes on after a crash."));
    add(SpecKey::Time, &Spec::time,
        parsedShape(parseTimeLimit, spellingSchema(uR"((\d+(\.\d+)?\s*(%1)\s*)*)"_s.arg(timeUnit))),
        Tr::tr("The time after which a run is stopped, such as 90m, 8h or 2d."));
    add(SpecKey::Setup, &Spec::setup, text,
        Tr::tr("The shell command that prepares a server's own environment."));
    return keys;
}

} // namespace

const KeyTable<Spec> &specKeys()
{
    static const KeyTable<Spec> keys = makeSpecKeys();
    return keys;
}

} // namespace td

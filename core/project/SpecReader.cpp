#include "core/project/SpecReader.h"

#include "core/base/ShellWords.h"
#include "core/project/SpecField.h"
#include "core/project/SpecRules.h"
#include "core/project/SweepReader.h"

#include <QRegularExpression>

#include <yaml-cpp/depthguard.h>

namespace td {
namespace {

Result<QList<Variable>> variablesOf(const Field &field)
{
    TD_TRY(entries, entriesOf(field, {}, field.key + u": {NAME: value}"_s));
    QList<Variable> variables;
    for (const Field &entry : entries) {
        TD_TRY(value, rawValueOf(entry));
        variables.append({entry.key, value});
    }
    return variables;
}

template <typename Enum, size_t Count>
Result<Enum> choiceOf(const Field &field, const EnumNames<Enum, Count> &names)
{
    TD_TRY(text, valueOf(field));
    if (const auto value = names.find(text))
        return *value;
    return field.problem(Tr::tr("“%1” is not a value of “%2”.").arg(text, field.key),
                         Tr::tr("Use one of: %1.").arg(names.all().join(u", ")));
}

Result<GpuRequest> gpusOf(const Field &field)
{
    TD_TRY(texts, valuesOf(field));
    const QString text = texts.join(u", ");
    return field.located(parseGpuRequest(field.node.IsSequence() ? u'[' + text + u']' : text));
}

Result<ImageSource> imageOf(const Field &field)
{
    TD_TRY(entries, entriesOf(field,
                              {u"build"_s, u"use"_s, u"dockerfile"_s, u"target"_s, u"args"_s,
                               u"watch"_s, u"builder"_s},
                              u"image: {build: .}  |  image: {use: IMAGE}"_s));
    ImageSource image;
    for (const Field &entry : entries) {
        if (entry.key == u"use" && entries.size() > 1) {
            return entry.problem(Tr::tr("An image is either used as it is or built."),
                                 Tr::tr("Keep “use”, or keep “build” with its options."));
        }
        if (entry.key == u"use")
            image.kind = ImageSource::Kind::Use;
        if (entry.key == u"args")
            TD_CHECK(assign(image.arguments, variablesOf(entry)));
        else if (entry.key == u"watch")
            TD_CHECK(assign(image.watch, valuesOf(entry)));
        else if (entry.key == u"target")
            TD_CHECK(assign(image.target, valueOf(entry)));
        else if (entry.key == u"builder")
            TD_CHECK(assign(image.builder, choiceOf(entry, kBuilderNames)));
        else
            TD_CHECK(assign(entry.key == u"dockerfile" ? image.dockerfile : image.value,
                            valueOf(entry)));
    }
    return image;
}

/// `other` is the origin that this list allows beside the server.
Result<QList<Mount>> mountsOf(const Field &field, Mount::Origin other)
{
    const bool isDataset = other == Mount::Origin::Local;
    const QString example = isDataset ? u"- {server: /data/coco, at: datasets}"_s
                                      : u"- {server: /scratch, at: /scratch}"_s;
    const QString otherKey = kOriginNames.name(other);
    TD_TRY(items, itemsOf(field));
    QList<Mount> mounts;
    for (const Field &item : items) {
        TD_TRY(entries, entriesOf(item, {u"server"_s, otherKey, u"at"_s, u"writable"_s}, example));
        const auto count = [&entries](const QString &key) {
            return std::ranges::count(entries, key, &Field::key);
        };
        if (count(u"at"_s) != 1 || count(u"server"_s) + count(otherKey) != 1) {
            return item.problem(Tr::tr("Each of “%1” needs “at”, and either “server” or “%2”.")
                                    .arg(field.key, otherKey),
                                Tr::tr("Write it like this: %1").arg(example));
        }
        Mount mount{count(otherKey) > 0 ? other : Mount::Origin::Server, {}, {}, !isDataset};
        for (const Field &entry : entries) {
            TD_CHECK(entry.key == u"writable"
                         ? assign(mount.writable, switchOf(entry))
                         : assign(entry.key == u"at" ? mount.at : mount.path, valueOf(entry)));
        }
        mounts.append(mount);
    }
    return mounts;
}

Result<QList<HubModel>> modelsOf(const Field &field)
{
    TD_TRY(items, itemsOf(field));
    QList<HubModel> models;
    for (const Field &item : items) {
        TD_TRY(entries, item.node.IsMap() ? entriesOf(item, {u"name"_s, u"files"_s}, {})
                                          : std::vector<Field>{item});
        QString name;
        QStringList files;
        for (const Field &entry : entries) {
            TD_CHECK(entry.key == u"files" ? assign(files, valuesOf(entry))
                                           : assign(name, valueOf(entry)));
        }
        models.append(HubModel::fromText(name));
        models.last().files = files;
    }
    return models;
}

Result<QList<WebFile>> downloadsOf(const Field &field)
{
    TD_TRY(items, itemsOf(field));
    QList<WebFile> downloads;
    for (const Field &item : items) {
        TD_TRY(entries, entriesOf(item, {u"url"_s, u"at"_s, u"unpack"_s},
                                  u"- {url: URL, at: weights/best.pt}"_s));
        WebFile &file = downloads.emplace_back();
        for (const Field &entry : entries) {
            TD_CHECK(entry.key == u"unpack"
                         ? assign(file.unpacks, switchOf(entry))
                         : assign(entry.key == u"at" ? file.at : file.url, valueOf(entry)));
        }
    }
    return downloads;
}

template <typename T>
Result<T> parsed(const Field &field, Result<T> (*parse)(const QString &))
{
    TD_TRY(text, valueOf(field));
    return field.located(parse(text));
}

Result<QList<int>> portsOf(const Field &field)
{
    TD_TRY(texts, valuesOf(field));
    return field.located(parsePorts(texts.join(u',')));
}

/// A list holds one argument in each entry. A lone value is read as a shell would.
Result<QStringList> extraOf(const Field &field)
{
    if (!field.node.IsSequence())
        return parsed(field, splitShellWords);
    TD_TRY(items, itemsOf(field));
    QStringList arguments;
    for (const Field &item : items) {
        TD_TRY(text, rawValueOf(item));
        arguments.append(text);
    }
    return arguments;
}

/// Comes before all else, since a newer file may well have keys that this release does not know.
Result<> checkVersion(const YAML::Node &root)
{
    if (!root.IsMap() || !root["version"])
        return {};
    const Field field{u"version"_s, root["version"], root["version"].Mark().line};
    TD_TRY(text, valueOf(field));
    if (text.isEmpty() || text == QString::number(kSpecVersion))
        return {};
    return field.problem(Tr::tr("This release of Traindock reads format version %1, not “%2”.")
                             .arg(QString::number(kSpecVersion), text),
                         Tr::tr("Update Traindock, or correct the number."));
}

Result<> read(SpecKey key, const Field &field, Spec &spec)
{
    switch (key) {
    case SpecKey::Version:
        break;
    case SpecKey::Name:
        return assign(spec.name, valueOf(field));
    case SpecKey::Code:
        return assign(spec.code, valueOf(field));
    case SpecKey::Image:
        return assign(spec.image, imageOf(field));
    case SpecKey::Command:
        return assign(spec.command, valueOf(field));
    case SpecKey::Launcher:
        return assign(spec.launcher, choiceOf(field, kLauncherNames));
    case SpecKey::Gpus:
        return assign(spec.gpus, gpusOf(field));
    case SpecKey::Shm:
        return assign(spec.shm, parsed(field, parseSizeSetting));
    case SpecKey::Memory:
        return assign(spec.memory, parsed(field, parseSizeSetting));
    case SpecKey::Env:
        return assign(spec.env, variablesOf(field));
    case SpecKey::Secrets:
        return assign(spec.secrets, valuesOf(field));
    case SpecKey::Datasets:
        return assign(spec.datasets, mountsOf(field, Mount::Origin::Local));
    case SpecKey::Models:
        return assign(spec.models, modelsOf(field));
    case SpecKey::Downloads:
        return assign(spec.downloads, downloadsOf(field));
    case SpecKey::Outputs:
        return assign(spec.outputs, valueOf(field));
    case SpecKey::Dashboard:
        return assign(spec.dashboard, choiceOf(field, kDashboardNames));
    case SpecKey::User:
        return assign(spec.user, choiceOf(field, kContainerUserNames));
    case SpecKey::Resume:
        return assign(spec.resume, valueOf(field));
    case SpecKey::Evaluate:
        return assign(spec.evaluate, valueOf(field));
    case SpecKey::LogLimit:
        return assign(spec.logLimit, parsed(field, parseSizeSetting));
    case SpecKey::Grace:
        return assign(spec.grace, parsed(field, parseGrace));
    case SpecKey::Cpus:
        return assign(spec.cpus, parsed(field, parseCpus));
    case SpecKey::Ipc:
        return assign(spec.ipc, choiceOf(field, kIpcNames));
    case SpecKey::Network:
        return assign(spec.network, choiceOf(field, kNetworkNames));
    case SpecKey::WorkDir:
        return assign(spec.workDir, valueOf(field));
    case SpecKey::Mounts:
        return assign(spec.mounts, mountsOf(field, Mount::Origin::Volume));
    case SpecKey::Ports:
        return assign(spec.ports, portsOf(field));
    case SpecKey::Extra:
        return assign(spec.extra, extraOf(field));
    case SpecKey::Cache:
        return assign(spec.cache, switchOf(field));
    case SpecKey::Params:
        return assign(spec.params, readParameters(field));
    case SpecKey::Sweep:
        return assign(spec.sweep, readSweep(field));
    case SpecKey::Goal:
        return assign(spec.goal, readGoal(field));
    case SpecKey::Retries:
        return assign(spec.retries, parsed(field, parseRetries));
    case SpecKey::Setup:
        return assign(spec.setup, valueOf(field));
    case SpecKey::Time:
        return assign(spec.time, parsed(field, parseTimeLimit));
    }
    return {};
}

int lineOf(const SpecProblem &problem, const std::vector<Field> &fields)
{
    const auto field = std::ranges::find(fields, kSpecKeyNames.name(problem.key), &Field::key);
    if (field == fields.end())
        return 0;
    const auto parts = problem.key == SpecKey::Env ? entriesOf(*field, {}, {}) : itemsOf(*field);
    const bool known = parts && problem.item >= 0 && problem.item < std::ssize(*parts);
    return known ? (*parts)[size_t(problem.item)].line : field->line;
}

Result<Spec> specOf(const YAML::Node &root, const QString &defaultName)
{
    TD_CHECK(checkVersion(root));
    TD_TRY(fields, entriesOf({u"traindock.yaml"_s, root, root.Mark().line}, kSpecKeyNames.all(),
                             u"command: python train.py"_s));
    Spec spec{defaultName};
    for (const Field &field : fields) {
        if (!field.node.IsNull())
            TD_CHECK(read(*kSpecKeyNames.find(field.key), field, spec));
    }
    const YAML::Node outputs = root.IsMap() ? root["outputs"] : YAML::Node();
    if (!spec.code.isEmpty() && (!outputs || outputs.IsNull()))
        spec.outputs.clear();
    if (const auto problem = findProblem(spec))
        return errorAtLine(lineOf(*problem, fields), problem->error);
    return spec;
}

/// Slips that are hard to see, and that yaml-cpp reports as something else, often on another line.
std::optional<Error> findSlip(const QString &text)
{
    const struct
    {
        QRegularExpression pattern;
        QString message;
        QString remedy;
    } slips[] = {{QRegularExpression(uR"(\A\t\s*[^#\s])"_s),
                  Tr::tr("This line is indented with a tab."), Tr::tr("YAML needs spaces.")},
                 {QRegularExpression(uR"(\A[ -]*(\w+:)?[\x{a0}\x{3000}])"_s),
                  Tr::tr("This line has a no-break or full-width space."),
                  Tr::tr("Type a plain space in its place.")},
                 {QRegularExpression(uR"(\A[ -]*\w+\x{ff1a})"_s),
                  Tr::tr("This line has a full-width colon."),
                  Tr::tr("Type a plain colon and a space in its place.")},
                 {QRegularExpression(u"\\A```"_s), Tr::tr("This line is a Markdown fence."),
                  Tr::tr("Remove the lines that begin with ```.")}};
    const QStringList lines = text.split(u'\n');
    for (int index = 0; index < lines.size(); ++index) {
        for (const auto &[pattern, message, remedy] : slips) {
            if (lines[index].contains(pattern))
                return errorAtLine(index, {ErrorCode::InvalidInput, message, remedy});
        }
    }
    return {};
}

/// The parser would pass over all that follows such a line.
std::optional<int> secondDocumentLine(const QString &text)
{
    static const QRegularExpression separator(uR"(\A(---|\.\.\.)(\s|\z))"_s);
    static const QRegularExpression filler(uR"(\A(%.*|(---|\.\.\.)?\s*(#.*)?)\z)"_s);
    const QStringList lines = text.split(u'\n');
    bool begun = false;
    std::optional<int> ended;
    for (int index = 0; index < lines.size(); ++index) {
        if (begun && !ended && lines[index].contains(separator))
            ended = index;
        if (lines[index].contains(filler))
            continue;
        if (ended)
            return ended;
        begun = true;
    }
    return {};
}

Result<Spec> readDocument(const QString &text, const QString &defaultName)
{
    const auto broken = [](int line, const QString &message, const QString &remedy) {
        return errorAtLine(line, {ErrorCode::InvalidInput, message, remedy});
    };
    if (const auto line = secondDocumentLine(text)) {
        return broken(*line, Tr::tr("A second YAML document begins here."),
                      Tr::tr("Remove this line; the file describes one project."));
    }
    try {
        return specOf(YAML::Load(text.toStdString()), defaultName);
    } catch (const YAML::DeepRecursion &exception) {
        return broken(exception.mark.line, Tr::tr("The file nests too deeply."),
                      Tr::tr("No setting needs more than four levels."));
    } catch (const YAML::Exception &exception) {
        return broken(
            exception.mark.line,
            Tr::tr("This is not valid YAML (%1).").arg(QString::fromStdString(exception.msg)),
            Tr::tr("Check the indentation, brackets and quotes here and just above. A "
                   "value that holds “: ” needs quotes."));
    }
}

} // namespace

Result<Spec> parseSpec(const QString &text, const QString &defaultName)
{
    Result<Spec> spec = readDocument(text, defaultName);
    return spec ? spec : findSlip(text).value_or(spec.error());
}

} // namespace td

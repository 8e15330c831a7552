#include "core/project/Project.h"

#include "core/base/Files.h"
#include "core/base/Units.h"
#include "core/project/SpecReader.h"
#include "core/project/SpecRules.h"
#include "core/project/YamlEditor.h"

#include <QDir>
#include <QStringDecoder>
#include <QStringEncoder>

namespace td {
namespace {

constexpr qint64 kMaxFileSize = 64 * kKiB;

/// A text file with `\n` line ends, and how to write it back the way it was.
struct TextFile
{
    QString text = {};
    std::optional<QStringConverter::Encoding> markedEncoding = {};
    bool hasCrLf = false;

    [[nodiscard]] QByteArray encode(QString edited) const
    {
        if (hasCrLf)
            edited.replace(u'\n', u"\r\n"_s);
        if (!markedEncoding)
            return edited.toUtf8();
        return QStringEncoder(*markedEncoding, QStringConverter::Flag::WriteBom).encode(edited);
    }
};

Result<TextFile> readText(const QString &path)
{
    TD_TRY(bytes, readSmallFile(path, kMaxFileSize));
    const auto encoding = QStringConverter::encodingForData(bytes);
    QStringDecoder decoder(encoding.value_or(QStringConverter::Utf8));
    QString text = decoder.decode(bytes);
    if (decoder.hasError() || text.contains(QChar::Null)) {
        const QChar culprit = decoder.hasError() ? QChar::ReplacementCharacter : QChar::Null;
        return Error{ErrorCode::InvalidInput,
                     Tr::tr("traindock.yaml, line %1: This is not UTF-8 text.")
                         .arg(text.left(text.indexOf(culprit)).count(u'\n') + 1),
                     Tr::tr("Save the file with the encoding UTF-8.")};
    }
    const bool hasCrLf = text.contains(u"\r\n");
    return TextFile{text.replace(u"\r\n"_s, u"\n"_s).replace(u'\r', u'\n'), encoding, hasCrLf};
}

QString absolute(const QString &folder)
{
    return QDir::cleanPath(QDir(folder).absolutePath());
}

QString defaultNameFor(const QString &folder)
{
    const QString name = QDir(folder).dirName().simplified().left(100);
    return name.isEmpty() ? u"project"_s : name;
}

} // namespace

QString freshSpecText(const Spec &spec, const QString &comments)
{
    Json implied = specToJson(Spec{});
    for (const char *key : {"version", "name", "image", "command", "gpus", "outputs", "dashboard"})
        implied.erase(key);
    if (spec.outputs.isEmpty())
        implied["outputs"] = spec.outputs;
    return editYaml(comments, implied, specToJson(spec));
}

QString Project::resolve(const QString &path) const
{
    return QDir::cleanPath(QDir(folder).absoluteFilePath(expandHome(path, QDir::homePath())));
}

QString Project::dockerfile() const
{
    const QString name = spec.image.dockerfile.isEmpty() ? u"Dockerfile"_s : spec.image.dockerfile;
    return QDir::cleanPath(QDir(resolve(spec.image.value)).absoluteFilePath(name));
}

QString projectFilePath(const QString &folder)
{
    return QDir(folder).filePath(u"traindock.yaml"_s);
}

Result<Project> loadProject(const QString &folder)
{
    const QString path = absolute(folder);
    if (!QFileInfo(path).isDir()) {
        return Error{ErrorCode::NotFound, Tr::tr("There is no folder %1.").arg(path),
                     Tr::tr("Name the project's folder, the one that holds traindock.yaml.")};
    }
    if (!QFileInfo::exists(projectFilePath(path))) {
        return Error{ErrorCode::NotFound, Tr::tr("%1 has no traindock.yaml.").arg(path),
                     Tr::tr("Open the folder in the Traindock window, which proposes one, or run "
                            "“traindock-cli init” on it.")};
    }
    TD_TRY(file, readText(projectFilePath(path)));
    TD_TRY(spec, parseSpec(file.text, defaultNameFor(path)));
    return Project{path, spec};
}

Project newProject(const QString &folder)
{
    return {absolute(folder),
            {.name = defaultNameFor(absolute(folder)), .outputs = {}, .code = u"."_s}};
}

Result<QString> editSpecText(const QString &text, const QString &defaultName, const Spec &base,
                             const Spec &edited)
{
    TD_TRY(present, parseSpec(text, defaultName));
    const Json baseJson = specToJson(base);
    const Json editedJson = specToJson(edited);
    Json wantedJson = specToJson(present);
    for (const auto &item : editedJson.items()) {
        if (item.value() != baseJson[item.key()])
            wantedJson[item.key()] = item.value();
    }
    TD_TRY(wanted, parseSpec(QString::fromUtf8(jsonText(wantedJson)), defaultName));

    // What a missing `outputs` means depends on `code`, so it is spelt out when that comes or goes.
    Json presentJson = specToJson(present);
    if (present.code.isEmpty() != wanted.code.isEmpty())
        presentJson.erase("outputs");
    for (const QString &candidate : {editYaml(text, presentJson, specToJson(wanted)),
                                     freshSpecText(wanted, commentsOf(text))}) {
        // The order of variables carries no meaning, and the file's own order is kept.
        const auto reread = parseSpec(candidate, defaultName);
        if (reread && nlohmann::json(specToJson(*reread)) == nlohmann::json(specToJson(wanted)))
            return candidate;
    }
    return Error{ErrorCode::InvalidInput, Tr::tr("These values cannot be written as YAML."),
                 Tr::tr("Remove unusual characters, or edit traindock.yaml by hand.")};
}

Result<Project> saveProject(const Project &base, const Spec &edited)
{
    if (const auto problem = findProblem(edited))
        return problem->error;
    const QString path = projectFilePath(base.folder);
    const QString defaultName = defaultNameFor(base.folder);
    const bool exists = QFileInfo::exists(path);
    TD_TRY(file, exists ? readText(path) : TextFile{freshSpecText(base.spec)});
    TD_TRY(text, editSpecText(file.text, defaultName, base.spec, edited));
    if (!exists || text != file.text)
        TD_CHECK(writeAtomically(path, file.encode(text)));
    TD_TRY(spec, parseSpec(text, defaultName));
    return Project{base.folder, spec};
}

Result<> installExample(const QString &folder)
{
    QDir().mkpath(folder);
    const QDir bundled(u":/example"_s);
    for (const QString &name : bundled.entryList(QDir::Files | QDir::Hidden)) {
        const QString path = QDir(folder).filePath(name);
        if (QFileInfo::exists(path))
            continue;
        TD_TRY(contents, readSmallFile(bundled.filePath(name), kMiB));
        TD_CHECK(writeAtomically(path, contents));
    }
    return {};
}

} // namespace td

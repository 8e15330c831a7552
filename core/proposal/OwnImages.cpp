#include "core/import/Import.h"
#include "core/project/Dockerfile.h"
#include "core/proposal/ProposalDraft.h"

#include <QDir>
#include <QRegularExpression>

namespace td {
namespace {

/// One way in which the project itself says how to get its image.
struct OwnImage
{
    QString title;
    ImageSource image;
    QList<Variable> env = {};
    QString doubt = {}; ///< Why it is not taken unless the user chooses it.
};

QString cleanJoin(const QString &folder, const QString &path)
{
    return QDir::cleanPath(folder + u'/' + path);
}

/// Both paths are relative to the project.
ImageSource builtFrom(const QString &context, const QString &dockerfile)
{
    const QString name =
        QDir(u"/project/"_s + context).relativeFilePath(u"/project/"_s + dockerfile);
    return {ImageSource::Kind::Build, context, name == u"Dockerfile" ? QString() : name};
}

/// Such a file is built from the top, unless what it copies lies only beside it.
OwnImage imageOfDockerfile(const FolderScan &scan, const QString &file)
{
    const QString folder = cleanJoin(file, u".."_s);
    const QStringList copied = parseDockerfile(scan.read(file), {}).files;
    const bool isBeside = std::ranges::any_of(copied, [&](const QString &path) {
        return !scan.has(cleanJoin(u"."_s, path)) && scan.has(cleanJoin(folder, path));
    });
    return {file, builtFrom(isBeside ? folder : u"."_s, file)};
}

QList<OwnImage> imagesOfCompose(const FolderScan &scan, const QString &file,
                                const QString &only = {})
{
    const QString text = scan.read(file);
    const QString folder = cleanJoin(file, u".."_s);
    QList<OwnImage> images;
    for (const QString &service : only.isEmpty() ? trainingServices(text) : QStringList{only}) {
        const auto imported = importCompose(text, service, {});
        if (!imported)
            continue;
        ImageSource image = imported->spec.image;
        if (image.kind == ImageSource::Kind::Build)
            image.value = cleanJoin(folder, image.value);
        images.append({Tr::tr("%1, service %2").arg(file, service), image, imported->spec.env});
    }
    return images;
}

QList<Variable> plainVariables(const Json &object)
{
    QList<Variable> variables;
    for (const auto &item : object.items()) {
        if (item.value().is_string() && !textOf(item.value()).contains(u"${"))
            variables.append({QString::fromStdString(item.key()), textOf(item.value())});
    }
    return variables;
}

QList<OwnImage> imagesOfDevContainer(const FolderScan &scan, const QString &file)
{
    // The format allows comments, and a comma after the last entry.
    static const QRegularExpression comment(uR"re(("(?:[^"\\]|\\.)*+")|//.*|/\*[\s\S]*?\*/)re"_s);
    static const QRegularExpression comma(uR"re(("(?:[^"\\]|\\.)*+")|,(?=\s*[\]}]))re"_s);
    const Json json =
        parseJson(scan.read(file).replace(comment, u"\\1"_s).replace(comma, u"\\1"_s).toUtf8());
    const QString folder = cleanJoin(file, u".."_s);
    const Json &build = member(json, "build");
    const Json &compose = member(json, "dockerComposeFile");
    const QString dockerfile =
        textOf(member(build, "dockerfile")) + textOf(member(json, "dockerFile"));
    OwnImage own{file, {}, plainVariables(member(json, "containerEnv"))};
    if (!compose.is_null()) {
        const QString first = compose.is_array() ? textsOf(compose).value(0) : textOf(compose);
        const QList<OwnImage> services =
            imagesOfCompose(scan, cleanJoin(folder, first), textOf(member(json, "service")));
        if (services.isEmpty())
            return {};
        own.image = services.first().image;
    } else if (!dockerfile.isEmpty()) {
        own.image = builtFrom(
            cleanJoin(folder, textOf(member(build, "context")) + textOf(member(json, "context"))),
            cleanJoin(folder, dockerfile));
        own.image.arguments = plainVariables(member(build, "args"));
        own.image.target = textOf(member(build, "target"));
    } else if (const QString base = textOf(member(json, "image")); !base.isEmpty()) {
        // The container installs the dependencies once it is made, and here a template does.
        own.image.dockerfile = scan.has(u"Dockerfile"_s) ? kSecondDockerfile : QString();
        own.image.arguments = {{u"BASE"_s, base}};
        return {own};
    } else {
        return {};
    }
    if (codeHas(QString::fromUtf8(jsonText(json)),
                uR"re((?s)CreateCommand".{0,300}\b(install|sync)\b)re"_s))
        own.doubt = Tr::tr("it installs packages only after the container is made");
    return {own};
}

/// Why a Dockerfile would not serve for training as it is; empty if nothing is seen.
QString doubtOfDockerfile(const FolderScan &scan, const ImageSource &image,
                          const Dependencies &lists)
{
    static const QRegularExpression otherUse(
        uR"((?i)(\A|[/._-])(serv(e|ing|er)|deploy|demo|web|docs?|ci|circleci|infer(ence)?|app|rocm|npu|cpu|arm64|jetson|test)([/._-]|\z))"_s);
    const QString file =
        cleanJoin(image.value, image.dockerfile.isEmpty() ? u"Dockerfile"_s : image.dockerfile);
    const QString text = scan.read(file);
    if (image.kind == ImageSource::Kind::Use || text.isEmpty())
        return {};
    if (file.contains(otherUse))
        return Tr::tr("its name suggests another use");
    const DockerfileUses uses = parseDockerfile(text, image.arguments, image.target);
    for (const QString &path : uses.files) {
        if (!codeHas(path, uR"([*?\[])"_s) && !scan.has(cleanJoin(image.value, path)))
            return Tr::tr("it copies %1, which is not there").arg(path);
    }
    if (codeHas(uses.base, uR"(cuda[:-]?([89]|10)\.)"_s))
        return Tr::tr("its CUDA is too old for the cards made since 2020");
    // A base that is not named for a framework may be one's own, and have everything.
    const bool isStock = codeHas(
        uses.base, uR"((\A|/)(python|ubuntu|debian|cuda|pytorch|tensorflow)(:|\z)(?!latest))"_s);
    if (isStock && !uses.downloads && !lists.packages.isEmpty())
        return Tr::tr("it installs none of the project's dependencies");
    return {};
}

QList<OwnImage> findOwnImages(const FolderScan &scan, const QString &script)
{
    static const QRegularExpression dockerfile(
        uR"((?i)(\A|/)((docker|container)file([._-][\w.-]+)?|[\w.-]+\.dockerfile)\z)"_s);
    static const QRegularExpression compose(
        uR"((\A|/)(docker-)?compose([._-][\w.-]+)?\.ya?ml\z)"_s);
    QList<OwnImage> images;
    for (const QString &file : scan.files.filter(compose).mid(0, 3))
        images += imagesOfCompose(scan, file);
    for (const QString &file : {u".devcontainer/devcontainer.json"_s, u".devcontainer.json"_s})
        images += imagesOfDevContainer(scan, file);
    // The ones above know their Dockerfile's context and arguments.
    qsizetype place = 0;
    const auto fileOf = [&scan](const OwnImage &own) {
        return own.image.kind == ImageSource::Kind::Use
                   ? QString()
                   : Project{scan.folder, {.name = {}, .image = own.image}}.dockerfile();
    };
    for (const QString &file : scan.files.filter(dockerfile).mid(0, 10)) {
        const OwnImage own = imageOfDockerfile(scan, file);
        if (!file.endsWith(u".dockerignore") &&
            std::ranges::count(images, fileOf(own), fileOf) == 0)
            images.insert(place++, own);
    }
    const Dependencies lists = readDependencies(scan, script);
    for (OwnImage &own : images) {
        if (own.doubt.isEmpty())
            own.doubt = doubtOfDockerfile(scan, own.image, lists);
    }
    std::ranges::stable_sort(images, {}, [](const OwnImage &own) {
        return std::pair(!own.doubt.isEmpty(), !codeHas(own.title, u"(?i)train|gpu|cuda"_s));
    });
    return images;
}

} // namespace

void proposeImage(ProposalDraft &draft, std::optional<qsizetype> chosen)
{
    Proposal &proposal = draft.proposal;
    const QList<OwnImage> images = findOwnImages(draft.scan, proposal.script);
    for (const OwnImage &own : images)
        proposal.environments.append(own.title);
    proposal.environments.append(Tr::tr("A new Dockerfile, from a template"));
    const bool hasGoodOne = !images.isEmpty() && images.first().doubt.isEmpty();
    proposal.environment =
        std::clamp<qsizetype>(chosen.value_or(hasGoodOne ? 0 : images.size()), 0, images.size());

    if (proposal.environment < images.size()) {
        const OwnImage &own = images[proposal.environment];
        if (draft.tryChange([&own](Spec &spec) { spec.image = own.image; })) {
            draft.tryChange([&own](Spec &spec) { spec.env += own.env; });
            draft.explain(Tr::tr("The image follows the project's own %1.").arg(own.title));
            return;
        }
        proposal.environment = images.size();
    }
    if (draft.scan.has(u"Dockerfile"_s))
        draft.spec().image.dockerfile = kSecondDockerfile;
    if (!images.isEmpty() && !hasGoodOne) {
        draft.explain(Tr::tr("The project has %1, but %2. So the image comes from a template.")
                          .arg(images.first().title, images.first().doubt));
    }
}

} // namespace td

#include "core/environment/Templates.h"

#include "core/base/Files.h"
#include "core/environment/InstallSteps.h"
#include "core/gpu/GpuQuery.h"
#include "core/project/BuildContext.h"
#include "core/project/ScriptImports.h"

#include <QDir>

namespace td {
namespace {

BaseImage baseOf(ImageTemplate which, const ProjectNeeds &needs, const TargetServer &server)
{
    const QString mindSpore = u"swr.cn-south-1.myhuaweicloud.com/mindspore/mindspore-gpu"_s;
    switch (which) {
    case ImageTemplate::PyTorch:
    case ImageTemplate::YoloV5:
        return pytorchBase(needs, server);
    case ImageTemplate::PyTorchNgc:
        return ngcBase(server);
    case ImageTemplate::TensorFlow:
        return tensorflowBase(needs, server);
    case ImageTemplate::Jax:
        return jaxBase(needs, server);
    case ImageTemplate::Conda:
        return {.name = u"condaforge/miniforge3:24.11.3-2"_s, .isPlain = true};
    case ImageTemplate::MindSpore2:
        return mindspore2Base(needs, server);
    case ImageTemplate::MindSporeCuda10:
        return {mindSpore + u"-cuda10.1:1.8.1"_s};
    case ImageTemplate::MindSporeCuda11:
        return {mindSpore + u"-cuda11.1:1.9.0"_s};
    case ImageTemplate::MindSporeDevel:
        return {mindSpore + u":devel"_s};
    case ImageTemplate::MindSporeRuntime:
        return {mindSpore + u":runtime"_s};
    case ImageTemplate::Python:
    case ImageTemplate::Uv:
        break;
    }
    return pythonBase(needs);
}

QStringList mindSporeSteps(ImageTemplate which, const BaseImage &base)
{
    const bool isBare = which >= ImageTemplate::MindSporeDevel;
    const QString release = isBare ? u"1.9"_s : base.name.section(u':', -1).section(u'.', 0, 1);
    const QString first = release + u".0"_s;
    QStringList steps{templatePart(
        u"mindinsight"_s,
        {{u"MINDINSIGHT"_s, which == ImageTemplate::MindSpore2 ? release + u".*"_s : first}})};
    if (isBare)
        steps.prepend(templatePart(u"mindspore"_s, {{u"MINDSPORE"_s, first}}));
    return steps;
}

/// The lines of .dockerignore for what is mounted, and so has no place in the image.
QStringList mountedFolders(const Project &project, const QDir &context, const QString &workDir)
{
    const Spec &spec = project.spec;
    const QDir start(spec.workDir.isEmpty() ? workDir : spec.workDir);
    const auto inContext = [&](const QString &at) {
        return QDir(workDir).relativeFilePath(QDir::cleanPath(start.absoluteFilePath(at)));
    };
    QStringList paths{inContext(spec.outputs)};
    for (const Mount &mount : spec.datasets + spec.mounts) {
        paths.append(inContext(mount.at));
        if (mount.origin == Mount::Origin::Local)
            paths.append(context.relativeFilePath(project.resolve(mount.path)));
    }
    QStringList lines;
    for (const QString &path : std::as_const(paths)) {
        if (!path.isEmpty() && path != u"." && path.section(u'/', 0, 0) != u"..")
            lines.append(ignorePatternOf(path));
    }
    return lines;
}

/// `copied` are the files that the Dockerfile copies by name.
Result<QStringList> ignoredLines(const Project &project, const FolderScan &scan,
                                 const QString &workDir, const QStringList &copied)
{
    QStringList lines{u".git"_s, u"**/__pycache__"_s, u"**/.ipynb_checkpoints"_s, u".venv"_s,
                      u"venv"_s, u".env"_s,           u"traindock.yaml"_s};
    lines += mountedFolders(project, scan.folder, workDir);
    // The folder itself stays, since the code may count on it.
    for (const QString &folder : scan.resultFolders) {
        if (!lines.contains(folder))
            lines.append(folder + u"/*"_s);
    }
    TD_TRY(own, IgnoreList::load(dockerignoreOf(project, scan.folder)));
    for (const QString &path : copied) {
        if (own.ignores(path))
            lines.append(u'!' + ignorePatternOf(path));
    }
    return lines;
}

ImageTemplate fittingTemplate(const ProjectNeeds &needs, const TargetServer &server)
{
    const Dependencies &lists = needs.dependencies;
    if (needs.isYoloV5)
        return ImageTemplate::YoloV5;
    if (needs.framework == Framework::MindSpore) {
        const QString asked =
            (lists.wanted(u"mindspore"_s).specifiers + lists.wanted(u"mindspore-gpu"_s).specifiers);
        return asked.contains(u"==1.") || asked.contains(u"<2") ? ImageTemplate::MindSporeCuda11
                                                                : ImageTemplate::MindSpore2;
    }
    if (lists.uvProject())
        return ImageTemplate::Uv;
    if (!lists.condaFile.isEmpty() && (lists.requirementFiles.isEmpty() || lists.condaHasAll))
        return ImageTemplate::Conda;
    // PyTorch's own images are for x86 only.
    const std::array byFramework{ImageTemplate::Python,
                                 server.architecture == u"arm64" ? ImageTemplate::PyTorchNgc
                                                                 : ImageTemplate::PyTorch,
                                 ImageTemplate::TensorFlow, ImageTemplate::Jax};
    return byFramework.at(size_t(needs.framework));
}

} // namespace

QString templateTitle(ImageTemplate which)
{
    return QStringList{u"PyTorch"_s,
                       u"PyTorch (NVIDIA NGC)"_s,
                       u"TensorFlow"_s,
                       u"JAX"_s,
                       u"Python"_s,
                       u"uv"_s,
                       u"conda"_s,
                       u"YOLOv5"_s,
                       u"MindSpore 2"_s,
                       u"MindSpore, CUDA 10.1"_s,
                       u"MindSpore, CUDA 11.1"_s,
                       u"MindSpore, devel"_s,
                       u"MindSpore, runtime"_s}
        .at(qsizetype(which));
}

bool lacksDockerfile(const Project &project)
{
    const QFileInfo file(project.dockerfile());
    return project.spec.image.kind == ImageSource::Kind::Build && !file.exists() &&
           !file.isSymLink();
}

bool getsDockerfile(const Project &project)
{
    const ImageSource &image = project.spec.image;
    return !project.spec.code.isEmpty() && image.value == u"." &&
           (image.dockerfile.isEmpty() || image.dockerfile == kSecondDockerfile) &&
           lacksDockerfile(project);
}

bool usesMindSpore(const Project &project)
{
    const Spec &spec = project.spec;
    const QString script = scriptOfCommand(spec.command, project.resolve(spec.code));
    const QStringList texts{spec.image.value, startOfTextFile(project.dockerfile()),
                            startOfTextFile(project.resolve(u"requirements.txt"_s)),
                            startOfTextFile(project.resolve(spec.code) + u'/' + script)};
    return spec.cache || spec.dashboard == DashboardKind::MindInsight ||
           !texts.filter(u"mindspore"_s).isEmpty();
}

Result<TargetServer> readTargetServer(Machine &server, const Context &context)
{
    TD_CHECK(server.host().connect(context));
    const auto runtime = server.runtime(context);
    TargetServer target{server.name(), readGpus(server.host(), context).value_or(QList<Gpu>()),
                        runtime ? (*runtime)->engine().architecture : QString()};
    TD_CHECK(context.checkStop());
    return target;
}

Result<ImageRecipe> planTemplate(const Project &project, const TemplateChoice &choice,
                                 const Context &context)
{
    const Spec &spec = project.spec;
    TD_TRY(scan, scanFolder(project.resolve(spec.image.value), context));
    ProjectNeeds needs = findNeeds(scan, scriptOfCommand(spec.command, scan.folder), context);
    TD_CHECK(context.checkStop());
    const ImageTemplate which = choice.which.value_or(fittingTemplate(needs, choice.server));
    needs.isYoloV5 = which == ImageTemplate::YoloV5;
    const BaseImage base = baseOf(which, needs, choice.server);
    const DashboardKind dashboard = spec.dashboard == DashboardKind::None ? DashboardKind::None
                                    : isForMindSpore(which) ? DashboardKind::MindInsight
                                                            : DashboardKind::TensorBoard;
    const Installer installer = which == ImageTemplate::Uv      ? Installer::Uv
                                : which == ImageTemplate::Conda ? Installer::Conda
                                                                : Installer::Pip;
    const InstallSteps install = installSteps(
        needs, {installer, base, choice.server, dashboard == DashboardKind::TensorBoard});

    const QString workDir = needs.isYoloV5 ? u"/usr/src/app"_s : u"/workspace"_s;
    QStringList steps{templatePart(u"base"_s, {{u"BASE"_s, base.name}, {u"WORKDIR"_s, workDir}})};
    if (base.isPlain)
        steps.append(templatePart(u"nvidia"_s));
    if (isForMindSpore(which))
        steps += mindSporeSteps(which, base);
    steps += install.steps;
    if (needs.isYoloV5)
        steps.append(templatePart(u"yolov5"_s));
    if (spec.code.isEmpty() && !install.copiesCode)
        steps.append(templatePart(u"code"_s));
    TD_TRY(ignored, ignoredLines(project, scan, workDir,
                                 needs.dependencies.inputs + QStringList{u".dockerignore"_s}));

    const auto given = std::ranges::find(spec.image.arguments, u"BASE"_s, &Variable::name);
    const bool isGiven = given != spec.image.arguments.end();
    QStringList reasons = (isGiven ? QStringList() : base.reasons) + install.reasons;
    if (!scan.resultFolders.isEmpty()) {
        reasons.append(
            Tr::tr("What is in %1 looks like old results, so .dockerignore leaves it out.")
                .arg(scan.resultFolders.join(u", ")));
    }
    return ImageRecipe{which,          isGiven ? given->value : base.name,
                       reasons,        steps.join(u'\n'),
                       ignored,        dashboard,
                       needs.framework};
}

Result<ImageRecipe> writeTemplate(const Project &project, const TemplateChoice &choice,
                                  const Context &context)
{
    if (project.spec.image.kind != ImageSource::Kind::Build) {
        return Error{
            ErrorCode::InvalidInput,
            Tr::tr("The project uses the image %1, and builds none.").arg(project.spec.image.value),
            Tr::tr("To use a template, set it to build its folder.")};
    }
    if (!lacksDockerfile(project)) {
        return Error{ErrorCode::InvalidInput,
                     Tr::tr("%1 exists already.").arg(project.dockerfile()),
                     Tr::tr("To start afresh from a template, rename or delete it.")};
    }
    TD_TRY(recipe, planTemplate(project, choice, context));
    TD_CHECK(addToDockerignore(dockerignoreOf(project, project.resolve(project.spec.image.value)),
                               recipe.ignored));
    TD_CHECK(writeAtomically(project.dockerfile(), recipe.dockerfile.toUtf8()));
    return recipe;
}

} // namespace td

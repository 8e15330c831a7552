#include "core/project/Templates.h"

#include "core/base/Files.h"
#include "core/base/Units.h"
#include "core/project/IgnoreList.h"

#include <QDir>

namespace td {
namespace {

struct TemplateRecipe
{
    QString title;
    QString base;
    QStringList parts; ///< Of resources/templates, between the base and the code.
    QString workDir = u"/workspace"_s;
    QString mindInsight = {}; ///< Its version, if it is the dashboard.
};

TemplateRecipe recipeOf(ImageTemplate which)
{
    const QString mindSpore = u"swr.cn-south-1.myhuaweicloud.com/mindspore/mindspore-gpu"_s;
    const QStringList usual{u"tensorboard"_s, u"requirements"_s};
    const QStringList release{u"mindinsight"_s, u"requirements"_s};
    const QStringList bare = QStringList{u"mindspore"_s} + release;
    const QString workspace = u"/workspace"_s;
    // From PyTorch 2.6 on, torch.load refuses the checkpoints of much older code, YOLOv5 7.0's too.
    const QString pytorch = u"pytorch/pytorch:2.5.1-cuda11.8-cudnn9-runtime"_s;
    const std::array<TemplateRecipe, kImageTemplateNames.names.size()> recipes{
        {{u"PyTorch"_s, pytorch, usual},
         {u"PyTorch (NVIDIA NGC)"_s, u"nvcr.io/nvidia/pytorch:24.10-py3"_s, usual},
         {u"TensorFlow"_s, u"tensorflow/tensorflow:2.17.0-gpu"_s, usual},
         {u"YOLOv5"_s, pytorch, usual + QStringList{u"yolov5"_s}, u"/usr/src/app"_s},
         {u"MindSpore, CUDA 10.1"_s, mindSpore + u"-cuda10.1:1.8.1"_s, release, workspace,
          u"1.8.0"_s},
         {u"MindSpore, CUDA 11.1"_s, mindSpore + u"-cuda11.1:1.9.0"_s, release, workspace,
          u"1.9.0"_s},
         {u"MindSpore, devel"_s, mindSpore + u":devel"_s, bare, workspace, u"1.9.0"_s},
         {u"MindSpore, runtime"_s, mindSpore + u":runtime"_s, bare, workspace, u"1.9.0"_s}}};
    return recipes.at(size_t(which));
}

Result<QString> dockerfileText(const TemplateRecipe &recipe, const QString &copied, bool copiesCode)
{
    QStringList steps;
    const QStringList ending = copiesCode ? QStringList{u"code"_s} : QStringList();
    for (const QString &name : QStringList{u"base"_s} + recipe.parts + ending) {
        TD_TRY(part, readSmallFile(u":/templates/%1.part"_s.arg(name), kMiB));
        steps.append(QString::fromUtf8(part));
    }
    const QString fonts = recipe.parts.contains(u"yolov5") ? u" Arial*.ttf"_s : QString();
    return steps.join(u'\n')
        .replace(u"@BASE@"_s, recipe.base)
        .replace(u"@WORKDIR@"_s, recipe.workDir)
        .replace(u"@MINDSPORE@"_s, recipe.mindInsight)
        .replace(u"@MINDINSIGHT@"_s, recipe.mindInsight)
        .replace(u"@REQUIREMENTS@"_s, copied + fonts);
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

} // namespace

QString templateTitle(ImageTemplate which)
{
    return recipeOf(which).title;
}

QString templateBaseImage(ImageTemplate which)
{
    return recipeOf(which).base;
}

bool lacksDockerfile(const Project &project)
{
    const QFileInfo file(project.dockerfile());
    return project.spec.image.kind == ImageSource::Kind::Build && !file.exists() &&
           !file.isSymLink();
}

Result<WrittenTemplate> writeTemplate(const Project &project, ImageTemplate which)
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
    const TemplateRecipe recipe = recipeOf(which);
    const QDir context(project.resolve(project.spec.image.value));
    WrittenTemplate written{project.dockerfile(), context.filePath(u".dockerignore"_s),
                            project.spec};
    if (written.spec.dashboard != DashboardKind::None) {
        written.spec.dashboard =
            recipe.mindInsight.isEmpty() ? DashboardKind::TensorBoard : DashboardKind::MindInsight;
    }

    QStringList ignored{u".git"_s, u"**/__pycache__"_s, u"**/.ipynb_checkpoints"_s, u".venv"_s,
                        u"venv"_s, u".env"_s,           u"traindock.yaml"_s};
    ignored += mountedFolders(project, context, recipe.workDir);
    // COPY fails if nothing matches, so a file that is sure to be there keeps the place.
    QString copied = u"requirements*.txt"_s;
    if (!context.exists(u"requirements.txt"_s)) {
        copied.prepend(u".dockerignore "_s);
        if (QFileInfo::exists(written.dockerignore))
            ignored.append(u"!.dockerignore"_s);
    }
    TD_TRY(text, dockerfileText(recipe, copied, project.spec.code.isEmpty()));
    TD_CHECK(addToDockerignore(written.dockerignore, ignored));
    TD_CHECK(writeAtomically(written.dockerfile, text.toUtf8()));
    return written;
}

} // namespace td

#include "core/run/Purpose.h"

#include "core/project/Parameters.h"
#include "core/project/SpecReader.h"
#include "core/project/Trials.h"

#include <QDir>

namespace td {

Result<Spec> specFor(Purpose purpose, const Spec &spec)
{
    TD_TRY(marked, specWithMarksFor(purpose, withoutSweep(spec)));
    marked.command = fillIn(marked.command, wordsOfMarks(marked.params));
    marked.sweep = spec.sweep;
    return marked;
}

Result<Spec> specWithMarksFor(Purpose purpose, Spec spec)
{
    if (purpose == Purpose::Train)
        return spec;
    if (purpose == Purpose::Resume) {
        if (spec.resume.isEmpty() && spec.command.isEmpty()) {
            return Error{ErrorCode::InvalidInput, Tr::tr("The project does not say how to resume."),
                         Tr::tr("Set its resume command, such as “python train.py --resume %1”.")
                             .arg(kCheckpointMark)};
        }
        spec.command = spec.resume.isEmpty() ? usualResumeCommand(spec) : spec.resume;
        return spec;
    }

    spec.dashboard = DashboardKind::None;
    spec.retries = 0;
    if (purpose == Purpose::Live)
        return spec;
    spec.launcher = Launcher::None;
    spec.cache = false;
    if (purpose == Purpose::Shell) {
        spec.command = u"echo Ready for a shell.; while :; do sleep 3600 & wait; done"_s;
        return spec;
    }
    if (spec.evaluate.isEmpty()) {
        return Error{ErrorCode::InvalidInput, Tr::tr("The project has no evaluation command."),
                     Tr::tr("Set one under “evaluate”, such as “python val.py --weights %1”.")
                         .arg(kCheckpointMark)};
    }
    spec.command = spec.evaluate;
    spec.ports.clear();
    if (spec.gpus.kind == GpuRequest::Kind::Devices)
        spec.gpus.devices.resize(1);
    else if (spec.gpus.kind != GpuRequest::Kind::None)
        spec.gpus = {GpuRequest::Kind::Count, 1};
    return spec;
}

QString usualResumeCommand(const Spec &spec)
{
    return spec.command + u" --resume "_s + kCheckpointMark;
}

Result<Project> projectOf(const Run &run)
{
    const RunRecord &record = run.record;
    const auto spec = parseSpec(QString::fromUtf8(jsonText(record.spec)), record.project);
    if (!record.spec.is_object() || !spec) {
        return Error{
            ErrorCode::NotFound, Tr::tr("The settings of %1 cannot be read.").arg(record.name),
            Tr::tr("Run it from its project instead."), spec ? QString() : spec.error().toText()};
    }
    if (hasProjectFolder(run))
        return Project{record.projectFolder, *spec};

    // What came from a folder that is not here is still on the server.
    Project project{u"/nonexistent"_s, *spec};
    project.spec.image = imageOf(run);
    for (qsizetype index = 0; index < project.spec.datasets.size(); ++index) {
        Mount &dataset = project.spec.datasets[index];
        if (dataset.origin == Mount::Origin::Local) {
            dataset.origin = Mount::Origin::Server;
            dataset.path = record.datasetSources.value(index);
        }
    }
    return project;
}

bool hasProjectFolder(const Run &run)
{
    // The path comes from the server, so it counts only if a project is there.
    const QString &folder = run.record.projectFolder;
    return QDir::isAbsolutePath(folder) && QFileInfo::exists(projectFilePath(folder));
}

ImageSource imageOf(const Run &run)
{
    if (run.record.runtime == RuntimeKind::Host) // It had none, so the project's is as good as any.
        return parseSpec(QString::fromUtf8(jsonText(run.record.spec)), run.record.project)
            .value_or(Spec())
            .image;
    // Only Traindock's own names always mean the same image.
    const RunRecord &record = run.record;
    return {ImageSource::Kind::Use, record.imageReference.startsWith(u"traindock/")
                                        ? record.imageReference
                                        : record.imageId};
}

} // namespace td

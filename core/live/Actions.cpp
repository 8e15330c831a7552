#include "core/live/Actions.h"

#include "core/diagnosis/Rescue.h"
#include "core/machine/Machine.h"
#include "core/project/Dockerfile.h"
#include "core/project/Trials.h"
#include "core/results/ResultSource.h"
#include "core/run/Purpose.h"
#include "core/run/RunActions.h"
#include "core/run/RunList.h"

namespace td::live {
namespace {

/// Copies into the outputs what was written elsewhere, and gives whether the Live has any results.
Result<bool> gatherResults(const RunRef &live, const Context &context)
{
    if (live.run.isInCharge() && (live.run.training || live.run.record.code))
        TD_CHECK(
            diagnosis::rescueStrays(*live.machine, live.run, context, diagnosis::StrayScope::All));
    TD_TRY(results, RunResults(live).list(context));
    return results.problem || !results.entries.isEmpty();
}

} // namespace

LaunchRequest debugRequest(const RunRef &debugged, Project project)
{
    const RunRecord &record = debugged.run.record;
    LaunchRequest request{.project = std::move(project),
                          .purpose = Purpose::Live,
                          .checkpointServer = debugged.machine};
    request.live.debugged = debugged;
    Spec &spec = request.project.spec = withoutSweep(request.project.spec);
    // Code that is in an image cannot be edited, so Live takes the folder as it is now.
    if (record.code || !canSwitchToCode(request.project)) {
        request.repeated = debugged;
        spec.image = imageOf(debugged.run);
    }
    if (record.checkpoint &&
        (record.purpose == Purpose::Resume || record.purpose == Purpose::Evaluate)) {
        spec = specWithMarksFor(record.purpose, spec).value_or(spec);
        // A run that resumed has a copy of the checkpoint in its own outputs.
        request.checkpoint = record.purpose == Purpose::Resume
                                 ? Checkpoint{record.id, record.checkpoint->path}
                                 : record.checkpoint;
    }
    return request;
}

const Run *findOpen(const QList<Run> &runs, const LaunchRequest &request)
{
    const QString debugged =
        request.live.debugged ? request.live.debugged->run.record.id : QString();
    const auto found = std::ranges::find_if(runs, [&](const Run &run) {
        return run.isInCharge() && run.isAlive() && !run.stopRequested && run.record.live &&
               run.record.live->debugged == debugged &&
               run.record.projectFolder == request.project.folder;
    });
    return found == runs.end() ? nullptr : &*found;
}

std::optional<Error> findOutdated(const Run &live, const LaunchRequest &request)
{
    const Json wanted = specToJson(request.project.spec);
    QStringList keys;
    for (const char *key :
         {"image", "gpus", "datasets", "mounts", "env", "secrets", "models", "downloads", "outputs",
          "memory", "cpus", "shm", "ports", "network", "user", "setup"}) {
        if (member(wanted, key) != member(live.record.spec, key))
            keys.append(QLatin1StringView(key));
    }
    if (keys.isEmpty())
        return {};
    return Error{ErrorCode::Failed,
                 Tr::tr("%1 was started before these settings were changed: %2.")
                     .arg(live.record.name, keys.join(u", ")),
                 Tr::tr("To have them, end it and start Live again.")};
}

Error debugsOtherCode(const Run &live)
{
    return {ErrorCode::Failed,
            Tr::tr("%1 had no snapshot, so Live has your code as it is now.")
                .arg(live.record.live.value_or(LiveRecord()).debuggedName),
            Tr::tr("Add “code: .” to traindock.yaml, and later runs will have one.")};
}

Error codeIsInImage()
{
    return {ErrorCode::Failed,
            Tr::tr("The project's code is in its image, so your edits do not reach Live."),
            Tr::tr("Add “code: .” to traindock.yaml, and start Live again.")};
}

Result<LaunchRequest> realRunRequest(const RunRef &live, const Project &followed)
{
    TD_TRY(project, loadProject(followed.folder));
    const RunRecord &record = live.run.record;
    const LiveRecord own = record.live.value_or(LiveRecord());
    LaunchRequest request{project};
    Spec &spec = request.project.spec;
    if (!own.debugged.isEmpty()) {
        spec = followed.spec;
        spec.image = project.spec.image;
        spec.code = project.spec.code;
        if (spec.code.isEmpty() && spec.outputs.isEmpty())
            spec.outputs = project.spec.outputs;
    }
    spec = withoutSweep(spec);
    // The run waits in the queue, since the Live itself may hold the only suitable cards.
    request.waitsForGpus = !record.job && spec.gpus.kind != GpuRequest::Kind::None;
    if (!record.checkpoint || !followed.spec.command.contains(kCheckpointMark)) {
        spec.command = followed.spec.command;
        return request;
    }
    request.purpose = own.commandPurpose == Purpose::Evaluate ? Purpose::Evaluate : Purpose::Resume;
    request.checkpoint = record.checkpoint;
    spec.command = project.spec.command;
    (request.purpose == Purpose::Evaluate ? spec.evaluate : spec.resume) = followed.spec.command;
    return request;
}

Result<Remains> deleteIfEmpty(const RunRef &live, const Context &context)
{
    TD_TRY(now, refreshRun(*live.machine, live.run, context));
    if (!now.hasFolder)
        return Remains::Nothing;
    if (now.mayGoOn())
        return Remains::Results;
    TD_TRY(hasFiles, gatherResults({live.machine, now}, context));
    if (hasFiles)
        return Remains::Results;
    TD_CHECK(deleteRun(*live.machine, now, context));
    return Remains::Nothing;
}

Result<Remains> end(const RunRef &live, Session *session, const Context &context)
{
    // A file that is not copied back within this time stays among the results.
    constexpr std::chrono::seconds kPatience{20};
    if (session)
        std::ignore = session->settle(context.withDeadline(kPatience));
    TD_TRY(now, refreshRun(*live.machine, live.run, context));
    TD_CHECK(stopRun(*live.machine, now, context.quiet()));
    return deleteIfEmpty(live, context);
}

QString attachConfiguration(const QString &name, quint16 port, const QString &localFolder,
                            const QString &folder)
{
    const Json mapping{{"localRoot", localFolder}, {"remoteRoot", folder}};
    const Json configuration{{"name", u"Traindock: "_s + name},
                             {"type", "debugpy"},
                             {"request", "attach"},
                             {"connect", {{"host", "127.0.0.1"}, {"port", port}}},
                             {"pathMappings", Json::array({mapping})}};
    return QString::fromStdString(
        configuration.dump(2, ' ', false, Json::error_handler_t::replace));
}

} // namespace td::live

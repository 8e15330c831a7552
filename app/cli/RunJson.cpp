#include "app/cli/RunJson.h"

#include "core/project/Parameters.h"
#include "core/project/Trials.h"

namespace td::cli {
namespace {

Json timeToJson(const QDateTime &time)
{
    return time.isValid() ? Json(time.toUTC().toString(Qt::ISODate)) : Json();
}

Json jobToJson(const Run &run)
{
    if (!run.record.job)
        return {};
    const SlurmJob job = run.job().value_or(run.queue.array.value_or(SlurmJob()));
    return {{"id", job.id},
            {"reason", job.reason},
            {"expectedStart", timeToJson(job.expectedStart)},
            {"nodes", job.nodes},
            {"restarts", job.restarts},
            {"options", jobOptionsToJson(*run.record.job)}};
}

} // namespace

Json runToJson(const Run &run)
{
    const Task training = run.training.value_or(Task());
    const Ending times = run.ending().value_or(Ending{0, run.startTime(), {}});
    const Json record = recordToJson(run.record);
    return {{"id", run.record.id},
            {"name", run.record.name},
            {"project", run.record.project},
            {"owner", run.record.owner},
            {"state", kRunStateNames.name(run.state())},
            {"exitCode", run.exitCode() ? Json(*run.exitCode()) : Json()},
            {"created", timeToJson(run.record.created)},
            {"started", timeToJson(times.started)},
            {"finished", timeToJson(times.finished)},
            {"image", run.record.imageReference},
            {"gpus", run.gpus()},
            {"dashboard", kDashboardNames.name(run.record.dashboard)},
            {"container", run.training ? Json(training.id) : Json()},
            {"folder", run.folder},
            {"purpose", record["purpose"]},
            {"checkpoint", record["checkpoint"]},
            {"group", record["group"]},
            {"ports", record["ports"]},
            {"own", run.isOwn},
            {"adopted", record["adopted"]},
            {"note", run.note},
            {"code", run.record.code ? Json(run.record.code->snapshot) : Json()},
            {"params", variablesToJson(parametersOf(run.record.spec))},
            {"trial", record["trial"]},
            {"place", run.queue.place > 0 && run.state() == RunState::Waiting
                          ? Json(run.queue.place)
                          : Json()},
            {"timedOut", run.hasTimedOut()},
            {"starred", run.userLabels.isStarred},
            {"tags", run.userLabels.tags},
            {"runtime", record["runtime"]},
            {"job", jobToJson(run)}};
}

} // namespace td::cli

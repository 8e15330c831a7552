#include "core/run/RunGroup.h"

#include "core/run/RunActions.h"
#include "core/run/RunList.h"

#include <future>

namespace td {

QList<QList<RunRef>> wholeRunsOf(const QList<RunRef> &parts)
{
    QList<QList<RunRef>> runs;
    QHash<QString, qsizetype> places;
    for (const RunRef &part : parts) {
        const RunRecord &record = part.run.record;
        const QString id = record.group ? record.group->id : record.id;
        if (!places.contains(id)) {
            places.insert(id, runs.size());
            runs.emplace_back();
        }
        runs[places[id]].append(part);
    }
    return runs;
}

RunState jointState(const QList<RunRef> &parts)
{
    for (const RunState state :
         {RunState::Failed, RunState::Running, RunState::Waiting, RunState::Stopped,
          RunState::NotStarted, RunState::Damaged, RunState::Finished}) {
        if (std::ranges::any_of(parts, [&](const RunRef &one) { return one.run.state() == state; }))
            return state;
    }
    return RunState::Removed;
}

Result<> stopTogether(const QList<RunRef> &parts, const Context &context)
{
    // The first to be stopped takes the others down, so all are marked before any is.
    Result<> result;
    QList<RunRef> reached;
    for (const RunRef &part : parts) {
        if (const auto marked = markStopped(*part.machine, part.run, context); marked)
            reached.append(part);
        else
            result = marked;
    }
    std::vector<std::future<Result<>>> stops;
    for (const RunRef &part : std::as_const(reached)) {
        const Context own = stops.empty() ? context : Context{context.stop};
        stops.push_back(std::async(std::launch::async,
                                   [&part, own] { return stopRun(*part.machine, part.run, own); }));
    }
    for (auto &stop : stops) {
        if (const Result<> stopped = stop.get(); !stopped)
            result = stopped;
    }
    return result;
}

Result<Run> findPart(Machine &server, const Group &group, const Context &context)
{
    TD_TRY(runs, listRuns(server, context));
    for (const Run &run : runs) {
        if (run.record.group && run.record.group->id == group.id)
            return run;
    }
    return Error{ErrorCode::NotFound,
                 Tr::tr("%1 has no part of the run %2.").arg(server.name(), group.id),
                 Tr::tr("It was deleted there, or the name stands for another server here.")};
}

} // namespace td

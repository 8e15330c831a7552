#include "core/run/Members.h"

#include "core/run/RunActions.h"
#include "core/run/Runs.h"

#include <future>

namespace td {

RunState jointState(const QList<Member> &members)
{
    for (const RunState state : {RunState::Failed, RunState::Running, RunState::Waiting,
                                 RunState::Stopped, RunState::NotStarted, RunState::Finished}) {
        if (std::ranges::any_of(members,
                                [&](const Member &one) { return one.run.state() == state; }))
            return state;
    }
    return RunState::Removed;
}

Result<> stopTogether(const QList<Member> &members, const Context &context)
{
    // The first to be stopped takes the others down, so all are marked before any is.
    Result<> result;
    QList<Member> reached;
    for (const Member &member : members) {
        if (const auto marked = markStopped(*member.machine, member.run, context); marked)
            reached.append(member);
        else
            result = marked;
    }
    std::vector<std::future<Result<>>> stops;
    for (const Member &member : std::as_const(reached)) {
        const Context own = stops.empty() ? context : Context{context.stop};
        stops.push_back(std::async(std::launch::async, [&member, own] {
            return stopRun(*member.machine, member.run, own);
        }));
    }
    for (auto &stop : stops) {
        if (const Result<> stopped = stop.get(); !stopped)
            result = stopped;
    }
    return result;
}

Result<> deleteTogether(const QList<Member> &members, const Context &context)
{
    // The first goes last, so that what a failure leaves is still listed as the same run.
    for (auto member = members.rbegin(); member != members.rend(); ++member)
        TD_CHECK(deleteRun(*member->machine, member->run, context));
    return {};
}

Result<Run> findMember(Machine &server, const Group &group, const Context &context)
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

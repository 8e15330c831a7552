#include "core/launch/Placement.h"

#include "core/base/Concurrent.h"
#include "core/gpu/GpuQuery.h"

#include <list>

namespace td {

namespace {

/// Other people's jobs may be first in its queue, so this is the best that can happen.
Capacity clusterCapacity(const ClusterStatus &cluster, const GpuRequest &request)
{
    Capacity capacity;
    for (const ClusterNode &node : cluster.nodes) {
        const int each = std::max(request.kind == GpuRequest::Kind::All
                                      ? node.gpuCount()
                                      : request.count + int(request.devices.size()),
                                  1);
        capacity.now += node.freeGpus() / each;
        capacity.atMost += node.gpuCount() / each;
    }
    return capacity;
}

Capacity capacityOf(const GpuStatus &status, const GpuRequest &request)
{
    using Kind = GpuRequest::Kind;
    if (request.kind == Kind::None)
        return {1, 1};
    if (status.cluster)
        return clusterCapacity(*status.cluster, request);
    int free = 0;
    int all = 0;
    for (const Gpu &gpu : status.gpus) {
        if (!gpu.canBeIdle() ||
            (request.kind == Kind::Devices && !request.devices.contains(gpu.index)))
            continue;
        ++all;
        free += gpu.state() == GpuState::Idle && gpu.awaitedBy.isEmpty() ? 1 : 0;
    }
    const int each = request.kind == Kind::Count     ? request.count
                     : request.kind == Kind::Devices ? int(request.devices.size())
                                                     : std::max(all, 1);
    return {free / each, all / each, int(status.waiters.size())};
}

} // namespace

QList<qsizetype> shareOut(const QList<Capacity> &servers, qsizetype count)
{
    const bool isAnyFree = std::ranges::any_of(servers, &Capacity::now);
    QList<qsizetype> places;
    for (QList<int> given(servers.size()); places.size() < count;) {
        // The next one goes where its turn would come soonest.
        std::optional<std::pair<double, qsizetype>> best;
        for (qsizetype index = 0; index < servers.size(); ++index) {
            const auto [now, atMost, waiting] = servers[index];
            const int room = isAnyFree ? now : atMost;
            const std::pair turn(
                double(given[index] + 1 + (isAnyFree ? 0 : waiting)) / std::max(room, 1), index);
            if (room > 0)
                best = std::min(best.value_or(turn), turn);
        }
        if (!best)
            break;
        ++given[best->second];
        places.append(best->second);
    }
    return places;
}

Result<QList<qsizetype>> placeRuns(const QList<Machine *> &servers, const GpuRequest &request,
                                   qsizetype count, const Context &context)
{
    if (servers.size() == 1)
        return QList<qsizetype>(count);
    context.report->status(Tr::tr("Looking for free GPUs…"));
    struct Answer
    {
        QString hostId;
        Capacity capacity;
    };
    std::list<Concurrent<Answer>> questions;
    for (Machine *server : servers) {
        // Only this thread may ask for a password.
        const Result<> prepared = server->prepare(context);
        questions.emplace_back(context, [=](const Context &own) -> Result<Answer> {
            TD_CHECK(Result<>(prepared));
            TD_TRY(account, server->account(own));
            TD_TRY(platform, server->platform(own));
            TD_TRY(status, readGpuStatus(server->host(), platform, own));
            return Answer{account.hostId, capacityOf(status, request)};
        });
    }
    QList<Capacity> capacities;
    QSet<QString> seen; // A server may be saved under two names.
    for (Concurrent<Answer> &question : questions) {
        const Result<Answer> answer = question.wait();
        TD_CHECK(context.checkStop());
        if (!answer) {
            context.report->warning(
                {ErrorCode::Failed,
                 Tr::tr("%1 is left out.").arg(servers[capacities.size()]->name()),
                 answer.error().message});
        }
        capacities.append(answer && !seen.contains(answer->hostId) ? answer->capacity : Capacity());
        seen.insert(answer.value_or(Answer()).hostId);
    }
    if (const QList<qsizetype> places = shareOut(capacities, count); !places.isEmpty())
        return places;
    return Error{ErrorCode::InvalidInput,
                 Tr::tr("None of the servers that answer has the GPUs that the project asks for."),
                 Tr::tr("Ask for fewer, or choose a server yourself.")};
}

} // namespace td

#include "core/gpu/Allocation.h"

#include "core/base/Concurrent.h"
#include "core/gpu/GpuQuery.h"
#include "core/gpu/Picking.h"

namespace td {

namespace {

/// Slurm chooses the cards, so only their number counts.
Result<GpuAllocation> countForJob(const Slurm &slurm, const GpuNeed &need, const Context &context)
{
    const GpuRequest &request = need.request;
    if (request.kind != GpuRequest::Kind::All)
        return GpuAllocation{.count = request.kind == GpuRequest::Kind::Count
                                          ? request.count
                                          : int(request.devices.size())};
    TD_TRY(status, slurm.readStatus(context));
    const Partition *partition = status.findPartition(need.job.partition);
    return GpuAllocation{
        .count = std::max(partition ? partition->mostGpusOnANode(need.job.gpuType) : 0, 1)};
}

} // namespace

GpuAccess GpuAllocation::access() const
{
    GpuAccess access{indexes, method, {}, uuids};
    for (const Gpu &gpu : cards) {
        if (!gpu.instance.isEmpty())
            access.instances.insert(gpu.index, gpu.instance);
    }
    return access;
}

Result<GpuAllocation> allocateGpus(Machine &server, const GpuNeed &need, const Context &context)
{
    if (need.request.kind == GpuRequest::Kind::None)
        return GpuAllocation{};
    TD_TRY(platform, server.platform(context));
    if (const Slurm *slurm = platform.slurm())
        return countForJob(*slurm, need, context);
    Concurrent<GpuPassthrough> finding(
        context, [&](const Context &own) { return platform.runtime->findGpuPassthrough(own); });
    TD_TRY(status, readGpuStatus(server.host(), platform, context));
    auto allocation = pickGpus(need, status.gpus, server.name(), *context.report);
    // A server that cannot hand out GPUs is not worth waiting for.
    if (!allocation && allocation.error().code != ErrorCode::GpusBusy)
        return allocation;
    TD_TRY(method, finding.wait());
    if (allocation)
        allocation->method = method;
    return allocation;
}

// Each launch makes its container before it looks, so of two at least one sees the other.
Result<bool> isSoleClaimant(Machine &server, const GpuAllocation &allocation,
                            const QString &container, const Context &context)
{
    if (!allocation.isPicked)
        return true;
    TD_TRY(platform, server.platform(context));
    TD_TRY(facts, readGpuClaims(platform, context));
    QList<Task> others;
    for (const Task &found : *facts.containers) {
        if (found.id == container)
            facts.now = found.created;
        else
            others.append(found);
    }
    for (qsizetype card = 0; card < allocation.indexes.size(); ++card) {
        const Gpu gpu{.index = allocation.indexes[card],
                      .uuid = allocation.uuids.value(card),
                      .instance = allocation.cards.value(card).instance};
        for (const Task &other : others) {
            if (claimsGpu(other, gpu, facts))
                return false;
        }
    }
    return true;
}

QList<int> parseTakenGpus(const QByteArray &text)
{
    QList<int> indexes;
    for (const QByteArray &cell : text.left(4096).trimmed().split(',')) {
        bool isNumber = false;
        const int index = cell.toInt(&isNumber);
        if (isNumber && index >= 0)
            indexes.append(index);
    }
    return indexes;
}

} // namespace td

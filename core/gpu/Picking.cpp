#include "core/gpu/Picking.h"

namespace td {
namespace {

template <typename Predicate>
QList<Gpu> gpusWhere(QList<Gpu> gpus, Predicate predicate)
{
    gpus.removeIf([&](const Gpu &gpu) { return !std::invoke(predicate, gpu); });
    return gpus;
}

bool isIdleGpu(const Gpu &gpu)
{
    return gpu.state() == GpuState::Idle && gpu.awaitedBy.isEmpty();
}

bool isInstance(const Gpu &gpu)
{
    return !gpu.instance.isEmpty();
}

QList<int> indexesOf(const QList<Gpu> &gpus)
{
    QList<int> indexes;
    for (const Gpu &gpu : gpus)
        indexes.append(gpu.index);
    return indexes;
}

/// The sentence, and below it a line for each holder or other hindrance.
QString withOccupancy(const QString &sentence, const QList<Gpu> &gpus)
{
    QStringList reasons;
    for (const Gpu &gpu : gpus)
        reasons.append(gpu.occupancy());
    reasons.removeDuplicates();
    QStringList lines{sentence};
    for (const QString &reason : reasons) {
        const auto hasIt = [&reason](const Gpu &gpu) { return gpu.occupancy() == reason; };
        lines.append(Tr::tr("GPU %1: %2")
                         .arg(joinNumbers(indexesOf(gpusWhere(gpus, hasIt)), u", "), reason));
    }
    return lines.join(u'\n');
}

GpuAllocation allocationOf(const QList<Gpu> &cards, qsizetype count, qsizetype total)
{
    GpuAllocation allocation{indexesOf(cards), int(count), int(total)};
    for (const Gpu &gpu : cards)
        allocation.uuids.append(gpu.uuid);
    allocation.cards = cards;
    return allocation;
}

Result<GpuAllocation> pickByCount(const GpuNeed &need, const QList<Gpu> &gpus,
                                  const QString &hostName)
{
    const int count = need.request.count;
    const auto shortage = [&](const QString &sentence, qsizetype there) {
        return sentence.arg(count == 1 ? Tr::tr("a GPU") : Tr::tr("%1 GPUs").arg(count), hostName,
                            QString::number(there));
    };
    if (count > gpus.size()) {
        return Error{ErrorCode::InvalidInput,
                     shortage(Tr::tr("The project asks for %1, but %2 has %3."), gpus.size()),
                     Tr::tr("Ask for fewer, or choose another server.")};
    }
    // The processes of one training cannot talk across MIG instances, and a container cannot tell
    // when one comes free.
    const auto mayBePicked = [&](const Gpu &gpu) {
        return gpu.canBeIdle() && (!isInstance(gpu) || (count == 1 && !need.isForSweep &&
                                                        (!need.waits || isIdleGpu(gpu))));
    };
    QList<Gpu> cards = gpusWhere(gpus, mayBePicked);
    if (count > cards.size()) {
        return Error{
            ErrorCode::InvalidInput,
            withOccupancy(shortage(Tr::tr("The project asks for %1, but %2 has %3 to pick from."),
                                   cards.size()),
                          gpusWhere(gpus, std::not_fn(&Gpu::canBeIdle))),
            Tr::tr("Ask for fewer, choose the cards yourself, or choose another server.")};
    }
    const qsizetype idle = std::ranges::count_if(cards, isIdleGpu);
    const bool waits = idle < count || need.isForSweep;
    if (waits && !need.waits) {
        return Error{
            ErrorCode::GpusBusy,
            withOccupancy(shortage(Tr::tr("The project asks for %1, but %2 has %3 idle."), idle),
                          gpusWhere(gpus, std::not_fn(isIdleGpu))),
            Tr::tr("Use “Start when GPUs are free” (--when-free on the command line), or choose "
                   "cards to share.")};
    }
    if (!waits || (need.namesCards && !need.isForSweep)) {
        std::ranges::stable_sort(cards, {}, [](const Gpu &gpu) {
            return std::tuple(!isIdleGpu(gpu), isInstance(gpu), gpu.memoryUsed);
        });
        cards.resize(count);
        std::ranges::sort(cards, {}, &Gpu::index);
    }
    GpuAllocation allocation = allocationOf(cards, count, gpus.size());
    allocation.waits = waits;
    allocation.isPicked = !waits;
    return allocation;
}

Result<QList<Gpu>> findChosenGpus(const GpuRequest &request, const QList<Gpu> &gpus,
                                  const QString &hostName, Reporter &report)
{
    const QList<Gpu> healthy = gpusWhere(gpus, std::not_fn(&Gpu::isLost));
    if (healthy.isEmpty()) {
        return Error{ErrorCode::Failed,
                     Tr::tr("The NVIDIA driver on %1 has lost its cards.").arg(hostName),
                     Tr::tr("Have the server restarted, or choose another one.")};
    }
    if (request.kind == GpuRequest::Kind::All) {
        if (healthy.size() < gpus.size()) {
            report.warning({ErrorCode::Failed,
                            withOccupancy(Tr::tr("Not all GPUs of %1 work.").arg(hostName),
                                          gpusWhere(gpus, &Gpu::isLost)),
                            Tr::tr("The run gets the others.")});
        }
        // A card that is split gives nothing by itself.
        const QList<Gpu> whole =
            gpusWhere(healthy, [](const Gpu &gpu) { return !gpu.hasMig && !isInstance(gpu); });
        const QList<Gpu> instances = gpusWhere(healthy, isInstance);
        return !whole.isEmpty() ? whole : !instances.isEmpty() ? instances : healthy;
    }
    QList<Gpu> chosen;
    for (const int device : request.devices) {
        const auto found = std::ranges::find(gpus, device, &Gpu::index);
        if (found == gpus.end() || found->isLost) {
            const QString message = found == gpus.end()
                                        ? Tr::tr("%1 has no GPU %2.")
                                        : Tr::tr("The NVIDIA driver on %1 has lost GPU %2.");
            return Error{ErrorCode::InvalidInput, message.arg(hostName, QString::number(device)),
                         Tr::tr("Choose from %1.").arg(joinNumbers(indexesOf(healthy), u", "))};
        }
        if (found->hasMig) {
            const QList<Gpu> others = gpusWhere(healthy, std::not_fn(&Gpu::hasMig));
            return Error{
                ErrorCode::InvalidInput,
                Tr::tr("GPU %2 of %1 is split with MIG, and gives nothing by itself.")
                    .arg(hostName, QString::number(device)),
                others.isEmpty()
                    ? Tr::tr("Have instances made on it, or choose another server.")
                    : Tr::tr("Choose from %1.").arg(joinNumbers(indexesOf(others), u", "))};
        }
        chosen.append(*found);
    }
    return chosen;
}

} // namespace

Result<GpuAllocation> pickGpus(const GpuNeed &need, const QList<Gpu> &gpus, const QString &hostName,
                               Reporter &report)
{
    if (need.request.kind == GpuRequest::Kind::None)
        return GpuAllocation{};
    if (gpus.isEmpty()) {
        return Error{
            ErrorCode::InvalidInput,
            Tr::tr("The project asks for GPUs, but nvidia-smi finds none on %1.").arg(hostName),
            Tr::tr("Choose another server, or run without GPUs.")};
    }
    if (need.request.kind == GpuRequest::Kind::Count)
        return pickByCount(need, gpus, hostName);

    TD_TRY(cards, findChosenGpus(need.request, gpus, hostName, report));
    GpuAllocation allocation = allocationOf(cards, cards.size(), gpus.size());
    const QList<Gpu> taken = gpusWhere(cards, std::not_fn(isIdleGpu));
    if (!need.waits) {
        if (!taken.isEmpty()) {
            report.warning(Error{
                ErrorCode::GpusBusy,
                withOccupancy(Tr::tr("Not all chosen GPUs of %1 are idle.").arg(hostName), taken),
                Tr::tr("The run shares them, and may run out of GPU memory. Ask for a number of "
                       "GPUs to get idle ones.")}
                               .because(Reason::GpusShared, hostName));
        }
        return allocation;
    }
    const auto isUnread = [&](const Gpu &gpu) {
        return !gpu.canBeIdle() || (isInstance(gpu) && (need.isForSweep || !taken.isEmpty()));
    };
    if (const QList<Gpu> unread = gpusWhere(cards, isUnread); !unread.isEmpty()) {
        return Error{
            ErrorCode::InvalidInput,
            withOccupancy(Tr::tr("%1 cannot tell when the chosen GPUs are free.").arg(hostName),
                          unread),
            Tr::tr("Choose other cards, or start without waiting.")};
    }
    allocation.waits = !taken.isEmpty() || need.isForSweep;
    allocation.isPicked = !allocation.waits;
    return allocation;
}

} // namespace td

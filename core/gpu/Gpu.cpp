#include "core/gpu/Gpu.h"

#include "core/base/Units.h"

#include <QLocale>

namespace td {
namespace {

const QString kNoReading = u"–"_s;

} // namespace

QString GpuHolder::who() const
{
    if (person.isEmpty())
        return Tr::tr("someone");
    return isGuess ? Tr::tr("probably %1").arg(person) : person;
}

QString GpuHolder::what() const
{
    if (!run.isEmpty())
        return Tr::tr("run %1").arg(run);
    if (!container.isEmpty())
        return Tr::tr("container %1").arg(container);
    if (pids.isEmpty())
        return Tr::tr("a run");
    const QString pid = QString::number(pids.value(0));
    return program.isEmpty() ? Tr::tr("process %1").arg(pid)
                             : Tr::tr("%1, process %2").arg(program, pid);
}

QString GpuHolder::toText() const
{
    return u"%1 (%2)"_s.arg(who(), what());
}

QString gpuStateTitle(GpuState state)
{
    const std::array titles{Tr::tr("Idle"), Tr::tr("Busy"), Tr::tr("MIG"), Tr::tr("Unknown"),
                            Tr::tr("Lost")};
    return titles.at(size_t(state));
}

GpuState Gpu::state() const
{
    if (isLost)
        return GpuState::Lost;
    if (hasMig)
        return GpuState::Mig;
    if (!holders.isEmpty() || memoryUsed > kMostIdleMebibytes * kMiB || load > kMostIdleLoad)
        return GpuState::Busy;
    return canBeIdle() ? GpuState::Idle : GpuState::Unknown;
}

bool Gpu::canBeIdle() const
{
    const bool isRead = (memoryUsed || sharesMemory) && load;
    return !isLost && !hasMig && !uuid.isEmpty() && (isRead || !instance.isEmpty());
}

QString Gpu::occupancy() const
{
    QStringList texts;
    for (const GpuHolder &holder : holders)
        texts.append(holder.toText());
    if (!texts.isEmpty())
        return texts.join(u", ");
    if (state() == GpuState::Idle && !awaitedBy.isEmpty())
        return Tr::tr("Kept for %1, which waits in the queue").arg(awaitedBy);
    const std::array reasons{Tr::tr("Nobody holds it"), Tr::tr("Its holder cannot be seen"),
                             Tr::tr("Split into MIG instances"),
                             Tr::tr("The driver does not tell if it is in use"),
                             Tr::tr("The driver has lost it; a restart may bring it back")};
    return reasons.at(size_t(state()));
}

QString Gpu::loadText() const
{
    return load ? Tr::tr("%1%").arg(*load) : kNoReading;
}

QString Gpu::memoryText() const
{
    if (!memoryUsed || !memoryTotal)
        return kNoReading;
    return Tr::tr("%1/%2 GiB")
        .arg(QLocale().toString(double(*memoryUsed) / kGiB, 'f', 1))
        .arg(qRound(double(*memoryTotal) / kGiB));
}

QString Gpu::temperatureText() const
{
    return temperature ? Tr::tr("%1 °C").arg(*temperature) : kNoReading;
}

QString Gpu::powerText() const
{
    if (!power)
        return kNoReading;
    return powerLimit ? Tr::tr("%1/%2 W").arg(qRound(*power)).arg(qRound(*powerLimit))
                      : Tr::tr("%1 W").arg(qRound(*power));
}

QString GpuStatus::driver() const
{
    const auto found =
        std::ranges::find_if(gpus, [](const Gpu &gpu) { return !gpu.driver.isEmpty(); });
    return found == gpus.end() ? QString() : found->driver;
}

QString GpuStatus::summary() const
{
    if (cluster)
        return cluster->summary();
    // A card that is split counts by its instances.
    const bool hasInstances = !gpus.isEmpty() && !gpus.last().instance.isEmpty();
    return Tr::tr("%1 of %2 idle")
        .arg(std::ranges::count(gpus, GpuState::Idle, &Gpu::state))
        .arg(gpus.size() - (hasInstances ? std::ranges::count_if(gpus, &Gpu::hasMig) : 0));
}

QStringList GpuStatus::notes() const
{
    QStringList lines;
    for (const auto &[holder, count] : waiters) {
        lines.append(
            count == 1
                ? Tr::tr("%1 waits for a GPU.").arg(holder.toText())
                : Tr::tr("%1 waits for %2 GPUs.").arg(holder.toText(), QString::number(count)));
    }
    lines.removeDuplicates(); // Each of a sweep's workers waits by itself.
    if (!gpus.isEmpty() && !knowsContainers)
        lines.append(Tr::tr("Docker cannot be asked, so containers and runs are not named."));
    return lines;
}

} // namespace td

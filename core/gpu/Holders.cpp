#include "core/gpu/Holders.h"

#include "core/runtime/Labels.h"

#include <QRegularExpression>

namespace td {
namespace {

struct ProcessOwner
{
    QString uid;
    QString loginUid; ///< Stays the person's under sudo.
    QString containerId;
};

QHash<qint64, ProcessOwner> parseProcLines(const QByteArray &lines)
{
    static const QRegularExpression line(
        uR"(^/proc/(\w+)/(?:status:Uid:\s+([0-9]+)|loginuid:([0-9]+)|cgroup:.*\b([0-9a-f]{64})\b|)"
        uR"(environ:TRAINDOCK_TASK=.*/([\w-]+)$))"_s,
        QRegularExpression::MultilineOption);
    QHash<qint64, ProcessOwner> owners;
    QString serversOwnId; // A server may itself be a container. Its lines come first.
    for (const QRegularExpressionMatch &match : line.globalMatch(QString::fromUtf8(lines))) {
        const QString value = match.captured(match.lastCapturedIndex());
        if (match.captured(1) == u"self") {
            serversOwnId = std::max(serversOwnId, match.captured(4));
        } else if (value != serversOwnId) {
            ProcessOwner &owner = owners[match.captured(1).toLongLong()];
            const std::array fields{&owner.uid, &owner.loginUid, &owner.containerId,
                                    &owner.containerId};
            *fields.at(size_t(match.lastCapturedIndex() - 2)) = value;
        }
    }
    return owners;
}

/// The names of a server's accounts.
class AccountNames
{
public:
    explicit AccountNames(const QByteArray &lines)
    {
        for (const QString &line : QString::fromUtf8(lines).split(u'\n', Qt::SkipEmptyParts))
            m_names.insert(line.section(u':', 1, 1), tidyName(line.section(u':', 0, 0)));
    }

    [[nodiscard]] QString nameOf(const QString &uid) const { return m_names.value(uid); }
    /// Empty for root, nobody and the system's other accounts.
    [[nodiscard]] QString personOf(const QString &uid) const
    {
        return uid.toUInt() >= 500 && uid != u"65534" ? nameOf(uid) : QString();
    }

private:
    QHash<QString, QString> m_names;
};

QString homeMountedBy(const Task &container)
{
    static const QRegularExpression home(uR"(/(?:home\d*|homes|users)/([^/]+))"_s);
    for (const QString &folder : container.tellingFolders) {
        if (const auto match = home.match(folder); match.hasMatch())
            return tidyName(match.captured(1));
    }
    return {};
}

/// Docker does not record who started a container, so all but the label is circumstantial.
GpuHolder holderOf(const Task &container, const AccountNames &accounts)
{
    GpuHolder holder{.person = tidyName(container.labels.value(label::kOwner)),
                     .container = tidyName(container.name),
                     .run = tidyName(container.labels.value(label::kName))};
    if (holder.person.isEmpty())
        holder.person = accounts.personOf(container.user.section(u':', 0, 0));
    if (holder.person.isEmpty()) {
        holder.person = homeMountedBy(container);
        holder.isGuess = !holder.person.isEmpty();
    }
    return holder;
}

void addUse(GpuHolder &holder, const GpuProcess &process, const ProcessOwner &owner,
            const AccountNames &accounts)
{
    holder.pids.append(process.pid);
    holder.program = process.program;
    if (process.memory)
        holder.memory = holder.memory.value_or(0) + *process.memory;
    if (!holder.person.isEmpty())
        return;
    holder.person = accounts.personOf(owner.uid);
    // In a container, root is nobody in particular, and the login is that of Docker's daemon.
    if (holder.person.isEmpty() && owner.containerId.isEmpty()) {
        const QString login = accounts.personOf(owner.loginUid);
        holder.person = login.isEmpty() ? accounts.nameOf(owner.uid) : login;
    }
}

bool seesGpu(const Task &container, const Gpu &gpu)
{
    return std::ranges::any_of(container.gpuDevices, [&gpu](const QString &device) {
        // `0:1` is a MIG instance of card 0, and a UUID may be cut short.
        return (gpu.instance.isEmpty() ? device.section(u':', 0, 0) == QString::number(gpu.index)
                                       : device == gpu.instance) ||
               (device.size() > 4 && gpu.uuid.startsWith(device, Qt::CaseInsensitive));
    });
}

bool isAliveOrStarting(const Task &container, const QDateTime &now)
{
    constexpr int kMostSecondsToStart = 300;
    return container.state == TaskState::Running ||
           (container.state == TaskState::Created && container.startError.isEmpty() &&
            container.created.secsTo(now) < kMostSecondsToStart);
}

/// nvidia-smi names only the card of a process. Unless its container has asked for other instances,
/// it may be on any of them.
bool mayUseInstance(const GpuProcess &process, const QString &containerId, const Gpu &gpu,
                    const SmiReadings &readings, const HolderFacts &facts)
{
    const auto card = std::ranges::find(readings.gpus, process.uuid, &Gpu::uuid);
    if (card == readings.gpus.end() || !gpu.instance.startsWith(u"%1:"_s.arg(card->index)))
        return false;
    const QList<Task> containers = facts.containers.value_or(QList<Task>());
    const auto own = std::ranges::find(containers, containerId, &Task::id);
    const auto isClaimed = [&](const Gpu &one) {
        return !one.instance.isEmpty() && claimsGpu(*own, one, facts);
    };
    return own == containers.end() || isClaimed(gpu) ||
           std::ranges::none_of(readings.gpus, isClaimed);
}

} // namespace

bool claimsGpu(const Task &container, const Gpu &gpu, const HolderFacts &facts)
{
    if (!isAliveOrStarting(container, facts.now))
        return false;
    if (container.labels.contains(label::kWantedGpus))
        return facts.taken.value(container.id).contains(gpu.index);
    return seesGpu(container, gpu);
}

GpuStatus findHolders(const SmiReadings &readings, const HolderFacts &facts)
{
    const AccountNames accounts(facts.accounts);
    const QHash<qint64, ProcessOwner> owners = parseProcLines(facts.procLines);
    GpuStatus status{readings.gpus, {}, facts.containers.has_value()};
    const QList<Task> containers = facts.containers.value_or(QList<Task>());
    QHash<QString, GpuHolder> named;
    for (const Task &container : containers) {
        named.insert(container.id, holderOf(container, accounts));
        const int wanted = container.labels.value(label::kWantedGpus).toInt();
        if (wanted == 0 || container.state != TaskState::Running ||
            facts.paused.contains(container.id) || !facts.taken.value(container.id).isEmpty())
            continue;
        status.waiters.prepend({named[container.id], wanted}); // Docker lists the newest first.
        for (Gpu &gpu : status.gpus) {
            if (seesGpu(container, gpu))
                gpu.awaitedBy = named[container.id].toText();
        }
    }

    for (Gpu &gpu : status.gpus) {
        QMap<QString, GpuHolder> holders;
        for (const Task &container : containers) {
            if (claimsGpu(container, gpu, facts))
                holders.insert(container.id, named[container.id]);
        }
        for (const GpuProcess &process : readings.processes) {
            const ProcessOwner owner = owners.value(process.pid);
            const QString &id = owner.containerId;
            if (process.uuid != gpu.uuid && !mayUseInstance(process, id, gpu, readings, facts))
                continue;
            const QString key = id.isEmpty() ? QString::number(process.pid) : id;
            if (!holders.contains(key))
                holders.insert(key, named.value(key, GpuHolder{.container = id.left(12)}));
            addUse(holders[key], process, owner, accounts);
        }
        gpu.holders = holders.values();
        std::ranges::stable_sort(gpu.holders, std::greater(), &GpuHolder::memory);
    }
    return status;
}

} // namespace td

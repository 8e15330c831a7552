#include "core/services/DiskWatch.h"

#include "core/base/Units.h"
#include "core/services/RunMonitor.h"
#include "core/services/Workspace.h"

namespace td {
namespace {

constexpr std::chrono::seconds kFirstLook(3);
constexpr std::chrono::seconds kBetweenLooks(30);
constexpr qsizetype kLooksInAnHour = std::chrono::hours(1) / kBetweenLooks;

Result<qint64> readFreeBytes(Host &host, const Run &run, const Context &context)
{
    const Command command = Command::script(
        R"(df -Pk -- "$1" | awk 'NR == 2 && $2 > 0 { print $4 }')", {run.outputsFolder()});
    TD_TRY(exit, host.run(command, context));
    bool isNumber = false;
    const qint64 size = exit.output.trimmed().toLongLong(&isNumber);
    return isNumber ? size * kKiB : -1;
}

} // namespace

DiskWatch::DiskWatch(Workspace &workspace) : m_workspace(workspace)
{
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, &DiskWatch::look);
    connect(&workspace, &Workspace::serversChanged, this, [this] {
        if (!m_timer.isActive())
            m_timer.start(kFirstLook);
    });
}

bool DiskWatch::isAboutToFill(const QList<qint64> &freeBytes)
{
    qint64 needed = std::max(kGiB, freeBytes.first() - freeBytes.last());
    for (qsizetype index = 1; index < freeBytes.size(); ++index)
        needed = std::max(needed, 2 * (freeBytes[index - 1] - freeBytes[index]));
    return freeBytes.last() < needed;
}

void DiskWatch::look()
{
    QSet<QString> watched;
    for (const QString &server : m_workspace.serverNames()) {
        const RunMonitor *monitor = m_workspace.monitor(server);
        const auto live = std::ranges::find_if(
            monitor->runs(), [](const Run &run) { return run.isInCharge() && run.isAlive(); });
        if (live == monitor->runs().end() || monitor->state() != RunMonitor::State::Online)
            continue;
        watched.insert(server);
        Disk &disk = m_disks[server];
        disk.job.start(
            [machine = monitor->machine(), run = *live](const Context &context) {
                return readFreeBytes(machine->host(), run, context);
            },
            [this, &disk, server, run = *live](const Result<qint64> &freeBytes) {
                if (freeBytes.value_or(-1) >= 0)
                    note(disk, server, run, *freeBytes);
            });
    }
    std::erase_if(m_disks,
                  [&watched](const auto &entry) { return !watched.contains(entry.first); });
    if (!watched.isEmpty())
        m_timer.start(kBetweenLooks);
}

void DiskWatch::note(Disk &disk, const QString &server, const Run &run, qint64 freeBytes)
{
    disk.freeBytes.append(freeBytes);
    if (disk.freeBytes.size() > kLooksInAnHour)
        disk.freeBytes.removeFirst();
    const bool isFilling = isAboutToFill(disk.freeBytes);
    if (!std::exchange(disk.hasWarned, isFilling) && isFilling)
        emit fillingUp(server, run, freeBytes);
}

} // namespace td

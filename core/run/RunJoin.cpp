#include "core/run/RunJoin.h"

#include "core/gpu/Allocation.h"
#include "core/run/RunFolder.h"
#include "core/run/Workers.h"

#include <QCache>

#include <mutex>

namespace td {
namespace {

/// For a run that is someone else's, is not below today's root, or has lost its run.json.
Run runFromLabels(const Task &container)
{
    Run run{{}, container.labels.value(label::kFolder)};
    run.record.id = container.labels.value(label::kRun);
    run.record.name = container.labels.value(label::kName);
    run.record.project = container.labels.value(label::kProject);
    run.record.owner = container.labels.value(label::kOwner);
    run.record.created = container.created;
    run.record.imageId = container.imageId;
    run.record.dashboard = kDashboardNames.find(container.labels.value(label::kDashboard))
                               .value_or(DashboardKind::None);
    run.record.dashboardPort = container.labels.value(label::kDashboardPort).toUShort();
    run.record.containerUser = container.labels.value(label::kUser);
    run.record.version = std::max(container.labels.value(label::kVersion).toInt(), 1);
    if (container.labels.contains(label::kLive))
        run.record.purpose = Purpose::Live;
    if (container.labels.contains(label::kAdopted)) {
        run.record.adopted = {container.labels.value(label::kAdopted),
                              container.labels.value(label::kLogs)};
    }
    return run;
}

/// Adopted containers have no labels, so they are looked up by their IDs.
Result<> attachAdopted(const Scheduler &scheduler, QList<Run> &runs, const Context &context)
{
    QStringList ids;
    for (const Run &run : runs) {
        if (run.record.adopted && !run.record.adopted->container.isEmpty())
            ids.append(run.record.adopted->container);
    }
    TD_TRY(containers, scheduler.findAll(ids, context));
    for (Run &run : runs) {
        const auto found =
            std::ranges::find(containers, run.containerName(ContainerRole::Training), &Task::id);
        if (found != containers.end())
            run.training = *found;
    }
    return {};
}

/// Finds out whether a run still waits for GPUs. The folder of a colleague's run cannot be read, so
/// this reads the state files through its task.
Result<> readWait(const Scheduler &scheduler, Run &run, const Context &context)
{
    struct Wait
    {
        std::optional<QList<int>> taken;
        QDateTime began;
    };
    static std::mutex mutex;
    static QCache<QString, Wait> settled(10'000);

    const Task &task = *run.training;
    const QString key = task.id + task.started.toString(Qt::ISODateWithMs);
    std::unique_lock lock(mutex);
    Wait wait = settled.contains(key) ? *settled[key] : Wait();
    if (!settled.contains(key)) {
        lock.unlock();
        TD_TRY(taken, scheduler.readFile(task.id, kStateFolder + u"/gpus"_s, context));
        if (!taken.isEmpty()) {
            TD_TRY(began, scheduler.readFile(task.id, kStateFolder + u"/began"_s, context));
            wait = {parseTakenGpus(taken), parseStartTime(began)};
        }
        lock.lock();
        if (!run.mayGoOn() || wait.began.isValid() || (wait.taken && !run.isSupervised()))
            settled.insert(key, new Wait(wait));
    }
    run.record.waitsForGpus = true;
    run.takenGpus = wait.taken;
    run.began = wait.began;
    return {};
}

void attachTask(QMap<QString, Run> &byId, const Task &task)
{
    const QString id = task.labels.value(label::kRun);
    const auto role = kRoleNames.find(task.labels.value(label::kRole));
    if (!role || role == ContainerRole::Worker || !isRunId(id))
        return;
    if (!byId.contains(id))
        byId.insert(id, runFromLabels(task));
    Run &run = byId[id];
    if (run.record.owner != task.labels.value(label::kOwner))
        return;
    if (run.isDamaged)
        run.record = runFromLabels(task).record;
    (role == ContainerRole::Training ? run.training : run.dashboard) = task;
}

} // namespace

bool belongsTo(const Run &run, const Account &account)
{
    return run.record.hostId == account.hostId && run.record.owner == account.user;
}

Result<QList<Run>> joinRuns(Machine &machine, const QList<Task> &tasks, RunFolders folders,
                            const Context &context)
{
    TD_TRY(account, machine.account(context));
    TD_TRY(scheduler, machine.scheduler(context));
    for (const Task &task : tasks)
        attachTask(folders.byId, task);
    attachQueues(folders, workersAmong(tasks, account.user));

    QList<Run> runs = folders.byId.values();
    runs.removeIf([&account](const Run &run) {
        return !run.training && !run.dashboard && !belongsTo(run, account);
    });
    for (Run &run : runs) {
        run.isOwn = run.record.owner == account.user;
        run.clockOffset = folders.clockOffset;
        if (run.hasFolder && run.isOwn)
            continue;
        if (run.training && run.training->state != TaskState::Created &&
            run.training->labels.contains(label::kWantedGpus))
            std::ignore = readWait(*scheduler, run, context); // It may have been removed just now.
    }
    TD_CHECK(attachAdopted(*scheduler, runs, context));
    std::ranges::stable_sort(runs, std::greater(),
                             [](const Run &run) { return run.record.created; });
    return runs;
}

} // namespace td

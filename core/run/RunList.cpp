#include "core/run/RunList.h"

#include "core/base/ComputeTurn.h"
#include "core/gpu/Allocation.h"
#include "core/run/Journal.h"
#include "core/runtime/docker/Failures.h"

namespace td {
namespace {

using namespace std::chrono_literals;

// One grep serves any number of runs: it prints each file's name and contents, ended by NULs.
constexpr const char *kReadFolders = R"(cd -- "$1" 2>/dev/null || exit 0
find . -maxdepth 3 \( -path './.*' -o -path './*/outputs' \) -prune -o -type f -size -1024k \
    \( -name run.json -o -name stop-requested -o -name note -o -path './*/state/gpus' -o \
       -path './*/state/ended' \) -exec grep -saHZz '' {} +
exit 0)";

Result<QMap<QString, Run>> readFolders(Host &host, const QString &root, const Context &context)
{
    TD_TRY(exit, host.run(Command::script(kReadFolders, {root}), context));
    const auto turn = takeComputeTurn();
    const QByteArrayList fields = exit.output.split('\0');
    QMap<QString, Run> runs;
    QMap<QString, QByteArray> files;
    for (qsizetype index = 0; index + 1 < fields.size(); index += 2)
        files.insert(QString::fromUtf8(fields[index]).mid(2), fields[index + 1]);
    for (const auto &[path, contents] : files.asKeyValueRange()) {
        const QString id = path.section(u'/', 0, 0);
        const auto record =
            path == id + u"/run.json"_s ? recordFromJson(parseJson(contents)) : std::nullopt;
        if (!record || record->id != id || !isRunId(id))
            continue;
        Run &run = runs[id] = {*record, root + u'/' + id};
        run.stopRequested = files.contains(id + u"/stop-requested"_s);
        if (const auto taken = files.constFind(id + u"/state/gpus"_s); taken != files.cend())
            run.takenGpus = parseTakenGpus(*taken);
        run.noted = parseEnding(files.value(id + u"/state/ended"_s));
        run.note = QString::fromUtf8(files.value(id + u"/note"_s)).left(kLongestNote);
    }
    return runs;
}

/// For a run that is someone else's, is not below today's root, or has lost its run.json.
Run runFromLabels(const Container &container)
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
    if (container.labels.contains(label::kAdopted)) {
        run.record.adopted = {container.labels.value(label::kAdopted),
                              container.labels.value(label::kLogs)};
    }
    return run;
}

/// Adopted containers have no labels, so they are looked up by their IDs.
Result<> attachAdopted(const Docker &docker, QList<Run> &runs, const Context &context)
{
    QStringList ids;
    for (const Run &run : runs) {
        if (run.record.adopted && !run.record.adopted->container.isEmpty())
            ids.append(run.record.adopted->container);
    }
    TD_TRY(containers, docker.inspect(ids, context));
    for (Run &run : runs) {
        const auto found = std::ranges::find(containers, run.containerName(ContainerRole::Training),
                                             &Container::id);
        if (found != containers.end())
            run.training = *found;
    }
    return {};
}

bool isOwn(const Run &run, const Account &account)
{
    return run.record.hostId == account.hostId && run.record.owner == account.user;
}

bool isCalled(const Run &run, const QString &nameOrId)
{
    return run.record.id == nameOrId || run.record.name == nameOrId;
}

} // namespace

Result<QList<Run>> listRuns(Machine &machine, const Context &context, Whose whose)
{
    TD_CHECK(machine.prepare(context));
    TD_TRY(account, machine.account(context));
    TD_TRY(docker, machine.docker(context));
    // Containers first: a stop is noted in the folder before it shows on the container.
    const QString own = label::kOwner + u'=' + account.user;
    TD_TRY(containers, docker.containers(whose == Whose::Own ? own : label::kOwner, context));
    TD_TRY(byId, readFolders(machine.host(), account.runRoot, context));
    for (const Container &container : containers) {
        const QString id = container.labels.value(label::kRun);
        const auto role = kRoleNames.find(container.labels.value(label::kRole));
        if (!role || !isRunId(id))
            continue;
        if (!byId.contains(id))
            byId.insert(id, runFromLabels(container));
        if (byId[id].record.owner != container.labels.value(label::kOwner))
            continue;
        (role == ContainerRole::Training ? byId[id].training : byId[id].dashboard) = container;
    }

    QList<Run> runs = byId.values();
    runs.removeIf([&account](const Run &run) {
        return !run.training && !run.dashboard && !isOwn(run, account);
    });
    for (Run &run : runs)
        run.isOwn = run.record.owner == account.user;
    TD_CHECK(attachAdopted(docker, runs, context));
    TD_CHECK(noteEndings(machine.host(), runs, context));
    std::ranges::stable_sort(runs, std::greater(),
                             [](const Run &run) { return run.record.created; });
    return runs;
}

Result<Run> findRun(Machine &machine, const QString &nameOrId, const Context &context)
{
    TD_TRY(runs, listRuns(machine, context, Whose::Everyone));
    std::ranges::stable_partition(runs, &Run::isOwn);
    QStringList names;
    for (const Run &run : runs) {
        if (isCalled(run, nameOrId))
            return run;
        names.append(run.record.name);
    }
    return Error{ErrorCode::NotFound,
                 Tr::tr("There is no run “%1” on %2.").arg(nameOrId, machine.name()),
                 names.isEmpty()
                     ? Tr::tr("It has no runs at all. Is it the right server?")
                     : Tr::tr("The newest runs there are: %1.").arg(names.mid(0, 10).join(u", "))};
}

Result<QString> findOutputsFolder(Machine &machine, const QString &nameOrId, const Context &context)
{
    TD_TRY(account, machine.account(context));
    TD_TRY(byId, readFolders(machine.host(), account.runRoot, context));
    QList<Run> runs = byId.values();
    runs.removeIf([&](const Run &run) { return !isCalled(run, nameOrId) || !isOwn(run, account); });
    TD_TRY(run, runs.size() == 1 ? runs.first() : findRun(machine, nameOrId, context));
    return run.outputsFolder();
}

Result<> followRuns(Machine &machine, const std::function<void(const QList<Run> &)> &publish,
                    const Context &context)
{
    TD_TRY(docker, machine.docker(context));
    TD_TRY(events, docker.startEvents(label::kOwner, context));
    while (!events->hasEnded()) {
        TD_TRY(runs, listRuns(machine, context, Whose::Everyone));
        publish(runs);
        TD_CHECK(sleepFor(200ms, context.stop)); // Lets a burst of events count as one.
        // No event tells when a run that waits has got its GPUs, or an adopted one has ended.
        const bool isWaiting = std::ranges::any_of(runs, [](const Run &run) {
            return run.state() == RunState::Waiting || (run.record.adopted && run.isAlive());
        });
        TD_CHECK(isWaiting ? events->readWithin(4s, context.stop) : events->read(context.stop));
    }
    TD_TRY(exit, events->finish(context.stop));
    return dockerUnavailable(machine.host(), {"docker", "events"}, exit);
}

Result<> readLog(Machine &machine, const Run &run, const LogRequest &request,
                 const Context &context)
{
    if (!run.training)
        return readKeptLog(machine.host(), run, request.lastLines, context);
    TD_TRY(docker, machine.docker(context));
    return docker.logs(run.training->id, request, context);
}

} // namespace td

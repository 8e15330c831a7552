#include "core/services/Launches.h"

#include "core/launch/Placement.h"
#include "core/services/LiveKeeper.h"
#include "core/services/RunMonitor.h"

namespace td {
namespace {

/// Makes work of a launch function. The work keeps the machines alive.
template <typename Function>
auto launchWork(const Workspace &workspace, LaunchRequest request, const QStringList &servers,
                Function function)
{
    QList<std::shared_ptr<Machine>> machines;
    for (const QString &name : servers) {
        machines.append(workspace.machine(name));
        request.jobs.insert(name, workspace.settings().jobOptions(request.project.folder, name));
    }
    return [=, desktop = workspace.machine(kLocalServerName)](const Context &context) {
        QList<Machine *> targets;
        for (const auto &machine : machines)
            targets.append(machine.get());
        return function(request, *desktop, targets, context);
    };
}

Activity launchActivity(const LaunchRequest &request, const QStringList &servers)
{
    return {
        Tr::tr("%1 → %2").arg(request.project.spec.name, Workspace::serverTitle(servers.first())),
        kLaunchActivity, true};
}

void warnOfFailedLaunch(Workspace &workspace, const QString &project, const Error &error)
{
    if (error.code != ErrorCode::Cancelled)
        emit workspace.warned(
            {ErrorCode::Failed, Tr::tr("%1 did not launch.").arg(project), error.message});
}

Job *followWithDashboard(Workspace &workspace, const std::shared_ptr<Machine> &server,
                         const Launched &launched)
{
    if (!launched.dashboard)
        return nullptr;
    const auto work = [server, launched](const Context &context) {
        startFirstDashboard(*server, launched, context);
        return context.checkStop();
    };
    return workspace.activities().start(
        {.title = Tr::tr("Dashboard of %1").arg(launched.runs.first().record.name),
         .viewShowsWarnings = true},
        work, &workspace, [](const Result<> &) {});
}

} // namespace

Job *startLaunch(Workspace &workspace, const LaunchRequest &request, const QStringList &servers,
                 const QObject *view, const LaunchDone &done)
{
    const auto finish = [&workspace, servers, done, viewer = QPointer(view),
                         first = workspace.machine(servers.first()), request,
                         requested =
                             QDateTime::currentDateTimeUtc()](const Result<Launched> &launched) {
        if (!launched) {
            if (viewer)
                done(launched.error(), nullptr);
            else
                warnOfFailedLaunch(workspace, request.project.spec.name, launched.error());
            return;
        }
        for (qsizetype rank = 0; rank < servers.size(); ++rank) {
            if (RunMonitor *monitor = workspace.monitor(servers[rank]))
                monitor->add({launched->runs[rank]});
        }
        if (request.purpose == Purpose::Live)
            workspace.lives().follow(servers.first(), launched->runs.first(), request, requested);
        Job *dashboard = followWithDashboard(workspace, first, *launched);
        if (viewer)
            done(launched->runs, dashboard);
    };
    for (const QString &server : servers) {
        if (RunMonitor *monitor = workspace.monitor(server))
            monitor->standBack();
    }
    return workspace.activities().start(launchActivity(request, servers),
                                        launchWork(workspace, request, servers, stageAndSubmit),
                                        &workspace, finish);
}

Job *startSweep(Workspace &workspace, const LaunchRequest &request, int atOnce,
                const QStringList &servers, const QObject *view,
                const std::function<void(const Result<QueuedSweep> &)> &done)
{
    const auto launch = [atOnce](const LaunchRequest &own, Machine &desktop,
                                 const QList<Machine *> &targets, const Context &context) {
        return launchSweep(own, atOnce, desktop, targets, context);
    };
    const auto finish = [&workspace, servers, done, viewer = QPointer(view),
                         project = request.project.spec.name](const Result<QueuedSweep> &queued) {
        for (qsizetype index = 0; queued && index < servers.size(); ++index) {
            if (RunMonitor *monitor = workspace.monitor(servers[index]);
                monitor && !queued->trials[index].isEmpty())
                monitor->add(queued->trials[index]);
        }
        if (queued && queued->shortfall)
            emit workspace.warned(*queued->shortfall);
        if (viewer)
            done(queued);
        else if (!queued)
            warnOfFailedLaunch(workspace, project, queued.error());
    };
    return workspace.activities().start(launchActivity(request, servers),
                                        launchWork(workspace, request, servers, launch), &workspace,
                                        finish);
}

Job *startChoosingServer(Workspace &workspace, const LaunchRequest &request,
                         const QStringList &servers, const QObject *view,
                         const std::function<void(const Result<QString> &)> &done)
{
    const auto choose = [servers](const LaunchRequest &own, Machine &,
                                  const QList<Machine *> &targets,
                                  const Context &context) -> Result<QString> {
        TD_TRY(places, placeRuns(targets, own.project.spec.gpus, 1, context));
        return servers[places.first()];
    };
    return workspace.activities().start(
        {.title = Tr::tr("Choose a server for %1").arg(request.project.spec.name),
         .viewShowsWarnings = true},
        launchWork(workspace, request, servers, choose), view, done);
}

Job *startPreview(Workspace &workspace, const LaunchRequest &request, const QStringList &servers,
                  const QObject *view,
                  const std::function<void(const Result<QList<LaunchPreview>> &)> &done)
{
    return workspace.activities().start(launchActivity(request, servers),
                                        launchWork(workspace, request, servers, previewLaunch),
                                        view, done);
}

} // namespace td

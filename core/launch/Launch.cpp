#include "core/launch/Launch.h"

#include "core/dashboard/DashboardProgram.h"
#include "core/run/RunList.h"

namespace td {

Result<Launched> stageAndSubmit(const LaunchRequest &request, Machine &desktop,
                                const QList<Machine *> &servers, const Context &context)
{
    TD_TRY(staged, stage(request, desktop, servers, context));
    TD_TRY(runs, submit(staged, {request.runName, request.idEnding, true}, context));
    // Without a container it takes only seconds to start, and a login node should not idle with
    // one.
    if (!staged.dashboard || !keepsContainers(runs.first().record.runtime))
        return Launched{runs, {}, staged.shells};
    DashboardContainer dashboard = dashboardOf(runs.first());
    dashboard.endsIfUseless = true;
    if (staged.dashboard == DashboardImage::Bundled)
        dashboard.image.clear();
    return Launched{runs, dashboard, staged.shells};
}

void startFirstDashboard(Machine &server, const Launched &launched, const Context &context)
{
    if (!launched.dashboard)
        return;
    const TimedStep starting(Step::Dashboard, context);
    // The run's first moments have the server to themselves, and may show that it fails at once.
    if (!sleepFor(std::chrono::milliseconds(250), context.stop))
        return;
    const Run &run = launched.runs.first();
    if (refreshRun(server, run, context).value_or(run).state() == RunState::Failed) {
        starting.finish(Tr::tr("The run has failed already, so it gets no dashboard."));
        return;
    }
    const Result<quint16> port = startDashboard(server, *launched.dashboard, context);
    if (port)
        starting.finish(
            Tr::tr("Started %1.").arg(dashboardProgram(launched.dashboard->kind)->title));
    else if (port.error().code != ErrorCode::Cancelled)
        context.report->warning(port.error());
}

Result<QList<Run>> launchTogether(const LaunchRequest &request, Machine &desktop,
                                  const QList<Machine *> &servers, const Context &context)
{
    TD_TRY(launched, stageAndSubmit(request, desktop, servers, context));
    startFirstDashboard(*servers.first(), launched, context);
    QList<Run> runs = launched.runs;
    for (qsizetype rank = 0; rank < runs.size(); ++rank)
        runs[rank] =
            refreshRun(*servers[rank], runs[rank], context.uncancellable()).value_or(runs[rank]);
    return runs;
}

Result<Run> launch(const LaunchRequest &request, Machine &desktop, Machine &server,
                   const Context &context)
{
    TD_TRY(runs, launchTogether(request, desktop, {&server}, context));
    return runs.first();
}

} // namespace td

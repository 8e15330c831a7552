#include "core/launch/Launch.h"

#include "core/dashboard/DashboardProgram.h"

namespace td {

Result<Launched> stageAndSubmit(const LaunchRequest &request, Machine &desktop,
                                const QList<Machine *> &servers, const Context &context)
{
    TD_TRY(staged, stage(request, desktop, servers, context));
    TD_TRY(runs, submit(staged, {request.runName, request.idEnding}, context));
    if (!staged.dashboard)
        return Launched{runs, {}};
    DashboardContainer dashboard = dashboardOf(runs.first());
    dashboard.endsIfUseless = true;
    if (staged.dashboard == DashboardImage::Bundled)
        dashboard.image.clear();
    return Launched{runs, dashboard};
}

void startFirstDashboard(Machine &server, const Launched &launched, const Context &context)
{
    if (!launched.dashboard)
        return;
    const TimedStep starting(Step::Dashboard, context);
    if (launched.runs.first().state() == RunState::Failed) {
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
    return launched.runs;
}

Result<Run> launch(const LaunchRequest &request, Machine &desktop, Machine &server,
                   const Context &context)
{
    TD_TRY(runs, launchTogether(request, desktop, {&server}, context));
    return runs.first();
}

} // namespace td

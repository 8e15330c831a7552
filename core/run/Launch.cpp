#include "core/run/Launch.h"

#include "core/base/Text.h"
#include "core/dashboard/Dashboard.h"
#include "core/doctor/Preflight.h"
#include "core/run/ImageChoice.h"
#include "core/run/LaunchPlan.h"
#include "core/run/Runs.h"
#include "core/ship/Ship.h"
#include "core/sync/Sync.h"

namespace td {
namespace {

GitState readGitState(Host &desktop, const QString &folder, const Context &context)
{
    // A cloned folder's own git settings must not get to run a program.
    const auto git = [&](Command::Arguments arguments) {
        const Command command =
            Command{"git", "--no-optional-locks", "-c", "core.fsmonitor=false", "-C", folder}.add(
                arguments);
        const auto exit = desktop.run(command, context);
        return exit && exit->ok() ? QString::fromUtf8(exit->output).trimmed() : QString();
    };
    const QString commit = git({"rev-parse", "HEAD"});
    return {commit, !commit.isEmpty() && !git({"status", "--porcelain", "-uno"}).isEmpty()};
}

Result<> giveAccount(const Docker &docker, const QString &container, const LaunchFacts &facts,
                     const Context &context)
{
    TD_TRY(archive, docker.copyOut(container, u"/etc/passwd"_s, context));
    const QByteArray passwd = firstFileOfTar(archive);
    const auto copy = [&](const QString &workDir) {
        return docker.copyIn(container, makeTar(accountFiles(passwd, facts.account, workDir)),
                             context);
    };
    // Docker refuses the first if WORKDIR is a link.
    return copy(facts.image.workDir) ? Result<>() : copy({});
}

/// Each command here is brief, and runs to its end: killing a docker client halfway would leave
/// the daemon to finish unseen, after the clean-up.
Result<> startTraining(Machine &server, const LaunchFacts &facts, const LaunchPlan &plan,
                       const QByteArray &secrets, const Context &context)
{
    const Context brief = context.uncancellable();
    TD_TRY(docker, server.docker(context));
    TD_CHECK(createRunFolder(server, plan.run, brief));
    TD_TRY(container, docker.create(plan.createArguments, secrets, brief));
    if (plan.needsAccount)
        TD_CHECK(giveAccount(docker, container, facts, brief));
    TD_CHECK(context.checkStop());
    return docker.start(container, brief);
}

Result<> uploadDatasets(const Project &project, const QStringList &sources, Machine &server,
                        const Context &context)
{
    for (qsizetype index = 0; index < sources.size(); ++index) {
        const Dataset &dataset = project.spec.datasets[index];
        if (dataset.origin != Dataset::Origin::Local || server.host().isLocal())
            continue;
        const SyncRequest request{Direction::Up, project.resolve(dataset.path),
                                  sources[index].toUtf8()};
        TD_TRY(report, syncFolders(server.host(), request, context));
        if (const auto problem = report.problem())
            return *problem;
    }
    return {};
}

} // namespace

Result<Run> launch(const LaunchRequest &request, Machine &desktop, Machine &server,
                   const Context &context)
{
    const Project &project = request.project;
    const auto warn = [&context](const Result<> &result) {
        if (!result && result.error().code != ErrorCode::Cancelled)
            context.report->warning(result.error());
        return result.has_value();
    };

    context.report->step(Step::Check);
    context.report->status(Tr::tr("Checking the project and %1…").arg(server.name()));
    TD_TRY(cleared, preflight(request, desktop, server, context));
    TD_TRY(account, server.account(context));
    TD_TRY(docker, server.docker(context));

    context.report->step(Step::Build);
    TD_TRY(chosen, chooseImage(project, desktop, server, context));
    LaunchFacts facts{.spec = project.spec,
                      .account = account,
                      .engine = docker.engine(),
                      .image = chosen.image,
                      .imageReference = chosen.reference,
                      .gpus = cleared.gpus,
                      .datasetSources = cleared.datasetSources,
                      .runId = slug(cleared.runName, u"run"_s) + u'-' + randomHex(6),
                      .runName = cleared.runName,
                      .now = {},
                      .git = readGitState(desktop.host(), project.folder, context)};
    // What only the image can tell is still said before the upload.
    TD_CHECK(planLaunch(facts));
    const bool hasDashboard =
        project.spec.dashboard != DashboardKind::None &&
        warn(checkDashboard(project.spec.dashboard, chosen.onServerOnly ? server : desktop,
                            chosen.image, context));

    context.report->step(Step::Ship);
    if (!chosen.onServerOnly && !server.host().isLocal()) {
        TD_TRY(shipment, shipImage(desktop, server, chosen.reference, context));
        facts.image = shipment.image;
    }

    context.report->step(Step::Data);
    TD_CHECK(uploadDatasets(project, facts.datasetSources, server, context));
    TD_CHECK(context.checkStop());

    context.report->step(Step::Launch);
    context.report->status(Tr::tr("Starting %1 on %2…").arg(facts.runName, server.name()));
    facts.now = QDateTime::currentDateTimeUtc();
    TD_TRY(plan, planLaunch(facts));
    auto started = startTraining(server, facts, plan, cleared.secrets, context);
    if (started && hasDashboard) {
        context.report->step(Step::Dashboard);
        warn(startDashboard(server, plan.run, context.uncancellable()));
    }
    if (started)
        started = context.checkStop();
    if (started)
        return findRun(server, facts.runId, context.uncancellable());

    // After a lost link the run may well be training. It is then found in the list of runs.
    if (started.error().code != ErrorCode::ConnectionLost)
        warn(deleteRun(server, plan.run, context.uncancellable()));
    return started.error();
}

} // namespace td

#include "core/launch/Launch.h"

#include "core/base/TarReader.h"
#include "core/base/Text.h"
#include "core/dashboard/DashboardContainer.h"
#include "core/frameworks/DatasetCache.h"
#include "core/launch/ImageChoice.h"
#include "core/preflight/ImageCheck.h"
#include "core/preflight/Preflight.h"
#include "core/preflight/YoloCheck.h"
#include "core/run/Ports.h"
#include "core/run/Purpose.h"
#include "core/run/RunActions.h"
#include "core/run/RunList.h"
#include "core/ship/Ship.h"
#include "core/sync/Sync.h"

#include <QRandomGenerator>

namespace td {
namespace {

/// One server's part of a launch.
struct Node
{
    Machine *server;
    LaunchFacts facts;
    bool needsImage = false;
    std::optional<Run> run = {}; ///< Once it may have left something on the server.
    QString container = {};
};

enum class DashboardImage { Own, Bundled };

/// A launch that is checked and built.
struct Preparation
{
    QList<Node> nodes;
    GpuNeed gpuNeed;
    QByteArray secrets;
    std::optional<DashboardImage> dashboard = {};
};

bool warnUnlessOk(const Result<> &result, const Context &context)
{
    if (!result && result.error().code != ErrorCode::Cancelled)
        context.report->warning(result.error());
    return result.has_value();
}

std::optional<DashboardImage> chooseDashboard(DashboardKind kind, Machine &holder,
                                              const Image &image, const Context &context)
{
    if (kind == DashboardKind::None)
        return {};
    const Result<> checked = checkDashboard(kind, holder, image, context);
    if (!checked && checked.error().code == ErrorCode::NotFound &&
        kind == DashboardKind::TensorBoard)
        return DashboardImage::Bundled;
    return warnUnlessOk(checked, context) ? std::optional(DashboardImage::Own) : std::nullopt;
}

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
    // The copy would reach into a mount, and change the owner of the server's folder.
    const bool isMounted =
        std::ranges::any_of(facts.spec.datasets + facts.spec.mounts,
                            [&facts](const Mount &mount) { return facts.startsIn(mount); });
    // Docker refuses the first if WORKDIR is a link.
    return !isMounted && copy(facts.workDir()) ? Result<>() : copy({});
}

Result<Preparation> prepare(const LaunchRequest &request, Machine &desktop,
                            const QList<Machine *> &servers, const Context &outer)
{
    WarningCollector warnings(*outer.report, request.overruled);
    const Context context{outer.stop, &warnings, outer.prompter};
    const Project &project = request.project;
    context.report->step(Step::Check);
    context.report->status(Tr::tr("Checking the project and %1…").arg(servers.first()->name()));
    TD_TRY(cleared, preflight(request, desktop, servers, context));
    TD_CHECK(warnings.hold());
    TD_TRY(spec, specFor(request.purpose, project.spec));

    context.report->step(Step::Build);
    Preparation prepared{{}, cleared.gpuNeed, cleared.secrets};
    const GitState git = readGitState(desktop.host(), project.folder, context);
    std::optional<ChosenImage> chosen;
    LauncherTools tools;
    for (Machine *server : servers) {
        const bool isFirst = prepared.nodes.isEmpty();
        if (isFirst || spec.image.kind == ImageSource::Kind::Use) {
            TD_TRY(image, chooseImage(project, desktop, *server, context));
            chosen = image;
        }
        // What only the image can tell is still said before the upload.
        Machine &holder = chosen->onServerOnly ? *server : desktop;
        if (isFirst) {
            TD_TRY(docker, holder.docker(context));
            TD_TRY(found, findLauncherTools(spec, docker, chosen->image, context));
            tools = found;
            prepared.dashboard = chooseDashboard(spec.dashboard, holder, chosen->image, context);
            if (spec.cache)
                TD_CHECK(checkDatasetCache(docker, chosen->image, context));
        }
        LaunchFacts facts = cleared.facts[prepared.nodes.size()];
        facts.image = chosen->image;
        facts.imageReference = chosen->reference;
        facts.tools = tools;
        facts.git = git;
        if (isFirst && spec.dashboard != DashboardKind::None) {
            TD_TRY(port, chooseFreePort(*server, context));
            facts.dashboardPort = port;
        }
        TD_CHECK(planLaunch(facts));
        TD_CHECK(checkImageFits(facts, holder, *server, context));
        TD_CHECK(checkYoloData(facts, holder, *server, context));
        prepared.nodes.append({server, facts, !chosen->onServerOnly && !server->host().isLocal()});
    }
    TD_CHECK(warnings.hold());
    return prepared;
}

/// Each command here is brief, and runs to its end: killing a docker client halfway would leave
/// the daemon to finish unseen, after the clean-up.
Result<> createContainer(Node &node, const Preparation &prepared, const Context &context)
{
    const Context brief = context.uncancellable();
    Machine &server = *node.server;
    TD_TRY(docker, server.docker(context));
    for (int attempt = 1;; ++attempt) {
        // The first grant is as old as the build and the ship, and has had its say.
        TD_TRY(gpus, allocateGpus(server, prepared.gpuNeed, context.quiet()));
        node.facts.gpus = gpus;
        node.facts.now = QDateTime::currentDateTimeUtc();
        TD_TRY(plan, planLaunch(node.facts));
        node.run = plan.run;
        TD_CHECK(createRunFolder(server, plan.run, brief));
        TD_TRY(container, docker.create(plan.createArguments, prepared.secrets, brief));
        TD_TRY(isAlone, isSoleClaimant(server, gpus, container, brief));
        if (isAlone) {
            node.container = container;
            if (plan.needsAccount)
                TD_CHECK(giveAccount(docker, container, node.facts, brief));
            return plan.files.isEmpty() ? Result<>()
                                        : docker.copyIn(container, makeTar(plan.files), brief);
        }
        // Both may have stepped back, so each pauses for a time of its own.
        TD_CHECK(deleteRun(server, plan.run, brief));
        const int pause = QRandomGenerator::global()->bounded(500 * std::min(attempt, 10));
        TD_CHECK(sleepFor(Milliseconds(pause), context.stop));
    }
}

Result<> startContainers(Preparation &prepared, const Context &context)
{
    const Node &first = prepared.nodes.first();
    for (Node &node : prepared.nodes)
        TD_CHECK(createContainer(node, prepared, context));
    if (first.facts.purpose == Purpose::Resume && first.facts.checkpoint) {
        TD_CHECK(inheritOutputs(*first.server, *first.facts.checkpoint, *first.run, context));
        for (const Node &node : prepared.nodes.mid(1))
            TD_CHECK(relayOutputs(*first.server, *first.run, *node.server, *node.run, context));
    }
    for (const Node &node : prepared.nodes) {
        TD_TRY(docker, node.server->docker(context));
        TD_CHECK(context.checkStop());
        TD_CHECK(docker.start(node.container, context.uncancellable()));
    }
    if (prepared.dashboard) {
        context.report->step(Step::Dashboard);
        DashboardContainer dashboard = dashboardOf(*first.run);
        if (prepared.dashboard == DashboardImage::Bundled)
            dashboard.image.clear();
        if (const auto started = startDashboard(*first.server, dashboard, context); !started)
            warnUnlessOk(started.error(), context);
    }
    return context.checkStop();
}

Result<> uploadDatasets(const Project &project, const QStringList &sources, Machine &server,
                        const Context &context)
{
    for (qsizetype index = 0; index < sources.size(); ++index) {
        const Mount &dataset = project.spec.datasets[index];
        if (dataset.origin != Mount::Origin::Local || server.host().isLocal())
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
    TD_TRY(runs, launchTogether(request, desktop, {&server}, context));
    return runs.first();
}

Result<QList<Run>> launchTogether(const LaunchRequest &request, Machine &desktop,
                                  const QList<Machine *> &servers, const Context &context)
{
    TD_TRY(prepared, prepare(request, desktop, servers, context));

    context.report->step(Step::Ship);
    for (Node &node : prepared.nodes) {
        if (!node.needsImage)
            continue;
        TD_TRY(shipment, shipImage(desktop, *node.server, node.facts.imageReference, context));
        node.facts.image = shipment.image;
    }

    context.report->step(Step::Data);
    for (const Node &node : prepared.nodes)
        TD_CHECK(uploadDatasets(request.project, node.facts.datasetSources, *node.server, context));
    TD_CHECK(context.checkStop());

    context.report->step(Step::Launch);
    context.report->status(Tr::tr("Starting %1 on %2…")
                               .arg(prepared.nodes.first().facts.runName, servers.first()->name()));
    const Result<> started = startContainers(prepared, context);
    // After a lost link a single run may well be training. It is then found in the list of runs.
    if (!started && started.error().code == ErrorCode::ConnectionLost && servers.size() == 1)
        return started.error();
    QList<Run> runs;
    for (const Node &node : prepared.nodes) {
        if (started) {
            TD_TRY(run, findRun(*node.server, node.facts.runId, context.uncancellable()));
            runs.append(run);
        } else if (node.run) {
            warnUnlessOk(deleteRun(*node.server, *node.run, context.uncancellable()), context);
        }
    }
    if (!started)
        return started.error();
    return runs;
}

Result<QList<Command>> previewLaunch(const LaunchRequest &request, Machine &desktop,
                                     const QList<Machine *> &servers, const Context &context)
{
    TD_TRY(prepared, prepare(request, desktop, servers, context));
    QList<Command> commands;
    for (const Node &node : prepared.nodes) {
        TD_TRY(plan, planLaunch(node.facts));
        TD_TRY(docker, node.server->docker(context));
        commands.append(
            docker.typed(Docker::createCommand(plan.createArguments, !prepared.secrets.isEmpty())));
    }
    return commands;
}

} // namespace td

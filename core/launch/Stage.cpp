#include "core/launch/Stage.h"

#include "core/base/Units.h"
#include "core/dashboard/DashboardContainer.h"
#include "core/frameworks/DatasetCache.h"
#include "core/launch/ImageChoice.h"
#include "core/preflight/ImageCheck.h"
#include "core/preflight/Preflight.h"
#include "core/preflight/YoloCheck.h"
#include "core/run/Ports.h"
#include "core/run/Purpose.h"
#include "core/ship/Ship.h"
#include "core/sync/Sync.h"

namespace td {
namespace {

/// A launch that is checked and built, before anything is sent.
struct Built
{
    Staged staged;
    QList<qsizetype> lackingImage; ///< The places of the servers that it has to be shipped to.
};

std::optional<DashboardImage> chooseDashboard(DashboardKind kind, Machine &holder,
                                              const Image &image, const Context &context)
{
    if (kind == DashboardKind::None)
        return {};
    const Result<> checked = checkDashboard(kind, holder, image, context);
    if (checked)
        return DashboardImage::Own;
    if (checked.error().code == ErrorCode::NotFound && kind == DashboardKind::TensorBoard)
        return DashboardImage::Bundled;
    if (checked.error().code != ErrorCode::Cancelled)
        context.report->warning(checked.error());
    return {};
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

QString namesOf(const QList<Machine *> &servers)
{
    QStringList names;
    for (const Machine *server : servers)
        names.append(server->name());
    return names.join(u", ");
}

/// Chooses each server's image, and says before the upload what only the image can tell.
Result<> addImages(Built &built, const LaunchRequest &request, Machine &desktop,
                   const Context &context)
{
    TD_TRY(spec, specFor(request.purpose, request.project.spec));
    Staged &staged = built.staged;
    const GitState git = readGitState(desktop.host(), request.project.folder, context);
    std::optional<ChosenImage> chosen;
    LauncherTools tools;
    for (qsizetype rank = 0; rank < staged.servers.size(); ++rank) {
        Machine &server = *staged.servers[rank];
        if (rank == 0 || spec.image.kind == ImageSource::Kind::Use) {
            TD_TRY(image, chooseImage(request.project, desktop, server, context));
            chosen = image;
        }
        Machine &holder = chosen->onServerOnly ? server : desktop;
        if (rank == 0) {
            TD_CHECK(checkImageTools(spec, chosen->image, holder, context));
            TD_TRY(runtime, holder.runtime(context));
            TD_TRY(found, findLauncherTools(spec, *runtime, chosen->image, context));
            tools = found;
            staged.dashboard = chooseDashboard(spec.dashboard, holder, chosen->image, context);
            if (spec.cache)
                TD_CHECK(checkDatasetCache(*runtime, chosen->image, context));
        }
        LaunchFacts &facts = staged.facts[rank];
        facts.image = chosen->image;
        facts.imageReference = chosen->reference;
        facts.tools = tools;
        facts.git = git;
        TD_CHECK(planLaunch(facts));
        TD_CHECK(checkImageFits(facts, holder, server, context));
        TD_CHECK(checkYoloData(facts, holder, server, context));
        if (!chosen->onServerOnly && !server.host().isLocal())
            built.lackingImage.append(rank);
    }
    return {};
}

Result<Built> checkAndBuild(const LaunchRequest &request, Machine &desktop,
                            const QList<Machine *> &servers, const Context &outer)
{
    WarningCollector warnings(*outer.report, request.overruled);
    const Context context = outer.reportingTo(warnings);

    const TimedStep checking(Step::Check, context);
    context.report->status(Tr::tr("Checking the project and %1…").arg(servers.first()->name()));
    TD_TRY(checked, preflight(request, desktop, servers, context));
    TD_CHECK(warnings.hold());
    checking.finish(Tr::tr("The project and %1 have passed the checks.").arg(namesOf(servers)));

    const TimedStep building(Step::Build, context);
    Built built{{servers, checked.facts, checked.gpuNeed, checked.secrets}, {}};
    TD_CHECK(addImages(built, request, desktop, context));
    TD_CHECK(warnings.hold());
    const LaunchFacts &first = built.staged.facts.first();
    const QString told = request.project.spec.image.kind == ImageSource::Kind::Build
                             ? Tr::tr("Built the image %1 (%2).")
                             : Tr::tr("Found the image %1 (%2).");
    building.finish(told.arg(first.imageReference, formatBytes(first.image.size)));
    return built;
}

Result<> shipImages(Built &built, Machine &desktop, const Context &context)
{
    const TimedStep shipping(Step::Ship, context);
    Staged &staged = built.staged;
    qint64 sent = 0;
    for (const qsizetype rank : std::as_const(built.lackingImage)) {
        TD_TRY(shipment, shipImage(desktop, *staged.servers[rank],
                                   staged.facts[rank].imageReference, context));
        staged.facts[rank].image = shipment.image;
        sent += shipment.bytesSent;
    }
    shipping.finish(sent == 0 ? Tr::tr("The image is on %1 already.").arg(namesOf(staged.servers))
                              : Tr::tr("Sent %1 of the image to %2.")
                                    .arg(formatBytes(sent), namesOf(staged.servers)));
    return {};
}

Result<> uploadDatasets(const Staged &staged, const Project &project, const Context &context)
{
    const TimedStep uploading(Step::Data, context);
    std::optional<SyncReport> total;
    for (qsizetype rank = 0; rank < staged.servers.size(); ++rank) {
        Host &host = staged.servers[rank]->host();
        for (qsizetype index = 0; index < project.spec.datasets.size(); ++index) {
            const Mount &dataset = project.spec.datasets[index];
            if (dataset.origin != Mount::Origin::Local || host.isLocal())
                continue;
            const SyncRequest request{Direction::Up, project.resolve(dataset.path),
                                      staged.facts[rank].datasetSources[index].toUtf8()};
            TD_TRY(report, syncFolders(host, request, context));
            if (const auto problem = report.problem())
                return *problem;
            if (!total)
                total.emplace();
            total->copied += report.copied;
            total->unchanged += report.unchanged;
            total->bytes += report.bytes;
            total->bytesMoved += report.bytesMoved;
        }
    }
    uploading.finish(total ? total->summary(namesOf(staged.servers))
                           : Tr::tr("There is no local dataset to upload."));
    return context.checkStop();
}

} // namespace

Result<Staged> stage(const LaunchRequest &request, Machine &desktop,
                     const QList<Machine *> &servers, const Context &context)
{
    TD_TRY(built, checkAndBuild(request, desktop, servers, context));
    TD_CHECK(shipImages(built, desktop, context));
    TD_CHECK(uploadDatasets(built.staged, request.project, context));
    return built.staged;
}

Result<QList<Command>> previewLaunch(const LaunchRequest &request, Machine &desktop,
                                     const QList<Machine *> &servers, const Context &context)
{
    TD_TRY(built, checkAndBuild(request, desktop, servers, context));
    Staged &staged = built.staged;
    if (staged.dashboard) {
        TD_TRY(port, chooseFreePort(*servers.first(), context));
        staged.facts.first().dashboardPort = port;
    }
    QList<Command> commands;
    for (qsizetype rank = 0; rank < servers.size(); ++rank) {
        TD_TRY(plan, planLaunch(staged.facts[rank]));
        plan.workload.secrets = staged.secrets;
        TD_TRY(runtime, servers[rank]->runtime(context));
        commands.append(runtime->render(plan.workload));
    }
    return commands;
}

} // namespace td

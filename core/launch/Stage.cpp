#include "core/launch/Stage.h"

#include "core/base/Concurrent.h"
#include "core/base/Files.h"
#include "core/base/Units.h"
#include "core/dashboard/DashboardContainer.h"
#include "core/environment/Templates.h"
#include "core/frameworks/DatasetCache.h"
#include "core/launch/ImageChoice.h"
#include "core/launch/Overlay.h"
#include "core/launch/Uploads.h"
#include "core/plan/ScriptPlan.h"
#include "core/preflight/ImageCheck.h"
#include "core/preflight/Preflight.h"
#include "core/preflight/ScriptCheck.h"
#include "core/preflight/YoloCheck.h"
#include "core/project/ResumeCommand.h"
#include "core/project/Trust.h"
#include "core/run/Purpose.h"
#include "core/run/RunCode.h"
#include "core/ship/BasePull.h"
#include "core/ship/Ship.h"
#include "core/snapshot/CodeFolder.h"

namespace td {
namespace {

// These say how many shells are worth starting ahead. Nothing depends on their being right.
constexpr int kUsualSessions = 10; // sshd allows that many by default, and the checks take most.
constexpr int kCommandsUntilTheLog = 6;

/// A launch that is checked and built, before anything is sent.
struct Built
{
    Staged staged;
    LocalFiles files;
    QList<ChosenImage> images = {}; ///< One for each server.
    ScriptNeeds script = {};
    QList<HubListing> models = {};
    QStringList notes = {};     ///< For the summary of the checks.
    LaunchRequest request = {}; ///< As it was fitted to the servers.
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

QString namesOf(const QList<Machine *> &servers)
{
    QStringList names;
    for (const Machine *server : servers)
        names.append(server->name());
    return names.join(u", ");
}

bool usesStore(const Spec &spec, const Machine &server, const SnapshotStore &store)
{
    // A repeat on another desktop names a version of a dataset by its place on the server.
    return !spec.code.isEmpty() || std::ranges::any_of(spec.datasets, [&](const Mount &dataset) {
        return dataset.origin == Mount::Origin::Local
                   ? !dataset.writable && !server.host().isLocal()
                   : isWithin(dataset.path, store.path());
    });
}

void warnOfOtherData(const LaunchRequest &request, const LocalFiles &files, Reporter &report)
{
    if (!request.repeated || request.purpose == Purpose::Evaluate ||
        request.purpose == Purpose::Shell)
        return;
    const RunRecord &record = request.repeated->run.record;
    for (const auto &[index, version] : files.datasets.asKeyValueRange()) {
        if (record.datasetVersions.value(index).isEmpty() ||
            record.datasetVersions.contains(version.snapshot.id()))
            continue;
        report.warning(Error{
            ErrorCode::Warning,
            Tr::tr("The dataset %1 is no longer as it was for %2.")
                .arg(version.folder, record.name),
            Tr::tr("The new run gets it as it is now. For an exact repeat, put it back first.")}
                           .because(Reason::DatasetDiffers, version.folder));
    }
}

Result<QList<ReadyShells>> prepareServers(const QList<Machine *> &servers, const Context &context)
{
    QList<ReadyShells> shells;
    for (Machine *server : servers) {
        Host &host = server->host();
        TD_CHECK(host.connect(context));
        if (server->isPrepared())
            continue;
        // They start while the first two commands run, and two more when those have ended.
        shells.append(host.startShells(kUsualSessions - 2));
        TD_CHECK(server->prepare(context));
        shells.append(host.startShells(kUsualSessions));
    }
    return shells;
}

bool lacksBuildFile(const Project &project)
{
    return project.spec.image.kind == ImageSource::Kind::Build &&
           !QFileInfo(project.dockerfile()).isFile();
}

/// Switches a project without `code` to a snapshot, if it is for a server's own environment or for
/// Live. Only a project that lacks `code` or its Dockerfile depends on the kind of server, so only
/// such a project waits here for the servers to be prepared.
Result<QList<ReadyShells>> fitToServers(LaunchRequest &request, Machine &desktop,
                                        const QList<Machine *> &servers, const Context &context)
{
    Spec &spec = request.project.spec;
    if (!spec.code.isEmpty() && !lacksBuildFile(request.project))
        return QList<ReadyShells>();
    TD_CHECK(checkProject(request, desktop, servers.size(), context));
    TD_TRY(shells, prepareServers(servers, context));
    if (spec.code.isEmpty() &&
        (runsOnHost(*servers.first()) ||
         (request.purpose == Purpose::Live && canSwitchToCode(request.project)))) {
        if (request.repeated && !request.repeated->run.record.code) {
            return Error{ErrorCode::InvalidInput,
                         Tr::tr("The code of %1 is in its image, which %2 cannot run.")
                             .arg(request.repeated->run.record.name, servers.first()->name()),
                         Tr::tr("Choose another server, or run the project's present code.")};
        }
        spec.code = codeFolderOf(spec);
        request.trustedDigest = privilegesOf(request.project).digest;
    }
    return shells;
}

/// Writes a Dockerfile into a project that needs one, with a base image that suits the server.
/// Gives the sentences that tell the user of it.
Result<QStringList> provideDockerfile(const LaunchRequest &request, Machine &server,
                                      const Context &context)
{
    const Project &project = request.project;
    if (!lacksBuildFile(project) || runsOnHost(server))
        return QStringList();
    if (!getsDockerfile(project)) {
        return Error{ErrorCode::InvalidInput,
                     Tr::tr("There is no Dockerfile at %1.").arg(project.dockerfile()),
                     Tr::tr("Write one, have one written from a template, or set the project to "
                            "use an existing image.")};
    }
    TD_TRY(target, readTargetServer(server, context));
    TD_TRY(recipe, writeTemplate(request.project, {request.imageTemplate, target}, context));
    const QString name = QFileInfo(request.project.dockerfile()).fileName();
    return QStringList{Tr::tr("Wrote a %1, which starts from %2.").arg(name, recipe.base)} +
           recipe.reasons;
}

/// This computer reads its files and looks for the image while the servers are being asked.
Result<Built> checkLaunch(const LaunchRequest &request, Machine &desktop,
                          const QList<Machine *> &servers, ImageChooser &chooser,
                          const WarningCollector &warnings, const Context &context)
{
    TD_TRY(secrets, checkProject(request, desktop, servers.size(), context));
    TD_TRY(written, provideDockerfile(request, *servers.first(), context));
    if (request.repeated)
        TD_CHECK(request.repeated->machine->host().connect(context));
    const bool uploads = std::ranges::any_of(
        servers, [](const Machine *server) { return !server->host().isLocal(); });
    Concurrent<LocalFiles> readingCode(context,
                                       [&](const Context &own) { return readCode(request, own); });
    Concurrent<DatasetVersions> readingData(
        context, [&](const Context &own) { return readDatasets(request.project, uploads, own); });
    Concurrent<ScriptNeeds> readingScript(
        context, [&](const Context &own) { return readScriptNeeds(request, own); });
    Concurrent<QList<HubListing>> listing(
        context, [&](const Context &own) { return listModels(request.project.spec, own); });

    TD_TRY(shells, prepareServers(servers, context));
    QList<std::shared_ptr<SnapshotStore>> stores;
    for (Machine *server : servers) {
        TD_CHECK(server->prepare(context)); // Only this thread may ask for a password again.
        TD_TRY(account, server->account(context));
        stores.append(std::make_shared<SnapshotStore>(server->host(), account));
    }
    Clock::time_point checkedAt;
    Concurrent<CheckedServers> checking(context, [&](const Context &own) {
        auto checked = checkServers(request, desktop, servers, own);
        checkedAt = Clock::now();
        return checked;
    });
    Concurrent<> looking(context,
                         [&](const Context &own) { return chooser.look(*servers.first(), own); });
    for (qsizetype rank = 0; rank < servers.size(); ++rank) {
        if (usesStore(request.project.spec, *servers[rank], *stores[rank]))
            TD_CHECK(stores[rank]->open(context));
    }
    TD_TRY(files, readingCode.wait());
    // Any warning about the files, such as one about secrets, is known by now, before they are
    // sent.
    if (request.sendsCodeEarly && files.code && warnings.hold())
        stores.first()->sendAhead(*files.code, originOfCode(*files.code), context);
    TD_TRY(checked, checking.wait());
    for (Machine *server : servers)
        shells.append(server->host().startShells(kCommandsUntilTheLog));
    TD_TRY(datasets, readingData.wait());
    files.datasets = datasets;
    TD_CHECK(looking.wait());
    TD_CHECK(chooser.check(*servers.first(), context));
    warnOfOtherData(request, files, *context.report);
    TD_TRY(script, readingScript.wait());
    TD_TRY(models, listing.wait());

    Built built{{servers, checked.facts, checked.gpuNeed, secrets, {}, stores, shells, checkedAt},
                files,
                {},
                script,
                models,
                written};
    noteVersions(built.staged, files);
    if (const Spec &spec = request.project.spec;
        spec.retries > 0 && spec.resume.isEmpty() && !spec.command.isEmpty()) {
        built.staged.facts.first().proposedResume =
            proposeResumeCommand(request.project, context).value_or(usualResumeCommand(spec));
    }
    return built;
}

Result<QByteArrayList> imageFilesFor(const LaunchRequest &request, const ChosenImage &chosen,
                                     const Context &context)
{
    const std::optional<RunRef> &repeated = request.repeated;
    if (repeated && repeated->run.record.imageFingerprint == chosen.image.fingerprint)
        return readRunImageFiles(*repeated->machine, repeated->run, context);
    return chosen.files;
}

/// Chooses each server's image, and says before the upload what only the image can tell.
Result<> addImages(Built &built, const LaunchRequest &request, ImageChooser &chooser,
                   const Context &context)
{
    TD_TRY(spec, specFor(request.purpose, request.project.spec));
    Staged &staged = built.staged;
    const LocalSnapshot code = built.files.code.value_or(LocalSnapshot());
    LauncherTools tools;
    ImageLayout layout;
    for (qsizetype rank = 0; rank < staged.servers.size(); ++rank) {
        Machine &server = *staged.servers[rank];
        TD_TRY(chosen, chooser.choose(server, code.snapshot, context));
        built.images.append(chosen);
        Machine &holder = *chosen.holder;
        if (rank == 0 && runsOnHost(server)) {
            TD_TRY(runtime, server.runtime(context));
            TD_TRY(found, findLauncherTools(spec, *runtime, chosen.image, code.folder, context));
            tools = found;
        } else if (rank == 0) {
            Concurrent<> importing(context, [&](const Context &own) {
                return checkImports(built.script, spec, chosen.image, code.snapshot, holder, own);
            });
            TD_TRY(seen, checkImageLayout(spec, chosen.image, holder, context));
            layout = seen;
            if (request.purpose == Purpose::Live) {
                TD_TRY(hasPython, hasPythonForLive(chosen.image, holder, context));
                layout.hasPython = hasPython;
            }
            TD_CHECK(importing.wait());
            TD_TRY(runtime, holder.runtime(context));
            TD_TRY(found, findLauncherTools(spec, *runtime, chosen.image, code.folder, context));
            tools = found;
            staged.dashboard = chooseDashboard(spec.dashboard, holder, chosen.image, context);
            if (spec.cache)
                TD_CHECK(checkDatasetCache(*runtime, chosen.image, context));
        }
        LaunchFacts &facts = staged.facts[rank];
        facts.image = chosen.image;
        facts.imageReference = chosen.reference;
        facts.tools = tools;
        facts.layout = layout;
        if (facts.code) {
            TD_TRY(imageFiles, imageFilesFor(request, chosen, context));
            facts.code->imageFiles = imageFiles;
        }
        TD_CHECK(planLaunch(facts));
        TD_CHECK(checkImageFits(facts, holder, server, context));
        TD_CHECK(checkYoloData(facts, holder, server, context));
    }
    return {};
}

Result<Built> checkAndBuild(LaunchRequest request, Machine &desktop,
                            const QList<Machine *> &servers, const Context &outer)
{
    WarningCollector warnings(*outer.report, request.overruled);
    const Context context = outer.reportingTo(warnings);
    ImageChooser chooser(request, desktop);

    const TimedStep checking(Step::Check, context);
    context.report->status(Tr::tr("Checking the project and %1…").arg(servers.first()->name()));
    TD_TRY(shells, fitToServers(request, desktop, servers, context));
    TD_TRY(built, checkLaunch(request, desktop, servers, chooser, warnings, context));
    TD_CHECK(warnings.hold());
    built.notes.prepend(Tr::tr("The project and %1 have passed the checks.").arg(namesOf(servers)));
    built.staged.shells += shells;
    built.notes += settingsThatDiffer(request.project.spec, built.staged.facts.first().engine);
    built.request = request;
    checking.finish(built.notes.join(u' '));

    const TimedStep building(Step::Build, context);
    TD_CHECK(addImages(built, request, chooser, context));
    TD_CHECK(warnings.hold());
    building.finish(built.images.first().summary);
    return built;
}

Result<QString> shipImages(Built &built, Machine &desktop, const Context &context)
{
    Staged &staged = built.staged;
    qint64 sent = 0;
    for (qsizetype rank = 0; rank < staged.servers.size(); ++rank) {
        Machine &server = *staged.servers[rank];
        const ChosenImage &chosen = built.images[rank];
        const bool isHere = chosen.holder->host().isLocal();
        if (chosen.holder == &server || (isHere && server.host().isLocal()))
            continue;
        if (isHere && keepsContainers(staged.facts[rank].engine.kind))
            TD_CHECK(letServerPull(desktop, server, chosen.base, context));
        TD_TRY(shipment, isHere ? shipImage(desktop, server, chosen.reference, context, chosen.base)
                                : relayImage(*chosen.holder, server, chosen.reference, context));
        staged.facts[rank].image = shipment.image;
        // An image's ID differs between Docker's two stores.
        if (chosen.reference == chosen.image.id)
            staged.facts[rank].imageReference = shipment.image.id;
        sent += shipment.bytesSent;
    }
    if (runsOnHost(*staged.servers.first()))
        return QString();
    return sent == 0 ? Tr::tr("The image is on %1 already.").arg(namesOf(staged.servers))
                     : Tr::tr("Sent %1 of the image to %2.")
                           .arg(formatBytes(sent), namesOf(staged.servers));
}

} // namespace

Result<Staged> stage(const LaunchRequest &request, Machine &desktop,
                     const QList<Machine *> &servers, const Context &context)
{
    TD_TRY(built, checkAndBuild(request, desktop, servers, context));

    const TimedStep shipping(Step::Ship, context);
    TD_TRY(image, shipImages(built, desktop, context));
    TD_TRY(code, sendCode(built.staged, built.files, built.request, context));
    shipping.finish((code + u' ' + image).trimmed());

    const TimedStep uploading(Step::Data, context);
    TD_TRY(data, sendDatasets(built.staged, built.files, context));
    TD_TRY(pretrained, fetchPretrained(built.models, request.project.spec, context));
    TD_TRY(models, sendPretrained(built.staged, pretrained, context));
    uploading.finish(built.files.datasets.isEmpty() && !models.isEmpty()
                         ? models
                         : (data + u' ' + models).trimmed());
    TD_CHECK(context.checkStop());
    return built.staged;
}

Result<QList<LaunchPreview>> previewLaunch(const LaunchRequest &request, Machine &desktop,
                                           const QList<Machine *> &servers, const Context &context)
{
    LaunchRequest withoutSending = request;
    withoutSending.sendsCodeEarly = false;
    TD_TRY(built, checkAndBuild(withoutSending, desktop, servers, context));
    Staged &staged = built.staged;
    TD_TRY(pretrained, fetchPretrained(built.models, request.project.spec, context));
    notePretrained(staged, pretrained);
    QList<LaunchPreview> previews;
    for (qsizetype rank = 0; rank < servers.size(); ++rank) {
        LaunchFacts &facts = staged.facts[rank];
        if (facts.code) {
            TD_TRY(known, recallOverlay(facts, *staged.stores[rank], context));
            facts.code->isOverlay = known.value_or(true);
        }
        TD_TRY(platform, servers[rank]->platform(context));
        if (platform.apptainer())
            facts.image.id = ApptainerImages::idOf(facts.image);
        TD_TRY(plan, planLaunch(facts));
        plan.workload.secrets = staged.secrets;
        if (const auto &scripts = platform.scripts) {
            const bool isJob = plan.workload.job.has_value();
            previews.append(
                {{isJob ? "sbatch" : "sh", scripts->scriptPath(plan.workload.name, isJob)},
                 scripts->scriptOf(plan.workload)});
        } else {
            previews.append({platform.runtime->render(plan.workload)});
        }
    }
    return previews;
}

} // namespace td

#include "core/dashboard/DashboardContainer.h"

#include "core/base/Text.h"
#include "core/dashboard/BundledImage.h"
#include "core/dashboard/DashboardProgram.h"

#include "core/runtime/script/HostRuntime.h"
#include <QDir>
#include <QResource>

namespace td {
namespace {

using namespace std::chrono_literals;

void mountFolders(Workload &workload, const QList<DashboardContainer::Folder> &folders)
{
    QStringList sweeps;
    QStringList links;
    for (const auto &[outputs, name] : folders) {
        if (outputs.below.isEmpty()) {
            workload.mounts.append(
                {outputs.source, QDir::cleanPath(kDashboardMounts + u"/outputs/"_s + name), true});
            continue;
        }
        if (!sweeps.contains(outputs.source)) {
            workload.mounts.append(
                {outputs.source, u"%1/sweeps/%2"_s.arg(kDashboardMounts).arg(sweeps.size()), true});
            sweeps.append(outputs.source);
        }
        links.append(u"%1/sweeps/%2/%3 %4"_s.arg(
            kDashboardMounts, QString::number(sweeps.indexOf(outputs.source)), outputs.below,
            name.isEmpty() ? outputs.below.section(u'/', 0, 0) : name.simplified()));
    }
    if (!links.isEmpty())
        workload.env.append({u"TRAINDOCK_LINKS"_s, links.join(u'\n')});
}

/// Without a container, all folders keep their paths, and TensorBoard is started from Python.
Workload scriptedDashboard(const DashboardContainer &dashboard, const Image &image, bool isLocal)
{
    const bool isPrivate = dashboard.isPrivate && !isLocal;
    const QString program =
        QString::fromUtf8(QResource(u":/scripts/dashboard-serve.py"_s).uncompressedData());
    const QString ending = isPrivate ? QString() : dashboard.endingFile;
    Command command = Command::script(
        R"sh(python=$(command -v python || command -v python3) && exec "$python" -c "$@" || exit 127)sh",
        {program, QString::number(dashboard.linger.count()), ending});
    QStringList folders;
    for (const auto &[outputs, name] : dashboard.folders) {
        command.add({name, QDir::cleanPath(outputs.source + u'/' + outputs.below)});
        folders.append(outputs.source);
    }
    if (!ending.isEmpty())
        folders.append(ending.section(u'/', 0, -2));
    folders.removeDuplicates();
    Workload workload = commandInImage(image, command);
    for (const QString &folder : std::as_const(folders))
        workload.mounts.append({folder, folder, true});
    workload.name = dashboard.container;
    workload.labels = dashboard.labels;
    workload.workDir = u"/"_s;
    workload.network = Network::Private;
    workload.ports = {{kDashboardPort, dashboard.port}};
    workload.listensPrivately = isPrivate;
    return workload;
}

/// Several people may do this at the same moment. The container's name lets one of them make it,
/// and each step looks afresh at what the others have done.
class DashboardStarter
{
public:
    DashboardStarter(Machine &server, const Scheduler &scheduler, DashboardProgram program,
                     DashboardContainer dashboard, const Context &context)
        : m_server(server),
          m_scheduler(scheduler),
          m_program(std::move(program)),
          m_dashboard(std::move(dashboard)),
          m_context(context)
    {}

    Result<quint16> run()
    {
        constexpr int kMostFailures = 3;
        constexpr int kMostRaces = 200;
        for (int failures = 0, lostRaces = 0;;) {
            TD_TRY(side, m_scheduler.find(m_dashboard.container, m_context));
            if (side && side->state == TaskState::Running)
                return side->publishedPorts.value(kDashboardPort);
            if (side && m_hasStarted && side->state == TaskState::Exited)
                return m_dashboard.port; // Whoever waits for its answer learns why.
            if (!std::exchange(m_hasSpoken, true))
                m_context.report->status(
                    Tr::tr("Starting %1 on %2…").arg(m_program.title, m_server.name()));
            const Result<> step = advance(side);
            if (step)
                continue;
            const QList races{Reason::NameTaken, Reason::BeingRemoved, Reason::NoSuchContainer};
            const bool isRace = races.contains(step.error().reason) && ++lostRaces < kMostRaces;
            if (!isRace && (!m_mayMend || ++failures >= kMostFailures))
                return step.error();
            TD_CHECK(sleepFor(200ms, m_context.stop));
        }
    }

private:
    Result<> advance(const std::optional<Task> &side)
    {
        m_mayMend = false;
        if (!side) {
            if (m_hasStarted) // A comparison that fails is removed at once.
                return notAnswering(m_program, m_server.name());
            return create();
        }
        if (side->state == TaskState::Created)
            return start(side->id);
        // Its mounts name a process that may be gone, so it is made anew.
        // A server's own environment may have got the program since.
        const bool lacksIt = side->exitCode == kDashboardMissing && side->imageId != kHostImage;
        m_dashboard.image = lacksIt ? QString() : side->imageId;
        return m_scheduler.remove(side->id, m_context);
    }

    Result<Image> chooseImage()
    {
        if (!m_dashboard.image.isEmpty()) {
            TD_TRY(runtime, m_server.runtime(m_context));
            TD_TRY(own, runtime->findImage(m_dashboard.image, m_context));
            if (own)
                return *own;
        }
        if (m_server.knownEngine().value_or(Engine()).isHost())
            return notOnServer(m_program, m_server.name());
        if (m_dashboard.kind != DashboardKind::TensorBoard)
            return notInImage(m_program);
        return provideBundledImage(m_server, m_context);
    }

    Result<> create()
    {
        TD_TRY(image, chooseImage());
        TD_TRY(account, m_server.account(m_context));
        TD_TRY(training, m_dashboard.training.isEmpty()
                             ? std::optional<Task>()
                             : m_scheduler.find(m_dashboard.training, m_context));
        const auto created =
            m_scheduler.create(workloadOf(image, account, training), {}, m_context);
        if (created)
            return start(*created);
        // The training may have ended just now, and its process is then no longer there to be
        // mounted.
        m_mayMend = created.error().reason == Reason::MountMissing &&
                    created.error().subject.startsWith(u"/proc/");
        return created.error();
    }

    [[nodiscard]] Workload workloadOf(const Image &image, const Account &account,
                                      const std::optional<Task> &training) const
    {
        constexpr int kGraceSeconds = 10;
        if (!keepsContainers(m_server.knownEngine().value_or(Engine()).kind))
            return scriptedDashboard(m_dashboard, image, m_server.host().isLocal());
        Workload workload = commandInImage(
            image, serveCommand(m_dashboard.kind, m_dashboard.linger, m_dashboard.endsIfUseless));
        workload.name = m_dashboard.container;
        workload.labels = m_dashboard.labels;
        workload.user = m_dashboard.user.isEmpty() ? u"%1:%2"_s.arg(account.uid).arg(account.gid)
                                                   : m_dashboard.user;
        workload.workDir = u"/tmp"_s;
        workload.env = {{u"HOME"_s, u"/tmp"_s}, {u"USER"_s, u"traindock"_s}};
        workload.network = Network::Private;
        workload.ports = {{kDashboardPort, m_dashboard.port}};
        workload.grace = kGraceSeconds;
        workload.folders = {{u"/root"_s}}; // Images often keep their Python there.
        workload.isRemovedAtEnd = m_dashboard.isRemovedAtEnd;
        mountFolders(workload, m_dashboard.folders);
        if (training && training->pid > 0)
            workload.mounts.append(
                {u"/proc/%1/stat"_s.arg(training->pid), kDashboardMounts + u"/training"_s, true});
        if (m_dashboard.endsIfUseless && !m_dashboard.endingFile.isEmpty())
            workload.mounts.append({m_dashboard.endingFile, kDashboardMounts + u"/ended"_s, true});
        return workload;
    }

    Result<> start(const QString &id)
    {
        Result<> started = m_scheduler.start(id, m_context.uncancellable());
        m_hasStarted = started.has_value();
        if (started || mayPass(started.error()))
            return started;
        if (started.error().reason == Reason::PortTaken && m_dashboard.port != 0) {
            m_context.report->warning(
                {ErrorCode::Busy,
                 Tr::tr("Something else has taken port %1 on %2, so the dashboard gets another.")
                     .arg(QString::number(std::exchange(m_dashboard.port, 0)), m_server.name()),
                 Tr::tr("Share the run again with those who watch it without Docker rights.")});
        }
        m_mayMend = true;
        std::ignore = m_scheduler.removeIdle(id, m_context);
        return started;
    }

    Machine &m_server;
    const Scheduler &m_scheduler;
    const DashboardProgram m_program;
    DashboardContainer m_dashboard;
    const Context &m_context;

    bool m_hasSpoken = false;
    bool m_hasStarted = false;
    bool m_mayMend = false; ///< The last step failed, and another try may well not.
};

} // namespace

DashboardContainer dashboardOf(const Run &run)
{
    return {.id = run.record.id,
            .container = run.containerName(ContainerRole::Dashboard),
            .title = run.record.name,
            .kind = run.record.dashboard,
            .labels = run.labels(ContainerRole::Dashboard),
            .folders = {{run.outputsMount()}},
            .image = run.record.imageId,
            .user = run.record.containerUser,
            .port = run.record.dashboardPort,
            .training = run.containerName(ContainerRole::Training),
            .endingFile = run.isSupervised() ? run.stateFolder() + u"/ended"_s : QString(),
            .endsIfUseless = run.isSupervised() && run.isAlive() && !run.record.trial,
            .isPrivate = run.record.job.has_value()};
}

DashboardContainer sharedDashboardOf(const Run &run)
{
    DashboardContainer dashboard = dashboardOf(run);
    if (std::exchange(dashboard.isPrivate, false))
        dashboard.container += u"-shared"_s;
    return dashboard;
}

DashboardContainer comparisonOf(const QList<Run> &runs)
{
    DashboardContainer dashboard;
    dashboard.kind = DashboardKind::TensorBoard;
    dashboard.title = Tr::tr("a comparison");
    dashboard.user = runs.value(0).record.containerUser;
    QStringList ids;
    for (const Run &run : runs) {
        const auto isNamesake = [&run](const Run &other) {
            return other.record.name == run.record.name;
        };
        const bool isFit = std::ranges::count_if(runs, isNamesake) == 1 &&
                           !run.record.name.contains(u'/') && !run.record.name.startsWith(u'.');
        dashboard.folders.append({run.outputsMount(), isFit ? run.record.name : run.record.id});
        ids.append(run.record.id);
        if (run.record.containerUser != dashboard.user)
            dashboard.user = u"0:0"_s;
        if (run.record.dashboard == DashboardKind::TensorBoard && run.dashboard &&
            run.dashboard->exitCode != kDashboardMissing)
            dashboard.image = run.dashboard->imageId;
        else if (run.record.dashboard == DashboardKind::TensorBoard && dashboard.image.isEmpty())
            dashboard.image = run.record.imageId;
    }
    ids.sort();
    dashboard.id = u"comparison-"_s + sha256Hex(ids.join(u' ').toUtf8()).left(12);
    dashboard.container = u"traindock-"_s + dashboard.id;
    dashboard.labels = {{label::kRun, dashboard.id}};
    dashboard.isRemovedAtEnd = true;
    dashboard.isPrivate = runs.value(0).record.job.has_value();
    return dashboard;
}

Result<quint16> startDashboard(Machine &server, const DashboardContainer &dashboard,
                               const Context &context)
{
    TD_TRY(program, dashboardProgram(dashboard.kind));
    TD_TRY(scheduler, server.scheduler(context));
    return DashboardStarter(server, *scheduler, program, dashboard, context).run();
}

Result<> checkDashboard(DashboardKind kind, Machine &machine, const Image &image,
                        const Context &context)
{
    TD_TRY(program, dashboardProgram(kind));
    TD_TRY(runtime, machine.runtime(context));
    const auto exit = runtime->probeOnce(image, commandInImage(image, findCommand(kind)), context);
    TD_CHECK(context.checkStop());
    // Any other failure says nothing about the dashboard, and the launch will report it better.
    if (exit && *exit && (*exit)->code == kDashboardMissing)
        return notInImage(program);
    return {};
}

} // namespace td

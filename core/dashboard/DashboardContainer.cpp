#include "core/dashboard/DashboardContainer.h"

#include "core/base/TarWriter.h"
#include "core/base/Text.h"
#include "core/dashboard/BundledImage.h"
#include "core/dashboard/DashboardProgram.h"
#include "core/runtime/docker/ImageShell.h"

#include <QDir>
#include <QRegularExpression>

namespace td {
namespace {

using namespace std::chrono_literals;

const QString kTrainingStat = u"/traindock/training"_s;

// The side container cannot ask Docker. It has the training's /proc/PID/stat mounted, which fails
// to read once that process is gone, and it counts the bytes that it has sent to viewers.
constexpr const char *kLinger =
    R"sh(look() { cat %1 >/dev/null 2>&1 || cat /sys/class/net/eth0/statistics/tx_bytes; }
{ while seen=$(look); sleep %2; [ -z "$seen" ] || [ "$seen" != "$(look)" ]; do :; done; kill $$; } &
)sh";

/// Several people may do this at the same moment. The container's name lets one of them make it,
/// and each step looks afresh at what the others have done.
class DashboardStarter
{
public:
    DashboardStarter(Machine &server, Docker docker, DashboardProgram program,
                     DashboardContainer dashboard, const Context &context)
        : m_server(server),
          m_docker(std::move(docker)),
          m_program(std::move(program)),
          m_dashboard(std::move(dashboard)),
          m_context(context),
          m_brief(context.uncancellable())
    {}

    Result<quint16> run()
    {
        constexpr int kMostFailures = 3;
        int failures = 0;
        for (const auto deadline = Clock::now() + 60s;;) {
            TD_TRY(side, m_docker.findContainer(m_dashboard.container, m_context));
            if (side && side->state == ContainerState::Running)
                return side->publishedPorts.value(kDashboardPort);
            if (side && m_hasStarted && side->state == ContainerState::Exited)
                return m_dashboard.port; // Whoever waits for its answer learns why.
            if (!std::exchange(m_hasSpoken, true))
                m_context.report->status(
                    Tr::tr("Starting %1 on %2…").arg(m_program.title, m_server.name()));
            const Result<> step = advance(side);
            if (step)
                continue;
            static const QRegularExpression race(
                u"is already in use by|already in progress|marked for removal|o such container"_s);
            const bool isRace = step.error().detail.contains(race) && Clock::now() < deadline;
            if (!isRace && (!m_mayMend || ++failures >= kMostFailures))
                return step.error();
            TD_CHECK(sleepFor(200ms, m_context.stop));
        }
    }

private:
    Result<> advance(const std::optional<Container> &side)
    {
        m_mayMend = false;
        if (!side) {
            if (m_hasStarted) // A comparison that fails is removed at once.
                return notAnswering(m_program, m_server.name());
            return create();
        }
        if (side->state == ContainerState::Created)
            return start(side->id);
        // Its mounts name a process that may be gone, so it is made anew.
        m_dashboard.image = side->exitCode == kDashboardMissing ? QString() : side->imageId;
        return m_docker.remove(side->id, m_brief);
    }

    Result<Image> chooseImage()
    {
        if (!m_dashboard.image.isEmpty()) {
            TD_TRY(own, m_docker.findImage(m_dashboard.image, m_context));
            if (own)
                return *own;
        }
        if (m_dashboard.kind != DashboardKind::TensorBoard)
            return notInImage(m_program);
        return provideBundledImage(m_server, m_context);
    }

    Result<> create()
    {
        TD_TRY(image, chooseImage());
        TD_TRY(account, m_server.account(m_context));
        const QString user = m_dashboard.user.isEmpty()
                                 ? u"%1:%2"_s.arg(account.uid).arg(account.gid)
                                 : m_dashboard.user;
        const QString port = m_dashboard.port == 0 ? QString() : QString::number(m_dashboard.port);
        Command arguments;
        arguments.addAll(m_dashboard.options)
            .add({"--init", "--user", user, "--workdir", "/tmp", "--env", "HOME=/tmp", "--env",
                  "USER=traindock", "--env", "NVIDIA_VISIBLE_DEVICES=void", "--publish",
                  u"127.0.0.1:%1:%2"_s.arg(port).arg(kDashboardPort)});
        for (const auto &[source, name] : m_dashboard.folders)
            arguments.add(
                {"--mount",
                 bindMount(source, QDir::cleanPath(kDashboardOutputs + u'/' + name), true)});

        TD_TRY(training, m_dashboard.training.isEmpty()
                             ? std::optional<Container>()
                             : m_docker.findContainer(m_dashboard.training, m_context));
        if (training && training->pid > 0)
            arguments.add(
                {"--mount", bindMount(u"/proc/%1/stat"_s.arg(training->pid), kTrainingStat, true)});
        const bool isYetToTrain = training && training->state == ContainerState::Created;
        const QString linger =
            isYetToTrain
                ? QString()
                : QString::fromLatin1(kLinger).arg(kTrainingStat).arg(m_dashboard.linger.count());
        arguments.addAll(
            shellInImage(image, image.id, m_program.find + linger + m_program.serve).arguments());

        const auto created = m_docker.create(arguments, {}, m_brief);
        m_mayMend = !created && created.error().detail.contains(u"exist: /proc/"); // It just ended.
        return created ? start(*created) : created.error();
    }

    Result<> start(const QString &id)
    {
        // Opens /root, where images often keep their Python.
        Result<> started = m_docker.copyIn(id, makeTar({{u"root"_s, {}, 0755}}), m_brief);
        if (started)
            started = m_docker.start(id, m_brief);
        m_hasStarted = started.has_value();
        if (started || mayPass(started.error()))
            return started;
        static const QRegularExpression taken(u"already allocated|address already in use"_s);
        if (started.error().detail.contains(taken) && m_dashboard.port != 0) {
            m_context.report->warning(
                {ErrorCode::Busy,
                 Tr::tr("Something else has taken port %1 on %2, so the dashboard gets another.")
                     .arg(QString::number(std::exchange(m_dashboard.port, 0)), m_server.name()),
                 Tr::tr("Share the run again with those who watch it without Docker rights.")});
        }
        m_mayMend = true;
        std::ignore = m_docker.change({"docker", "rm", "--volumes", "--", id}, {}, m_brief);
        return started;
    }

    Machine &m_server;
    const Docker m_docker;
    const DashboardProgram m_program;
    DashboardContainer m_dashboard;
    const Context &m_context;
    const Context m_brief;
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
            .options = run.identityOptions(ContainerRole::Dashboard),
            .folders = {{run.outputsFolder()}},
            .image = run.record.imageId,
            .user = run.record.containerUser,
            .port = run.record.dashboardPort,
            .training = run.containerName(ContainerRole::Training)};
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
        dashboard.folders.append({run.outputsFolder(), isFit ? run.record.name : run.record.id});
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
    dashboard.options = {u"--rm"_s, u"--name"_s, dashboard.container, u"--label"_s,
                         label::kRun + u'=' + dashboard.id};
    return dashboard;
}

Result<quint16> startDashboard(Machine &server, const DashboardContainer &dashboard,
                               const Context &context)
{
    TD_TRY(program, dashboardProgram(dashboard.kind));
    TD_TRY(docker, server.docker(context));
    return DashboardStarter(server, docker, program, dashboard, context).run();
}

Result<> checkDashboard(DashboardKind kind, Machine &machine, const Image &image,
                        const Context &context)
{
    TD_TRY(program, dashboardProgram(kind));
    TD_TRY(docker, machine.docker(context));
    const auto exit = docker.probe(shellInImage(image, image.id, program.find), 20s, context);
    TD_CHECK(context.checkStop());
    // Any other failure says nothing about the dashboard, and the launch will report it better.
    if (exit && *exit && (*exit)->code == kDashboardMissing)
        return notInImage(program);
    return {};
}

} // namespace td

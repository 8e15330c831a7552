#include "core/dashboard/Dashboard.h"

#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/dashboard/DashboardProgram.h"
#include "core/host/Persist.h"

#include "core/runtime/script/HostRuntime.h"
#include <QEventLoop>
#include <QNetworkAccessManager>
#include <QNetworkProxy>
#include <QNetworkReply>

namespace td {
namespace {

using namespace std::chrono_literals;

constexpr auto kReadyTimeout = 120s; // With TensorFlow in the image, the import alone is slow.

/// Where a dashboard listens on its server: a port of the loopback, or else a Unix socket.
struct DashboardAddress
{
    quint16 port = 0;
    QString socket = {};
    bool operator==(const DashboardAddress &) const = default;
};

/// One viewer's tunnel to a dashboard. Its local port stays, whatever becomes of the far one.
class DashboardTunnel
{
public:
    DashboardTunnel(Host &host, const DashboardContainer &dashboard,
                    const DashboardProgram &program)
        : m_host(host),
          m_readyPath(program.readyPath),
          m_request{Tr::tr("%1 of %2").arg(program.title, dashboard.title), 0, kPreferredLocalPort},
          m_pace(std::min<Milliseconds>(Milliseconds(dashboard.linger) / 4, 1min))
    {}

    Result<> aimAt(const DashboardAddress &target, const Context &context)
    {
        constexpr quint16 kDiscardPort = 9; // Any port shows whether the server is willing to try.
        if (address() != target || !m_forward) {
            m_request.port = target.port;
            m_request.socket = target.socket;
            m_forward.reset();
            TD_TRY(opened, m_host.forward(m_request));
            m_forward = std::move(opened);
            m_request.preferredLocalPort = m_forward->localPort();
        }
        return checkForwarding(m_host, target.socket.isEmpty() ? target.port : kDiscardPort,
                               context);
    }

    [[nodiscard]] DashboardAddress address() const { return {m_request.port, m_request.socket}; }
    [[nodiscard]] QUrl url() const
    {
        return {u"http://127.0.0.1:%1/"_s.arg(m_request.preferredLocalPort)};
    }
    /// How often to ask, so that the dashboard knows that it is being watched.
    [[nodiscard]] Milliseconds pace() const { return m_pace; }

    /// An open local port proves nothing: the tunnel accepts before the far end is tried.
    [[nodiscard]] bool isAnswered(const std::stop_token &stop) const
    {
        constexpr int kRequestTimeoutMs = 5000;
        QNetworkAccessManager network;
        network.setProxy(QNetworkProxy::NoProxy);
        network.setRedirectPolicy(QNetworkRequest::ManualRedirectPolicy);
        network.setTransferTimeout(kRequestTimeoutMs);
        QEventLoop loop;
        const std::unique_ptr<QNetworkReply> reply(
            network.get(QNetworkRequest(url().resolved(QUrl(m_readyPath)))));
        QObject::connect(reply.get(), &QNetworkReply::finished, &loop, &QEventLoop::quit);
        const std::stop_callback onStop(stop, [&loop] {
            QMetaObject::invokeMethod(&loop, &QEventLoop::quit, Qt::QueuedConnection);
        });
        loop.exec();
        return reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt() == 200;
    }

private:
    Host &m_host;
    QString m_readyPath;
    ForwardRequest m_request;
    Milliseconds m_pace;
    std::unique_ptr<Forward> m_forward;
};

/// The side container's address if it is up, or else why it is not.
Result<DashboardAddress> livingAddress(Machine &server, const DashboardContainer &dashboard,
                                       const DashboardProgram &program, const Context &context)
{
    TD_TRY(scheduler, server.scheduler(context));
    TD_TRY(side, scheduler->find(dashboard.container, context));
    if (side && side->state == TaskState::Running)
        return DashboardAddress{side->publishedPorts.value(kDashboardPort), side->socket};
    if (side && side->exitCode == kDashboardMissing)
        return side->imageId == kHostImage ? notOnServer(program, server.name())
                                           : notInImage(program);
    if (side && side->exitCode == kDashboardUseless) {
        return Error{ErrorCode::Failed,
                     Tr::tr("The run ended before it had curves to show, so %1 was ended too.")
                         .arg(program.title),
                     Tr::tr("Open the dashboard again to start it all the same.")}
            .because(Reason::NothingToShow);
    }
    OutputTail log(kMiB);
    if (side)
        std::ignore = scheduler->readOutput(side->id, {false, 15}, context.reportingTo(log));
    return Error{ErrorCode::Failed, Tr::tr("%1 has ended on %2.").arg(program.title, server.name()),
                 Tr::tr("Open the dashboard again to restart it. If it keeps ending, its last "
                        "words are in the details."),
                 lastLines(log.kept(), 15)};
}

Result<> waitForAnswer(DashboardTunnel &tunnel, Machine &server,
                       const DashboardContainer &dashboard, const DashboardProgram &program,
                       const Context &context)
{
    context.report->status(Tr::tr("Waiting for %1 to answer…").arg(program.title));
    for (const auto deadline = Clock::now() + kReadyTimeout; Clock::now() < deadline;) {
        TD_TRY(address, livingAddress(server, dashboard, program, context));
        TD_CHECK(tunnel.aimAt(address, context));
        if (tunnel.isAnswered(context.stop))
            return {};
        TD_CHECK(sleepFor(400ms, context.stop));
    }
    return notAnswering(program, server.name());
}

} // namespace

Result<> watchDashboard(Machine &server, const DashboardContainer &dashboard,
                        const UrlSink &publish, const Context &context)
{
    TD_TRY(program, dashboardProgram(dashboard.kind));
    DashboardTunnel tunnel(server.host(), dashboard, program);
    const auto open = [&](const DashboardContainer &wanted) -> Result<> {
        TD_CHECK(startDashboard(server, wanted, context));
        return waitForAnswer(tunnel, server, wanted, program, context);
    };
    return persist(context, [&](const auto &underWay) -> Result<> {
        Result<> opened = open(dashboard);
        // Only now is it known that the image lacks TensorBoard; the next start takes another.
        if (!opened && opened.error().code == ErrorCode::NotFound &&
            dashboard.kind == DashboardKind::TensorBoard)
            opened = open(dashboard);
        // The one that the launch had started may have ended just as this one was asked for.
        if (!opened && opened.error().reason == Reason::NothingToShow && !dashboard.endsIfUseless)
            opened = open(dashboard);
        TD_CHECK(opened);
        publish(tunnel.url());

        TD_TRY(scheduler, server.scheduler(context));
        TD_TRY(watch, scheduler->watch(label::kRun + u'=' + dashboard.id, context));
        for (;;) {
            underWay();
            TD_TRY(hasChanged, watch->wait(tunnel.pace(), context));
            if (!hasChanged && tunnel.isAnswered(context.stop))
                continue;
            TD_TRY(address, livingAddress(server, dashboard, program, context));
            if (address != tunnel.address()) {
                TD_CHECK(waitForAnswer(tunnel, server, dashboard, program, context));
                publish(tunnel.url());
            }
        }
    });
}

Result<> watchDashboard(Machine &server, const Run &run, const UrlSink &publish,
                        const Context &context)
{
    return watchDashboard(server, dashboardOf(run), publish, context);
}

Result<> watchPort(Host &host, const DashboardContainer &dashboard, const UrlSink &publish,
                   const Context &context)
{
    TD_TRY(program, dashboardProgram(dashboard.kind));
    DashboardTunnel tunnel(host, dashboard, program);
    // Docker's proxy listens before the dashboard does, so a listener earns the longer wait.
    const auto awaitAnswer = [&]() -> Result<> {
        for (const auto began = Clock::now(); !tunnel.isAnswered(context.stop);) {
            TD_CHECK(tunnel.aimAt({dashboard.port}, context));
            const bool listens = host.openStream(dashboard.port, context).has_value();
            if (Clock::now() - began > (listens ? 30s : 2s)) {
                return Error{
                    ErrorCode::NotFound,
                    Tr::tr("No %1 answers on port %2 of %3.")
                        .arg(program.title, QString::number(dashboard.port), host.name()),
                    Tr::tr("It ends some time after its training, and starting it takes Docker "
                           "rights. Ask the run's owner to open or share it again.")};
            }
            TD_CHECK(sleepFor(400ms, context.stop));
        }
        return {};
    };
    return persist(context, [&](const auto &underWay) -> Result<> {
        TD_CHECK(tunnel.aimAt({dashboard.port}, context));
        context.report->status(Tr::tr("Waiting for %1 to answer…").arg(program.title));
        TD_CHECK(awaitAnswer());
        publish(tunnel.url());
        for (;;) {
            underWay();
            TD_CHECK(sleepFor(std::min<Milliseconds>(tunnel.pace(), 10s), context.stop));
            TD_CHECK(awaitAnswer());
        }
    });
}

} // namespace td

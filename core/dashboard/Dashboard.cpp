#include "core/dashboard/Dashboard.h"

#include "core/base/Text.h"
#include "core/docker/Failures.h"
#include "core/host/Persist.h"
#include "core/run/LaunchPlan.h"

#include <QEventLoop>
#include <QNetworkAccessManager>
#include <QNetworkProxy>
#include <QNetworkReply>

namespace td {
namespace {

using namespace std::chrono_literals;

constexpr quint16 kContainerPort = 6006;
constexpr auto kReadyTimeout = 120s; // With TensorFlow in the image, the import alone is slow.
constexpr int kNotInstalled = 127;

/// A script that sets "$@" to the image's TensorBoard command and goes on with `then`.
QString withTensorBoard(const QString &then)
{
    return uR"(if command -v tensorboard >/dev/null; then set -- tensorboard
elif python3 -c 'import tensorboard' 2>/dev/null; then set -- python3 -m tensorboard.main
elif python -c 'import tensorboard' 2>/dev/null; then set -- python -m tensorboard.main
else exit 127; fi
)"_s + then;
}

Error noTensorBoard()
{
    return {ErrorCode::NotFound,
            Tr::tr("The image has no TensorBoard, so the run has no dashboard. Training is not "
                   "affected."),
            Tr::tr("Add “RUN pip install tensorboard” to the Dockerfile and run again, or set the "
                   "project's dashboard to none.")};
}

Result<> checkKind(DashboardKind kind)
{
    if (kind == DashboardKind::TensorBoard)
        return {};
    return Error{ErrorCode::NotFound,
                 kind == DashboardKind::None ? Tr::tr("This run was started without a dashboard.")
                                             : Tr::tr("Traindock cannot show MindInsight."),
                 Tr::tr("To get one, set the project's dashboard to TensorBoard and run again.")};
}

Result<std::optional<Container>> findSideContainer(const Docker &docker, const Run &run,
                                                   const Context &context)
{
    TD_TRY(containers, docker.containers(label::kRun + u'=' + run.record.id, context));
    for (const Container &container : containers) {
        if (container.labels.value(label::kRole) == kRoleNames.name(ContainerRole::Dashboard))
            return container;
    }
    return std::nullopt;
}

Result<> createSideContainer(Machine &server, const Docker &docker, const Run &run,
                             const Context &context)
{
    TD_TRY(image, docker.image(run.record.imageId, context));
    TD_TRY(account, server.account(context));
    const QString user = run.record.containerUser.isEmpty()
                             ? u"%1:%2"_s.arg(account.uid).arg(account.gid)
                             : run.record.containerUser;
    Command arguments;
    arguments.addAll(run.identityOptions(ContainerRole::Dashboard))
        .add({"--init", "--user", user, "--workdir", "/tmp", "--env", "HOME=/tmp", "--env",
              "USER=traindock", "--env", "NVIDIA_VISIBLE_DEVICES=void", "--publish",
              u"127.0.0.1::%1"_s.arg(kContainerPort), "--mount",
              bindMount(run.outputsFolder(), u"/traindock/outputs"_s, true)});
    // Inside the container it has to listen everywhere, or the published port would not reach it.
    const QString serve =
        uR"(exec "$@" --logdir /traindock/outputs --host 0.0.0.0 --port %1)"_s.arg(kContainerPort);
    arguments.addAll(shellInImage(image, image.id, withTensorBoard(serve)).arguments());
    TD_TRY(container, docker.create(arguments, {}, context));
    // Opens /root, where images often keep their Python.
    return docker.copyIn(container, makeTar({{u"root"_s, {}, 0755}}), context);
}

/// An open local port proves nothing: the tunnel accepts before the far end is tried.
bool answers(const QUrl &url, const std::stop_token &stop)
{
    constexpr int kRequestTimeoutMs = 5000;
    QNetworkAccessManager network;
    network.setProxy(QNetworkProxy::NoProxy);
    network.setRedirectPolicy(QNetworkRequest::ManualRedirectPolicy);
    network.setTransferTimeout(kRequestTimeoutMs);
    QEventLoop loop;
    const std::unique_ptr<QNetworkReply> reply(
        network.get(QNetworkRequest(url.resolved(QUrl(u"data/environment"_s)))));
    QObject::connect(reply.get(), &QNetworkReply::finished, &loop, &QEventLoop::quit);
    const std::stop_callback onStop(stop, [&loop] {
        QMetaObject::invokeMethod(&loop, &QEventLoop::quit, Qt::QueuedConnection);
    });
    loop.exec();
    return reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt() == 200;
}

/// The side container if it is up, or else why it is not.
Result<Container> livingSideContainer(const Docker &docker, const Run &run, const Context &context)
{
    TD_TRY(side, findSideContainer(docker, run, context));
    if (side && side->state == ContainerState::Running)
        return *side;
    if (side && side->exitCode == kNotInstalled)
        return noTensorBoard();

    struct Collector : Reporter
    {
        void output(const QByteArray &bytes) override { log += bytes; }
        QByteArray log;
    } collector;
    if (side)
        (void)docker.logs(side->id, {.lastLines = 15}, {context.stop, &collector});
    return Error{ErrorCode::Failed, Tr::tr("TensorBoard has ended on %1.").arg(docker.hostName()),
                 Tr::tr("Open the dashboard again to restart it. If it keeps ending, its last "
                        "words are in the details."),
                 lastLines(collector.log, 15)};
}

Result<> waitUntilAnswering(const QUrl &url, const Docker &docker, const Run &run,
                            const Context &context)
{
    const auto deadline = Clock::now() + kReadyTimeout;
    while (!answers(url, context.stop)) {
        TD_CHECK(livingSideContainer(docker, run, context));
        if (Clock::now() > deadline) {
            return Error{
                ErrorCode::Failed,
                Tr::tr("TensorBoard runs on %1, but does not answer.").arg(docker.hostName()),
                Tr::tr("Try again, or look there with: docker logs %1")
                    .arg(run.containerName(ContainerRole::Dashboard))};
        }
        TD_CHECK(sleepFor(400ms, context.stop));
    }
    return {};
}

} // namespace

Result<> checkDashboard(DashboardKind kind, Machine &machine, const Image &image,
                        const Context &context)
{
    TD_CHECK(checkKind(kind));
    TD_TRY(docker, machine.docker(context));
    const Command probe = shellInImage(image, image.id, withTensorBoard(u"true"_s));
    const auto exitCode = docker.probe(probe, 20s, context);
    TD_CHECK(context.checkStop());
    // Any other failure says nothing about TensorBoard, and the launch will report it better.
    if (exitCode && *exitCode == kNotInstalled)
        return noTensorBoard();
    return {};
}

Result<> startDashboard(Machine &server, const Run &run, const Context &context)
{
    TD_CHECK(checkKind(run.record.dashboard));
    TD_TRY(docker, server.docker(context));
    TD_TRY(side, findSideContainer(docker, run, context));
    if (side && side->state == ContainerState::Running)
        return {};

    context.report->status(Tr::tr("Starting TensorBoard on %1…").arg(server.name()));
    const Context brief = context.uncancellable();
    if (!side) {
        // If two viewers race, the container's name lets one win, and both start the same one.
        const auto created = createSideContainer(server, docker, run, brief);
        if (!created && !created.error().detail.contains(u"is already in use"))
            return created.error();
        // Docker reserves the name some time before the winner's container exists.
        for (const auto deadline = Clock::now() + 30s; !created && Clock::now() < deadline;) {
            TD_TRY(winners, findSideContainer(docker, run, context));
            if (winners)
                break;
            TD_CHECK(sleepFor(200ms, context.stop));
        }
    }
    return docker.start(run.containerName(ContainerRole::Dashboard), brief);
}

Result<> watchDashboard(Machine &server, const Run &run,
                        const std::function<void(const QUrl &)> &publish, const Context &context)
{
    std::unique_ptr<Forward> forward;
    ForwardRequest request{Tr::tr("TensorBoard of %1").arg(run.record.name), 0,
                           kPreferredLocalPort};
    // Docker publishes another port at each start of the container. The local one stays.
    const auto aimAt = [&](const Docker &docker, quint16 port) -> Result<> {
        if (std::exchange(request.port, port) != port || !forward) {
            forward.reset();
            TD_TRY(opened, server.host().forward(request));
            forward = std::move(opened);
            request.preferredLocalPort = forward->localPort();
        }
        TD_CHECK(checkForwarding(server.host(), port, context));
        const QUrl url(u"http://127.0.0.1:%1/"_s.arg(forward->localPort()));
        context.report->status(Tr::tr("Waiting for TensorBoard to answer…"));
        TD_CHECK(waitUntilAnswering(url, docker, run, context));
        publish(url);
        return {};
    };

    return persist(context, [&](const auto &underWay) -> Result<> {
        TD_CHECK(startDashboard(server, run, context));
        TD_TRY(docker, server.docker(context));
        TD_TRY(events, docker.startEvents(label::kRun + u'=' + run.record.id, context));
        for (bool published = false; !events->hasEnded(); published = true) {
            TD_TRY(side, livingSideContainer(docker, run, context));
            const quint16 port = side.publishedPorts.value(kContainerPort);
            if (!published || port != request.port)
                TD_CHECK(aimAt(docker, port));
            underWay();
            TD_CHECK(events->read(context.stop));
        }
        TD_TRY(exit, events->finish(context.stop));
        return dockerUnavailable(server.host(), {"docker", "events"}, exit);
    });
}

} // namespace td

#include "core/dashboard/DashboardProgram.h"

#include "core/base/Command.h"

namespace td {
namespace {

// Passes the first port on to the second on the loopback, and ends when nothing is there any more.
constexpr const char *kLoopbackRelay = R"py(import socket, socketserver, sys, threading, time
inner = ("127.0.0.1", int(sys.argv[2]))
def pour(source, target):
    try:
        for piece in iter(lambda: source.recv(65536), b""):
            target.sendall(piece)
        target.shutdown(socket.SHUT_WR)
    except OSError:
        pass
def relay(client, *_):
    with socket.create_connection(inner) as server:
        threading.Thread(target=pour, args=(client, server), daemon=True).start()
        pour(server, client)
        client.shutdown(socket.SHUT_RD)
def listens():
    with socket.socket() as probe:
        return probe.connect_ex(inner) == 0
class Relay(socketserver.ThreadingTCPServer):
    allow_reuse_address = daemon_threads = True
    request_queue_size = 64
    def handle_error(self, *_):
        pass
threading.Thread(target=Relay(("", int(sys.argv[1])), relay).serve_forever, daemon=True).start()
deadline = time.monotonic() + 100
while not listens() and time.monotonic() < deadline:
    time.sleep(0.5)
while listens():
    time.sleep(2)
)py";

} // namespace

Command findCommand(DashboardKind kind)
{
    return Command::script(Script::load("dashboard"), {"find", kDashboardNames.name(kind)});
}

Command serveCommand(DashboardKind kind, std::chrono::seconds linger, bool endsIfUseless)
{
    return Command::script(Script::load("dashboard"),
                           {"serve", kDashboardNames.name(kind), kDashboardMounts,
                            QString::number(kDashboardPort), QString::number(linger.count()),
                            endsIfUseless ? "unasked" : "asked",
                            kind == DashboardKind::MindInsight ? kLoopbackRelay : ""});
}

Error notInImage(const DashboardProgram &program)
{
    return {ErrorCode::NotFound,
            Tr::tr("The image has no %1, so the run has no dashboard. Training is not affected.")
                .arg(program.title),
            Tr::tr("Add “%1” to the Dockerfile and run again, or set the project's dashboard to "
                   "none.")
                .arg(program.install)};
}

Error notOnServer(const DashboardProgram &program, const QString &server)
{
    return {ErrorCode::NotFound,
            Tr::tr("The environment on %1 has no %2. The Curves tab works without it.")
                .arg(server, program.title),
            Tr::tr("Install it there, or add “%1” to the project's setup.")
                .arg(program.install.section(u' ', 1))};
}

Error notAnswering(const DashboardProgram &program, const QString &server)
{
    return {ErrorCode::Failed,
            Tr::tr("%1 was started on %2, but does not answer.").arg(program.title, server),
            Tr::tr("Try again, or read its log on the server's Containers tab.")};
}

Result<DashboardProgram> dashboardProgram(DashboardKind kind)
{
    switch (kind) {
    case DashboardKind::TensorBoard:
        return DashboardProgram{u"TensorBoard"_s, u"data/environment"_s,
                                u"RUN pip install tensorboard"_s};
    case DashboardKind::MindInsight:
        return DashboardProgram{u"MindInsight"_s, u"v1/mindinsight/datavisual/train-jobs"_s,
                                u"RUN pip install mindinsight"_s};
    case DashboardKind::None:
        break;
    }
    return Error{ErrorCode::NotFound, Tr::tr("This run was started without a dashboard."),
                 Tr::tr("To get one, set the project's dashboard to TensorBoard or MindInsight "
                        "and run again.")};
}

} // namespace td

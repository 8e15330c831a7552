#include "core/base/Units.h"
#include "tests/support/Lab.h"

#include <QElapsedTimer>
#include <QTcpSocket>

#include <thread>

using namespace td;
using namespace td::test;
using namespace std::chrono_literals;

namespace {

constexpr quint16 kServicePort = 7007;
constexpr quint16 kPeerPort = 17007;
constexpr qint64 kBulkBytes = 60'000'000;
constexpr int kRounds = 3;

// After its first byte, a client gets: e, an echo; d, bulk data; u, one byte once it has sent bulk.
const QString kService =
    u"import socket, socketserver\n"
    u"class Handler(socketserver.StreamRequestHandler):\n"
    u"    disable_nagle_algorithm = True\n"
    u"    def handle(self):\n"
    u"        kind = self.rfile.read(1)\n"
    u"        if kind == b'd': self.wfile.write(bytes(%2))\n"
    u"        if kind == b'u': self.wfile.write(self.rfile.read(%2)[:1])\n"
    u"        while kind == b'e' and (byte := self.rfile.read(1)): self.wfile.write(byte)\n"
    u"socketserver.ThreadingTCPServer.allow_reuse_address = True\n"
    u"socketserver.ThreadingTCPServer(('127.0.0.1', %1), Handler).serve_forever()\n"_s;

double median(QList<double> values)
{
    std::ranges::sort(values);
    return values[values.size() / 2];
}

bool dial(QTcpSocket &socket, quint16 port, const char *kind)
{
    const auto connects = [&] {
        socket.abort();
        socket.connectToHost(QHostAddress::LocalHost, port);
        return socket.waitForConnected();
    };
    const bool connected = QTest::qWaitFor(connects, 20'000);
    socket.setSocketOption(QAbstractSocket::LowDelayOption, 1);
    return connected && socket.write(kind) == 1 && socket.waitForBytesWritten();
}

/// The median round trip of one byte, in milliseconds.
double latency(quint16 port)
{
    QTcpSocket socket;
    dial(socket, port, "e");
    std::this_thread::sleep_for(2s); // Lets an upload beside it reach its pace.
    QList<double> times;
    for (int ping = 0; ping < 40; ++ping) {
        std::this_thread::sleep_for(50ms);
        QElapsedTimer clock;
        clock.start();
        socket.write("x");
        if (!socket.waitForReadyRead() || socket.readAll() != "x")
            return qQNaN();
        times.append(double(clock.nsecsElapsed()) / 1e6);
    }
    return median(times);
}

/// In Mbit/s.
double throughput(quint16 port, bool upwards)
{
    QTcpSocket socket;
    dial(socket, port, upwards ? "u" : "d");
    QElapsedTimer clock;
    clock.start();
    if (upwards)
        socket.write(QByteArray(kBulkBytes, 'x'));
    for (qint64 left = upwards ? 1 : kBulkBytes; left > 0; left -= socket.readAll().size()) {
        if (!socket.waitForReadyRead(60'000))
            return qQNaN();
    }
    return double(kBulkBytes) * 8 / 1000 / double(clock.elapsed());
}

} // namespace

/// A tunnel beside `ssh -L`. An upload shares the tunnel's connection in both.
/// docs/performance.md has the figures.
class TunnelBench : public QObject
{
    Q_OBJECT

    using Measure = std::function<double(quint16)>;
    QString m_servicePid;

    static double ours(const Measure &measure, bool besideUpload)
    {
        const auto machine = lab::machine();
        (void)machine->host().run({"true"}, {});
        const auto forward = machine->host().forward({{}, kServicePort});
        const std::jthread uploader([&](const std::stop_token &stop) {
            if (!besideUpload)
                return;
            const auto sink =
                machine->host().start(Command::script("cat >/dev/null"), StreamMode::Piped, {stop});
            while (sink && (*sink)->flush(stop))
                (*sink)->send(QByteArray(64 * kKiB, '\0'));
        });
        return measure((*forward)->localPort());
    }

    static double peers(const Measure &measure, bool besideUpload)
    {
        QProcess ssh;
        ssh.setStandardInputFile(besideUpload ? u"/dev/zero"_s : QProcess::nullDevice());
        ssh.start(u"ssh"_s, {u"-F"_s, lab::value("sshConfig"),
                             u"-L%1:127.0.0.1:%2"_s.arg(kPeerPort).arg(kServicePort),
                             u"lab-server"_s, besideUpload ? u"cat >/dev/null"_s : u"-N"_s});
        const double figure = measure(kPeerPort);
        ssh.kill();
        ssh.waitForFinished();
        return figure;
    }

    static double compare(const char *work, const Measure &measure, bool besideUpload = false)
    {
        QList<double> own;
        QList<double> peer;
        for (int round = 0; round < kRounds; ++round) {
            own.append(ours(measure, besideUpload));
            peer.append(peers(measure, besideUpload));
        }
        const double ratio = median(own) / median(peer);
        qInfo("%-34s Traindock %6.1f, ssh -L %6.1f, ratio %.2f", work, median(own), median(peer),
              ratio);
        return ratio;
    }

private slots:
    void initTestCase()
    {
        REQUIRE_LAB();
        const Command serve{"python3", "-c", kService.arg(kServicePort).arg(kBulkBytes)};
        m_servicePid =
            lab::onServer(u"setsid "_s + serve.toShell() + u" >/dev/null 2>&1 & echo $!"_s);
    }

    void cleanupTestCase()
    {
        if (m_servicePid.isEmpty())
            return;
        lab::link({u"unshape"_s});
        lab::onServer(u"kill "_s + m_servicePid);
    }

    void latencyAt20MbitAnd40Ms()
    {
        lab::link({u"shape"_s, u"20"_s, u"40"_s});
        const double idle = compare("Latency when idle, ms", latency);
        const double busy = compare("Latency beside an upload, ms", latency, true);
        QCOMPARE_LE(idle, 1.1);
        QCOMPARE_LE(busy, 0.5);
    }

    void throughputAt100MbitAnd40Ms()
    {
        lab::link({u"shape"_s, u"100"_s, u"40"_s});
        const double down = compare("Throughput down, Mbit/s",
                                    [](quint16 port) { return throughput(port, false); });
        const double up =
            compare("Throughput up, Mbit/s", [](quint16 port) { return throughput(port, true); });
        QCOMPARE_GE(down, 0.9);
        QCOMPARE_GE(up, 0.9);
    }
};

TD_TEST_CLASS(TunnelBench);
#include "TunnelBench.moc"

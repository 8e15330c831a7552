#include "core/run/RunList.h"
#include "tests/support/Lab.h"
#include "tests/support/Samples.h"

#include <QRegularExpression>

using namespace td;
using namespace td::test;

/// The launchers, with real PyTorch over gloo and real Open MPI.
class DistributedBench : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;

    lab::CliResult run(const QByteArray &yaml, const QString &options)
    {
        writeFile(m_folder.filePath(u"traindock.yaml"_s), "name: ddp\ndashboard: none\n" + yaml);
        return lab::runCli(QStringList{u"run"_s, m_folder.path(), u"lab-server"_s, u"--trust"_s} +
                           options.split(u' '));
    }

    static QString logOf(const char *server, const char *name)
    {
        return lab::runCli({u"logs"_s, QString::fromLatin1(server), QString::fromLatin1(name)}).out;
    }

    static bool awaitLog(const char *server, const char *name, const QString &text)
    {
        return QTest::qWaitFor([&] { return logOf(server, name).contains(text); }, 120'000);
    }

    static QString outputsOf(const char *server, const char *name)
    {
        return findRun(*lab::machine(server), QString::fromLatin1(name), {})->outputsFolder();
    }

private slots:
    void initTestCase()
    {
        REQUIRE_LAB();
        const QString base = qEnvironmentVariable("TRAINDOCK_TORCH_IMAGE");
        writeFile(m_folder.filePath(u"Dockerfile"_s),
                  "FROM " + (base.isEmpty() ? lab::addedImage("torch-cpu") : base).toUtf8() +
                      kWithoutLibuv + "WORKDIR /work\nCOPY *.py ./\n");
        writeFile(m_folder.filePath(u"train.py"_s),
                  readFile(QFINDTESTDATA("distributed/train.py")));
        writeFile(m_folder.filePath(u"rank.py"_s),
                  "import os, signal, time\n"
                  "rank = os.environ['OMPI_COMM_WORLD_RANK']\n"
                  "def save(*_): time.sleep(4); open('runs/' + rank, 'w'); exit()\n"
                  "signal.signal(signal.SIGTERM, save)\n"
                  "os.write(1, b'ready\\n'); time.sleep(999)\n");
    }

    void cleanup()
    {
        lab::clearRuns();
        lab::clearRuns("lab-second-root");
    }

    void torchrunStartsAProcessForEachGpuEvenWithNoNetwork()
    {
        const auto result = run(
            "launcher: torchrun\ngpus: 2\nnetwork: none\ncommand: python train.py", u"--wait"_s);
        QVERIFY2(result.code == 0, qPrintable(result.out + result.err));
        VERIFY_HAS(result.out, u"trainer 0/2 local=None from=0.0 weight=1.5"_s);
        VERIFY_HAS(result.out, u"trainer 1/2 local=None from=0.0 weight=1.5"_s);
    }

    void twoOnTheHostsNetworkMeetApartAndTheOldLauncherStillWorks()
    {
        const QByteArray yaml = "launcher: torch.distributed.launch\nnetwork: host\ngpus: 1\n"
                                "command: python train.py --hold";
        QSet<QString> ports;
        for (const char *name : {"ddp-1", "ddp-2"})
            QCOMPARE(run(yaml, u"--name="_s + QLatin1StringView(name)).code, 0);
        for (const char *name : {"ddp-1", "ddp-2"}) {
            QVERIFY2(awaitLog("lab-server", name, u"0/1 local=0"_s),
                     qPrintable(logOf("lab-server", name)));
            ports.insert(
                QRegularExpression(u"port=\\d+"_s).match(logOf("lab-server", name)).captured());
        }
        QCOMPARE(ports.size(), 2);
    }

    void twoServersTrainStopAndResumeAsOne()
    {
        const auto started =
            run("launcher: torchrun\ngpus: 1\ncommand: cd /work && python train.py --hold",
                u"--with lab-second"_s);
        QVERIFY2(started.code == 0, qPrintable(started.err));
        QVERIFY2(awaitLog("lab-server", "ddp-1", u"0/2 local=None from=0.0 weight=1.5"_s),
                 qPrintable(logOf("lab-server", "ddp-1") + logOf("lab-second", "ddp-1")));
        QVERIFY(awaitLog("lab-second", "ddp-1", u"1/2 local=None from=0.0 weight=1.5"_s));

        QCOMPARE(lab::runCli({u"stop"_s, u"lab-second"_s, u"ddp-1"_s}).code, 0);
        for (const char *server : {"lab-server", "lab-second"})
            QCOMPARE(findRun(*lab::machine(server), u"ddp-1"_s, {})->state(), RunState::Stopped);
        QCOMPARE(lab::onServer(u"ls "_s + outputsOf("lab-server", "ddp-1")), u"last0.pt");
        QCOMPARE(lab::onSecond(u"ls "_s + outputsOf("lab-second", "ddp-1")), u"last1.pt");

        const auto resumed = run("launcher: torchrun\ngpus: 1\ncommand: python train.py",
                                 u"--with lab-second --resume last0.pt --from ddp-1 --wait"_s);
        QVERIFY2(resumed.code == 0, qPrintable(resumed.out + resumed.err));
        VERIFY_HAS(logOf("lab-second", "ddp-2"), u"1/2 local=None from=1.5"_s);
    }

    void serversThatCannotTrainTogetherAreToldBeforeTheBuild()
    {
        const QByteArray yaml = "launcher: torchrun\ncommand: python train.py";
        VERIFY_HAS(run(yaml, u"--with lab-noforward"_s).err, u"are the same computer"_s);
        const QString block = u"for a in %1 %2; do ip route %3 unreachable $a; done"_s.arg(
            lab::serverAddress(), lab::serverAddress("adminAddress"));
        lab::onSecond(block.arg(u"add"_s));
        const auto result = run(yaml, u"--with lab-second"_s);
        lab::onSecond(block.arg(u"del"_s));
        VERIFY_HAS(result.err, u"lab-second cannot reach lab-server"_s);
        QVERIFY(!result.err.contains(u"docker build"));
    }

    void mpirunsProcessesHaveTimeToSave()
    {
        QCOMPARE(run("launcher: mpirun\ngpus: 3\ncommand: python rank.py", u"--name=ddp-1"_s).code,
                 0);
        QVERIFY2(awaitLog("lab-server", "ddp-1", u"ready\nready\nready"_s),
                 qPrintable(logOf("lab-server", "ddp-1")));
        QCOMPARE(lab::runCli({u"stop"_s, u"lab-server"_s, u"ddp-1"_s}).code, 0);
        QCOMPARE(lab::onServer(u"ls "_s + outputsOf("lab-server", "ddp-1")), u"0\n1\n2");
    }
};

TD_TEST_CLASS(DistributedBench);
#include "DistributedBench.moc"

#include "core/launch/Launch.h"
#include "core/project/Trust.h"
#include "core/usage/Monitor.h"
#include "tests/support/SimulatedGpus.h"

using namespace td;
using namespace td::test;

/// What is said before the upload, and while a run is running.
class PreflightTest : public QObject
{
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;
    std::shared_ptr<Machine> m_server;

    /// Any warning holds the launch, as in the window.
    Result<Run> start(const QByteArray &yaml, const QByteArray &buildSteps = {})
    {
        lab::writeProject(m_folder->path(), "name: job\n" + yaml, buildSteps);
        TD_TRY(project, loadProject(m_folder->path()));
        return launch({.project = project,
                       .trustedDigest = privilegesOf(project).digest,
                       .overruled = OverruledWarnings()},
                      *Machine::local(), *m_server, {});
    }

    static QString sent() { return lab::onServer(u"docker images -aq; docker ps -aq"_s); }

    /// Reads until the advice is `wanted`, or a minute is over.
    usage::Update adviceOn(const Run &run, const QString &wanted, QString &causes)
    {
        std::stop_source stop;
        usage::Update last;
        const QDeadlineTimer deadline(60'000);
        const auto take = [&](const usage::Update &update) {
            last = update;
            causes.clear();
            for (const diagnosis::Finding &finding : update.advice)
                causes += diagnosis::kCauseNames.name(finding.cause) + u' ';
            if ((causes == wanted && update.reading.time > 5 && update.reading.cores) ||
                deadline.hasExpired())
                stop.request_stop();
        };
        (void)usage::followResources(
            *m_server, run, take, {stop.get_token()},
            {Milliseconds(300), Milliseconds(500), Milliseconds(500), {0, 1, 3}});
        return last;
    }

private slots:
    void initTestCase() { REQUIRE_LAB(); }

    void init()
    {
        lab::clear();
        m_folder.emplace();
        m_server = lab::machine();
    }

    void cudaThatTheDriverLacks()
    {
        const QByteArray steps = "ENV CUDA_VERSION=12.8.1 NVIDIA_REQUIRE_CUDA=cuda>=12.8";
        const auto refused = start("command: true\ngpus: 1", steps);
        VERIFY_FAILS(refused, "needs CUDA 12.8, and the driver on lab-server offers 12.4");
        QCOMPARE(refused.error().code, ErrorCode::InvalidInput);
        QCOMPARE(sent(), QString());
        VERIFY_OK(start("command: true", steps));
    }

    void cudaInAWheel()
    {
        const QString folder = m_folder->filePath(u"image"_s);
        writeFile(folder + u"/Dockerfile"_s,
                  "FROM " + lab::image("python").toUtf8() +
                      "\nRUN cd /usr/local/lib/python3*/dist-packages && mkdir torch && "
                      "echo \"cuda: Optional[str] = '13.0'\" >torch/version.py");
        lab::onDesktop(Command{"docker", "build", "-qt", "wheel", folder}.toShell());
        VERIFY_FAILS(start("command: true\ngpus: 1\nimage: {use: wheel}"), "needs CUDA 13.0");
    }

    void aFrameworkThatWasBuiltForOtherCards()
    {
        const SimulatedGpus cards;
        lab::onServer(u"sed -i 's/Simulated GPU/GeForce RTX 5090/' /etc/simulated-gpus.csv"_s);
        const QString folder = m_folder->filePath(u"image"_s);
        writeFile(folder + u"/Dockerfile"_s,
                  "FROM " + lab::image("python").toUtf8() +
                      "\nRUN cd /usr/local/lib/python3*/dist-packages && mkdir -p torch/lib && "
                      "printf '\\0sm_50 sm_86 sm_90\\0' >torch/lib/libtorch_python.so");
        lab::onDesktop(Command{"docker", "build", "-qt", "older", folder}.toShell());
        VERIFY_FAILS(start("command: true\ngpus: 1\nimage: {use: older}"),
                     "capability 12.0, and the image's framework was built for other cards (sm_50");
        QCOMPARE(sent(), QString());
    }

    void datasetsPortsAndTheBuildContext()
    {
        lab::onServer(u"mkdir -p /data/empty"_s);
        const QByteArray plain = "command: true\n";
        VERIFY_FAILS(start(plain + "datasets: {server: /data/gone, at: d}"), "does not exist");
        VERIFY_FAILS(start(plain + "datasets: {server: /data/empty, at: d}"), "is empty");
        VERIFY_FAILS(start(plain + "extra: [-p, '22:80']"), "Port 22 is in use");
        VERIFY_FAILS(start(plain + "network: host\nports: [22]"), "Port 22 is in use");
        VERIFY_FAILS(start(plain + "gpus: [0]"), "GPU 0");

        lab::onDesktop(u"cd %1; mkdir coco; truncate -s 2G coco/a"_s.arg(m_folder->path()));
        VERIFY_FAILS(start(plain), "most of all from “coco”");
        QCOMPARE(sent(), QString());
        writeFile(m_folder->filePath(u".dockerignore"_s), "coco\r\n");
        VERIFY_OK(start(plain));
    }

    void theCommandLineWarnsUnlessStrict()
    {
        lab::onServer(u"mkdir -p /data/empty"_s);
        lab::writeProject(m_folder->path(),
                          "command: true\ndatasets: {server: /data/empty, at: d}");
        const QStringList run{u"run"_s, m_folder->path(), u"lab-server"_s, u"--trust"_s};
        QCOMPARE(lab::runCli(run + QStringList{u"--strict"_s}).code, 1);
        const auto lenient = lab::runCli(run);
        QCOMPARE(lenient.code, 0);
        VERIFY_HAS(lenient.err, u"is empty"_s);
    }

    void aDatasetThatDoesNotFit()
    {
        lab::onServer(u"mkdir -p /data/s; mount -t tmpfs -o size=1m,mode=777 tmpfs /data/s"_s);
        const auto unmount = qScopeGuard([] { lab::onServer(u"umount -l /data/s"_s); });
        m_server = lab::machine("lab-server", u"/data/s/runs"_s);
        VERIFY_FAILS(start("command: true"), "for checkpoints");
        writeFile(m_folder->filePath(u"set/a"_s), QByteArray(2'000'000, 'x'));
        VERIFY_FAILS(start("command: true\ndatasets: {local: set, at: d}"), "datasets need");
    }

    void aHealthyRunGetsReadingsAndNoAdvice()
    {
        // The file fills the memory with cache, which is no shortage.
        const auto run = start("memory: 64m\ncommand: head -c 9000000 /dev/zero >/dev/shm/a; "
                               "dd if=/dev/zero of=runs/a bs=1M count=80 conv=fsync; "
                               "while :; do echo loss 0.5, no nan; sleep 0.2; done");
        VERIFY_OK(run);
        QString causes;
        const usage::Reading reading = adviceOn(*run, {}, causes).reading;
        QCOMPARE(causes, QString());
        QVERIFY(reading.cores && reading.memory && reading.shm && reading.outputs);
        QCOMPARE(reading.memory->size, 64 << 20);
        QVERIFY(reading.shm->used >= 9'000'000 && reading.memory->used >= 9'000'000);
    }

    void aSickRunGetsAdvice()
    {
        const auto run = start("memory: 100m\nshm: 96m\ngpus: [1]\n"
                               "command: echo 1 loss nan; echo 2 loss nan; echo >best.pt; "
                               "dd if=/dev/zero of=/dev/shm/a bs=1M count=91; sleep 999");
        VERIFY_OK(run);
        const QString all = u"nan-loss memory-near-limit shared-memory-near-limit stalled "
                            u"gpu-unused stray-files "_s;
        QString causes;
        adviceOn(*run, all, causes);
        QCOMPARE(causes, all);
    }
};

TD_TEST_CLASS(PreflightTest);
#include "PreflightTest.moc"

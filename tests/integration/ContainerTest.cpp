#include "core/launch/Launch.h"
#include "core/project/Trust.h"
#include "core/run/RunList.h"
#include "tests/support/Lab.h"
#include "tests/support/ScriptedUser.h"

using namespace td;
using namespace td::test;

/// What the container gets from its settings, and from the checkpoints of earlier runs.
class ContainerTest : public QObject
{
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;

    lab::CliResult run(const QStringList &options = {})
    {
        return lab::runCli(QStringList{u"run"_s, m_folder->path(), u"lab-server"_s, u"--trust"_s} +
                           options);
    }

    QString outputOf(const QStringList &options = {})
    {
        const lab::CliResult result = run(QStringList{u"--wait"_s} + options);
        return result.code == 0 ? result.out.trimmed() : result.out + result.err;
    }

    void write(const QByteArray &yaml)
    {
        lab::writeProject(m_folder->path(), "name: job\n" + yaml);
    }

    static QString inspect(const char *format)
    {
        return lab::onServer(
            u"docker inspect -f '%1' $(docker ps -lq)"_s.arg(QLatin1StringView(format)));
    }

private slots:
    void initTestCase() { REQUIRE_LAB(); }

    void init()
    {
        lab::clear();
        m_folder.emplace();
    }

    void theDefaultsSuitTraining()
    {
        write("gpus: [1]\ncommand: ulimit -l; ulimit -s; echo $OMP_NUM_THREADS; "
              "head -c 256000000 /dev/zero >/dev/shm/batch");
        const int threads = std::clamp(lab::onServer(u"nproc"_s).toInt() / 4, 1, 16);
        // A lab inside a sandbox cannot lift the limit, and must launch all the same.
        const QString locked =
            lab::onServer(u"ulimit -l unlimited 2>/dev/null || true; ulimit -l"_s);
        QCOMPARE(outputOf(), u"%1\n65536\n%2"_s.arg(locked).arg(threads));
    }

    void advancedSettingsReachDocker()
    {
        lab::onServer(u"mkdir -p /data/set /data/scratch; chown -R trainer /data; "
                      u"docker volume rm -f kept"_s);
        write("memory: 100m\ncpus: 0.5\nipc: host\nnetwork: none\nworkdir: /else\ngrace: 7s\n"
              "extra: --hostname 'my-box'\n"
              "datasets: {server: /data/set, at: set, writable: true}\n"
              "mounts: [{server: /data/scratch, at: /s}, {volume: kept, at: /v}]\n"
              "command: pwd; hostname; touch set/labels.cache /s/x; echo once >>/v/n; cat /v/n");
        VERIFY_HAS(lab::runCli({u"run"_s, m_folder->path(), u"lab-server"_s}).err,
                   u"change the server's /data/scratch"_s);
        QCOMPARE(outputOf(), u"/else\nmy-box\nonce");
        QCOMPARE(outputOf(), u"/else\nmy-box\nonce\nonce");
        QCOMPARE(inspect("{{with .HostConfig}}{{.Memory}} {{.NanoCpus}} {{.IpcMode}} "
                         "{{.NetworkMode}}{{end}} {{.Config.StopTimeout}}"),
                 u"104857600 500000000 host none 7");
        QCOMPARE(lab::onServer(u"stat -c %U /data/set/labels.cache /data/scratch/x"_s),
                 u"trainer\ntrainer");
    }

    void theCommandShownIsTheOneThatRuns()
    {
        write("gpus: [2, 3]\nports: 8888\ncommand: echo \"it's\"");
        const LaunchRequest request{*loadProject(m_folder->path())};
        const auto server = lab::machine();
        const auto shown = previewLaunch(request, *Machine::local(), {server.get()}, {});
        VERIFY_OK(shown);
        QCOMPARE(lab::onServer(u"docker images -q; docker ps -aq"_s), QString());
        Recorder recorder;
        VERIFY_OK(launch(request, *Machine::local(), *server, {{}, &recorder}));
        VERIFY_HAS(recorder.text, u"$ "_s + shown->first().command.toShell() + u'\n');
        VERIFY_HAS(run({u"--dry-run"_s}).out, u"--publish 127.0.0.1::8888"_s);
    }

    void aSecretThatIsNotSetIsAskedForOnce()
    {
        write("secrets: [LAB_ASKED]\ncommand: echo $LAB_ASKED >runs/seen");
        const Project project = *loadProject(m_folder->path());
        const auto desktop = Machine::local();
        ScriptedUser user;
        user.secret = u"s3cret"_s;
        for (int round = 0; round < 2; ++round) {
            const auto started = launch({project, {}, privilegesOf(project).digest}, *desktop,
                                        *lab::machine(), {{}, &Reporter::silent(), &user});
            VERIFY_OK(started);
            QTRY_COMPARE(lab::onServer(u"cat %1/seen || true"_s.arg(started->outputsFolder())),
                         u"s3cret");
        }
        QCOMPARE(user.prompts.size(), 1);
    }

    void aCheckpointIsResumedAndEvaluated()
    {
        write(
            "command: |\n"
            "  mkdir runs/w; cd runs; echo lr >opt.yaml; head -c 20000000 /dev/zero >w/big.pt\n"
            "  cp w/big.pt \"w/it's 1.pt\"; ln -s \"it's 1.pt\" w/last.pt; ln -s /etc/passwd out\n"
            "resume: cat runs/opt.yaml; ls runs/w; wc -c <{checkpoint}; echo new >{checkpoint}\n"
            "evaluate: wc -c <\"{checkpoint}\"; echo 2>/dev/null >>{checkpoint} || ls runs");
        QCOMPARE(outputOf(), QString());
        const auto from = [](const char *option, const char *path) {
            return QStringList{QString::fromLatin1(option), QString::fromLatin1(path), u"--from"_s,
                               u"job-1"_s};
        };
        QCOMPARE(outputOf(from("--resume", "w/last.pt")), u"lr\nit's 1.pt\nlast.pt\n20000000");
        QCOMPARE(outputOf(from("--evaluate", "w/it's 1.pt")), u"20000000");
        QCOMPARE(findRun(*lab::machine(), u"job-eval-1"_s, {})
                     ->record.checkpoint.value_or(Checkpoint())
                     .path,
                 u"w/it's 1.pt");
        for (const char *path : {"out", "../run.json", "none.pt"})
            VERIFY_HAS(outputOf(from("--evaluate", path)), u"among the outputs of job-1"_s);
        QCOMPARE(run({u"--resume"_s, u"w/last.pt"_s}).code, 2);
    }

    void aPortIsForwardedAndStaysOnTheLoopback()
    {
        write("ports: [8123]\ncommand: echo served >index.html; httpd -f -p 8123");
        QCOMPARE(run().code, 0);
        QVERIFY(lab::onServer(u"docker port $(docker ps -lq) 8123"_s).startsWith(u"127.0.0.1:"));
        QProcess watch;
        lab::startCli(watch, {u"watch"_s, u"lab-server"_s, u"job-1"_s});
        QTRY_VERIFY_WITH_TIMEOUT(watch.canReadLine(), 30'000);
        const QString url = QString::fromUtf8(watch.readLine()).trimmed();
        QCOMPARE(url, u"http://127.0.0.1:8123/");
        QTRY_COMPARE(lab::pageAt(8123), u"served");
        watch.terminate();
        QCOMPARE(lab::finishCli(watch).code, 0);
    }
};

TD_TEST_CLASS(ContainerTest);
#include "ContainerTest.moc"

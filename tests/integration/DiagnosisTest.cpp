#include "core/diagnosis/Explain.h"
#include "core/diagnosis/Rescue.h"
#include "core/launch/Launch.h"
#include "core/project/Trust.h"
#include "core/run/RunActions.h"
#include "core/run/RunList.h"
#include "tests/support/Lab.h"
#include "tests/support/ScriptedUser.h"

using namespace td;
using namespace td::test;
using namespace td::diagnosis;

/// Each fault is provoked in a real container.
class DiagnosisTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;
    std::shared_ptr<Machine> m_server;
    ScriptedUser m_user;
    Run m_run;
    QString m_report;

    Context context() { return {{}, &Reporter::silent(), &m_user}; }

    QString container() const { return m_run.containerName(ContainerRole::Training); }

    void start(const QByteArray &script, const QByteArray &yaml = {},
               const QString &image = u"diagnosis"_s)
    {
        lab::writeProject(m_folder.path(), "name: job\nimage: {use: " + image.toUtf8() + "}\n" +
                                               "command: " + jsonText(script.toStdString()) + yaml);
        const auto project = loadProject(m_folder.path());
        VERIFY_OK(project);
        const auto run = launch({*project, {}, privilegesOf(*project).digest}, *Machine::local(),
                                *m_server, context());
        VERIFY_OK(run);
        m_run = *run;
    }

    void awaitReady()
    {
        lab::onServer(
            u"until docker logs %1 | grep -q ready; do sleep 0.05; done"_s.arg(container()));
    }

    void awaitEnd()
    {
        lab::onServer(u"docker wait "_s + container());
        m_run = findRun(*m_server, m_run.record.id, context()).value_or(Run());
    }

    Finding verdict()
    {
        awaitEnd();
        const auto explanation = explainRun(*m_server, m_run, context());
        m_report = explanation ? explanation->report : QString();
        return explanation ? explanation->finding
                           : Finding{Cause::Unknown, false, explanation.error().toText()};
    }

    /// Also checks the cause, and that it is certain.
    Finding expect(Cause cause)
    {
        const Finding finding = verdict();
        [&] {
            QVERIFY2(finding.cause == cause && finding.certain,
                     qPrintable(finding.toText() + m_report));
        }();
        return finding;
    }

    static Spec fixed(const Finding &finding) { return finding.fix.value_or(Fix()).spec; }

private slots:
    void initTestCase()
    {
        REQUIRE_LAB();
        lab::writeProject(m_folder.path(), {});
        lab::onDesktop(Command{"docker", "build", "-qt", "diagnosis", m_folder.path()}.toShell());
    }

    void init() { m_server = lab::machine(); }

    void cleanupTestCase()
    {
        if (lab::problem().isEmpty())
            lab::clear();
    }

    void aHealthyRunHasNoFinding()
    {
        start(
            "echo 'RuntimeError: CUDA out of memory. Tried to allocate'; git status; echo Killed\n"
            "dd if=/dev/zero of=/dev/shm/a bs=1M count=256; mkdir ~/.cache; echo >~/.cache/a.pt\n"
            "head -c 11000000 /dev/zero >/tmp/litter; echo >notes; echo >runs/last.pt");
        expect(Cause::None);
        const auto strays = findStrays(*m_server, m_run, {});
        VERIFY_OK(strays);
        QVERIFY(strays->items.isEmpty() && strays->unmeasured == 0);
    }

    void littleSharedMemoryIsNoFullDisk()
    {
        start("dd if=/dev/zero of=/dev/shm/a bs=1M count=256", "shm: 64m");
        QCOMPARE(fixed(expect(Cause::SharedMemory)).shm, qint64(8) << 30);
        const auto cli =
            lab::runCli({u"explain"_s, u"lab-server"_s, m_run.record.name, u"--json"_s});
        QCOMPARE(textOf(member(parseJson(cli.out.toUtf8()), "cause")), u"shared-memory"_s);
    }

    void aFullDisk()
    {
        lab::onServer(u"mkdir -p /data/s; mount -t tmpfs -o size=1m,mode=777 tmpfs /data/s"_s);
        const auto unmount = qScopeGuard([] { lab::onServer(u"umount -l /data/s"_s); });
        m_server = lab::machine("lab-server", u"/data/s/runs"_s);
        start("head -c 900000 /dev/zero >a.pt; cat /dev/zero >runs/a", "shm: 64m");
        VERIFY_HAS(expect(Cause::DiskFull).toText(), u"has 0 bytes free"_s);
        VERIFY_FAILS(rescueStrays(*m_server, m_run, {}), "No space left");
        QCOMPARE(lab::onServer(u"cd %1; find . -name '*rescue*'"_s.arg(m_run.folder)), QString());
    }

    void exit137HasThreeVerdicts()
    {
        const QByteArray stubborn = "trap '' TERM; echo ready; sleep 999";
        start("tail /dev/zero", "memory: 32m");
        const Finding limit = expect(Cause::MemoryLimit);
        QCOMPARE(m_run.exitCode(), 137);
        QCOMPARE(fixed(limit).memory, qint64(1) << 30);

        start(stubborn, "grace: 1");
        awaitReady();
        VERIFY_OK(stopRun(*m_server, m_run, {}));
        const Finding stop = expect(Cause::Stopped);
        QCOMPARE(m_run.exitCode(), 137);
        VERIFY_HAS(stop.summary, u"grace period ran out"_s);

        start(stubborn);
        lab::onServer(u"docker kill "_s + container());
        const Finding kill = expect(Cause::Killed);
        QCOMPARE(m_run.exitCode(), 137);
        VERIFY_HAS(kill.summary, u"docker kill"_s);
        QVERIFY(!(limit.toText() + stop.toText() + kill.toText()).contains(u"GPU"));
    }

    void aKilledChildIsNoticedThoughTheRunFinished()
    {
        start("tail /dev/zero; true", "memory: 32m");
        QVERIFY(expect(Cause::MemoryLimit).severity == Severity::Warning);
        QCOMPARE(m_run.exitCode(), 0);
    }

    /// A small control group around the container stands for the server's RAM.
    void theServersOwnMemoryRunsOut()
    {
        const QString group = lab::onServer(
            u"group=$(sed -n 's/.*cgroup-parent.: .\\(.*\\).$/\\1/p' "
            u"/etc/docker/daemon.json)/small\n"
            u"cd /sys/fs/cgroup; if [ -d memory ]; then mkdir -p memory$group\n"
            u"echo 32M >memory$group/memory.limit_in_bytes\n"
            u"else mkdir -p .$group; echo 32M >.$group/memory.max; fi; echo $group"_s);
        start("head -c 500000000 /dev/zero | tail",
              "extra: [--cgroup-parent, " + group.toUtf8() + "]");
        QVERIFY(!expect(Cause::HostMemory).fix);
    }

    void faultsOfTheCommand_data()
    {
        QTest::addColumn<QByteArray>("script");
        QTest::addColumn<QByteArray>("yaml");
        QTest::addColumn<QString>("words");
        const auto row = [](const char *cause, const char *script, const char *yaml,
                            const QString &words) {
            QTest::newRow(cause) << QByteArray(script) << QByteArray(yaml) << words;
        };
        row("command-not-found", "trainn --fast", "", u"“trainn”"_s);
        row("missing-file", "cat data/train.txt", "", u"no data/train.txt in"_s);
        row("not-permitted", "touch d/labels.cache", "datasets: {server: /tmp, at: d}",
            u"with d writable"_s);
        row("port-in-use", "nc -l -p 22", "network: host\nuser: root", u"network: private"_s);
    }

    void faultsOfTheCommand()
    {
        QFETCH(QByteArray, script);
        QFETCH(QByteArray, yaml);
        QFETCH(QString, words);
        start(script, yaml);
        const Cause cause = *kCauseNames.find(QString::fromLatin1(QTest::currentDataTag()));
        VERIFY_HAS(expect(cause).toText(), words);
    }

    void faultsOfPython()
    {
        const QString python = lab::image("python");
        const QString url = u"http://%1/assets/Sans.ttf"_s.arg(lab::value("unusedAddress"));
        start("python -c \"import urllib.request as r; u = '" + url.toUtf8() +
                  "'; print('Downloading', u, 'to /tmp/Sans.ttf...'); r.urlopen(u, timeout=0.5)\"",
              {}, python);
        const Finding download = expect(Cause::OfflineDownload);
        VERIFY_HAS(download.summary, url);
        VERIFY_HAS(download.remedy, u"at: /tmp/Sans.ttf}"_s);

        start("python -c 'import timm'", {}, python);
        VERIFY_HAS(expect(Cause::MissingModule).summary, u"timm"_s);

        start("python -c 'import argparse; p = argparse.ArgumentParser()\n"
              "p.add_argument(\"--local_rank\"); p.parse_args()' --local-rank=0",
              {}, python);
        expect(Cause::LocalRank);
    }

    void faultsThatTakeALookAtTheServer()
    {
        start("printf 'true\\r\\n\\r\\n' >/tmp/go.sh; sh /tmp/go.sh");
        expect(Cause::LineEnds);

        // These are the words of safetensors for any file that it cannot open.
        const QByteArray complaint =
            "echo 'FileNotFoundError: No such file or directory: /tmp/a.safetensors'; exit 1";
        start("echo 1 >/tmp/a.safetensors; chmod 0 /tmp/a.safetensors; " + complaint);
        expect(Cause::NotPermitted);
        start(complaint);
        expect(Cause::MissingFile);

        lab::onServer(
            u"cd /home/trainer; install -d -o trainer .docker; echo '{\"proxies\": {\"default\": "
            "{\"httpProxy\": \"http://127.0.0.1:9\"}}}' >.docker/config.json"_s);
        const auto tidy = qScopeGuard([] { lab::onServer(u"rm -r /home/trainer/.docker"_s); });
        start("python -c \"import urllib.request as r; r.urlopen('http://models.invalid/a')\"", {},
              lab::image("python"));
        const Finding proxy = expect(Cause::Proxy);
        VERIFY_HAS(proxy.summary, u"http://127.0.0.1:9"_s);
        VERIFY_HAS(proxy.toText(), u"comes from /home/trainer/.docker/config.json"_s);
    }

    /// The container prints what nvidia-smi would; the server's is the lab's stand-in.
    void nvmlFailsInTheContainerOnly()
    {
        start("echo 'Failed to initialize NVML: Unknown Error'; exit 255", "gpus: [1]");
        const Finding finding = expect(Cause::GpuAccessLost);
        VERIFY_HAS(finding.remedy, u"Recreate the container"_s);
        QVERIFY(finding.fix && !finding.toText().contains(u"install"));

        lab::onServer(u"mount --bind /bin/false /usr/bin/nvidia-smi"_s);
        const auto mend = qScopeGuard([] { lab::onServer(u"umount /usr/bin/nvidia-smi"_s); });
        expect(Cause::GpuDriver);
    }

    void aLongLogStaysOnTheServerAndSecretsStayOut()
    {
        qputenv("LAB_WORD", "open-sesame");
        start(
            "echo RuntimeError: CUDA error: out of memory $LAB_WORD $DB_PASSWORD\n"
            "head -c 15000000 /dev/urandom | base64 -w 10000; echo $LAB_WORD $DB_PASSWORD; exit 1",
            "secrets: [LAB_WORD]\nenv: {DB_PASSWORD: hunter22, SEED: 7}");
        awaitEnd();
        const qint64 before = lab::linkBytes();
        const Finding finding = verdict();
        QVERIFY(lab::linkBytes() - before < 2'000'000);
        QVERIFY2(finding.cause == Cause::GpuMemory && !finding.certain, qPrintable(m_report));
        VERIFY_HAS(m_report, u"SEED=7"_s);
        VERIFY_HAS(m_report, u"\n    *** ***\n"_s);
        QVERIFY(!m_report.contains(u"sesame") && !m_report.contains(u"hunter"));
    }

    void filesOutsideTheOutputsAreRescued()
    {
        m_server = lab::machine("lab-sudo-docker-password");
        m_user.secret = lab::value("password");
        lab::onServer(u"mkdir -pm 777 /data/elsewhere"_s);
        start(
            "umask 077; mkdir -p out/w /opt/x; echo best >out/w/best.pt; echo 1 >out/r.csv\n"
            "chmod 4500 out/w/best.pt out/w; echo odd >\"/opt/x/-重 '\\$(a)\n.pth\"; echo "
            ">'a\nb.pt'\n"
            "ln -s /data/elsewhere out/link; ln -s /data/elsewhere runs/rescued; mkfifo out/fifo\n"
            "ln -s /etc/passwd last.pt; head -c 11000000 /dev/zero >big.dat; echo >small.txt",
            "user: root");
        awaitEnd();
        const auto found = findStrays(*m_server, m_run, context());
        VERIFY_OK(found);
        QStringList listed;
        for (const Stray &stray : found->items)
            listed.append(u"%1 %2"_s.arg(stray.path, QString::number(stray.size)));
        QCOMPARE(listed, (QStringList{u"/opt 4"_s, u"/work/out 7"_s, u"/work/a\nb.pt 1"_s,
                                      u"/work/big.dat 11000000"_s}));
        QVERIFY(found->needRescue());

        for (int round = 0; round < 2; ++round) {
            const auto rescued = rescueStrays(*m_server, m_run, context());
            VERIFY_OK(rescued);
            QCOMPARE(rescued->rescuedTo, u"rescued-2"_s);
        }
        const auto there = [this](const QString &script) {
            return lab::onServer(u"cd %1/rescued-2\n"_s.arg(m_run.outputsFolder()) + script);
        };
        QCOMPARE(there(u"cat work/out/w/best.pt work/out/r.csv opt/x/*"_s), u"best\n1\nodd"_s);
        QCOMPARE(
            there(u"find . ! -user sudo-docker-password -o ! -perm -600 -o -perm /4000 -o "
                  u"! -type d ! -type f; ls -A /data/elsewhere; ls -A ../.. | grep '^[.]' || :"_s),
            QString());
        VERIFY_OK(deleteRun(*m_server, m_run, context()));
    }

    void theRescueCommand()
    {
        start("echo weights >model.pt; echo ready; sleep 999");
        awaitReady();
        const QStringList rescue{u"rescue"_s, u"lab-server"_s, m_run.record.name};
        VERIFY_HAS(lab::runCli(rescue).err, u"may still be writing"_s);
        VERIFY_OK(stopRun(*m_server, m_run, {}));
        QVERIFY(expect(Cause::Stopped).severity == Severity::Quiet);
        VERIFY_HAS(lab::runCli(QStringList{u"explain"_s} + rescue.mid(1)).err,
                   u"traindock-cli rescue"_s);
        VERIFY_HAS(lab::runCli(rescue).out, u"/work/model.pt (8 bytes)\nCopied into"_s);
        QCOMPARE(lab::onServer(u"cat %1/rescued/work/model.pt"_s.arg(m_run.outputsFolder())),
                 u"weights"_s);
    }

    void dockerIsRestarted()
    {
        start("echo ready; sleep 999");
        awaitReady();
        lab::onServer(
            u"pid=$(cat /var/run/docker.pid); xargs -0 </proc/$pid/cmdline >/run/dockerd.line\n"
            u"sleep 1; kill $pid; while [ -e /var/run/docker.pid ]; do sleep 0.1; done\n"
            u"setsid -f sh /run/dockerd.line >>/var/log/dockerd.log 2>&1\n"
            u"until docker version >/dev/null 2>&1; do sleep 0.1; done"_s);
        const Finding finding = verdict();
        QVERIFY2(finding.cause == Cause::DaemonRestart, qPrintable(finding.toText()));
    }
};

TD_TEST_CLASS(DiagnosisTest);
#include "DiagnosisTest.moc"

#include "core/run/RunList.h"
#include "tests/support/Lab.h"

#include <QDir>
#include <QRegularExpression>

using namespace td;
using namespace td::test;

/// Runs whose code and data travel as snapshots, through the command line.
class CodeTest : public QObject
{
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;
    QString m_server;
    QString m_told; ///< What the last run() has printed beside the log.

    [[nodiscard]] QString at(const char *name) const
    {
        return m_folder->filePath(QString::fromUtf8(name));
    }
    QString here(const char *script) const
    {
        return lab::onDesktop(u"cd %1\n"_s.arg(m_folder->path()) + QString::fromUtf8(script));
    }

    /// SERVER and HERE in the line stand for the server and the test's folder.
    [[nodiscard]] lab::CliResult cli(const char *line) const
    {
        return lab::runCli(QString::fromUtf8(line)
                               .split(u' ')
                               .replaceInStrings(u"SERVER"_s, m_server)
                               .replaceInStrings(u"HERE"_s, m_folder->path()));
    }

    void write(const QByteArray &yaml, const QByteArray &script, const QByteArray &buildSteps = {})
    {
        lab::writeProject(at("job"), "name: job\ncode: .\ncommand: sh train.sh\n" + yaml,
                          buildSteps);
        writeFile(at("job/train.sh"), script + '\n');
    }

    /// The log of a run that has finished, and otherwise all that was printed.
    QString run(const QByteArray &options = {})
    {
        const lab::CliResult result =
            cli(QByteArray("run HERE/job SERVER --trust --wait " + options).trimmed());
        m_told = result.err;
        return result.code == 0 ? result.out.trimmed() : result.out + result.err;
    }

    [[nodiscard]] QString logOnceEnded(const char *name) const
    {
        return cli("logs -f SERVER "_ba + name).out.trimmed();
    }

    /// A comma in the path of the folder for runs rules out an overlay.
    static void addRoutes()
    {
        QTest::addColumn<QString>("runRoot");
        QTest::newRow("overlay") << u"/home/trainer/.traindock/runs"_s;
        QTest::newRow("copy") << u"/home/trainer/.traindock/a,b 运行"_s;
    }

    void useRoute()
    {
        QFETCH(QString, runRoot);
        m_server = u"gpu"_s;
        VERIFY_OK(SettingsStore().update(
            [&](Settings &settings) {
                settings.servers = {{m_server, {u"lab-server"_s}, runRoot}};
                return Result<>();
            },
            Reporter::silent()));
    }

private slots:
    void initTestCase() { REQUIRE_LAB(); }

    void init()
    {
        m_folder.emplace();
        m_server = u"lab-server"_s;
        lab::clearRuns();
        lab::onServer(u"rm -rf /data; mkdir /data"_s);
    }

    void cleanup() { qputenv("DOCKER_HOST", lab::value("dockerHost").toUtf8()); }

    void aRunWorksInItsOwnCopy_data() { addRoutes(); }

    void aRunWorksInItsOwnCopy()
    {
        useRoute();
        write("evaluate: cat {checkpoint} version\nresume: cat {checkpoint} notes/log.txt "
              "version\nmounts: {server: /data, at: deep/gate}",
              "until [ -e deep/gate/open ]; do sleep 0.1; done; cat version gone.txt weights.pt\n"
              "mkdir notes __pycache__; echo 1 >notes/log.txt; echo x >__pycache__/a.pyc; echo "
              "model >model.xyz\n"
              "echo tuned >weights.pt; rm gone.txt");
        here("cd job; echo one >version; echo base >weights.pt; echo kept >gone.txt; echo S=1 "
             ">.env\n"
             "git init -q; git add .; git -c user.name=a -c user.email=a@b commit -qm a; echo "
             "first >version; echo S=2 >.env");
        QCOMPARE(cli("run HERE/job SERVER --trust").code, 0);
        here("cp -a job first; rm -r first/.git first/.env; echo second >job/version");
        lab::onServer(u"touch /data/open"_s);
        QCOMPARE(logOnceEnded("job-1"), u"first\nkept\nbase");
        QCOMPARE(run(), u"second\nkept\nbase");
        VERIFY_HAS(m_told, u"is up to date"_s);
        VERIFY_HAS(m_told, u"Code: 1 changed"_s);
        const QString folder =
            textOf(parseJson(cli("runs SERVER --json").out.toUtf8())[1]["folder"]);
        const QString kept =
            lab::onServer(u"cd '%1'; cat run.json uncommitted.patch"_s.arg(folder));
        QCOMPARE(kept.contains(u"\"isOverlay\": true"), QTest::currentDataTag() == "overlay"_ba);
        QVERIFY2(kept.contains(u"-one\n+first") && !kept.contains(u"S="), qPrintable(kept));

        QCOMPARE(cli("fetch SERVER job-1 HERE/results").code, 0);
        QCOMPARE(here("cd results; find . -mindepth 1 | sort | xargs"),
                 u"./model.xyz ./notes ./notes/log.txt ./weights.pt");
        QCOMPARE(cli("keep SERVER job-1 HERE/kept").code, 0);
        QCOMPARE(here("grep -r . kept | sort"), u"kept/model.xyz:model\nkept/weights.pt:tuned");
        QCOMPARE(cli("code SERVER job-1 HERE/code").code, 0);
        QCOMPARE(here("diff -r first code"), u"");

        QCOMPARE(run("--evaluate model.xyz --from job-1 --code-of job-1"), u"model\nfirst");
        QCOMPARE(run("--resume model.xyz --from job-1"), u"model\n1\nsecond");
        VERIFY_HAS(m_told, u"takes the code as it is now"_s);
        QVERIFY(!cli("delete SERVER job-1").err.contains(u"model.xyz"));
        here("rm -r results kept");
        VERIFY_HAS(cli("delete SERVER job-1").err, u"model.xyz"_s);
        QCOMPARE(cli("delete SERVER job-1 --yes").code, 0);
        QCOMPARE(
            lab::onServer(
                u"test ! -e '%1'; docker volume ls -q | xargs -r docker volume inspect | grep -F '%1/' || true"_s
                    .arg(folder)),
            u"");
    }

    void theWorkingFolderEqualsTheDesktops_data() { addRoutes(); }

    void theWorkingFolderEqualsTheDesktops()
    {
        useRoute();
        const QByteArray list = "find . -mindepth 1 -exec stat -c '%n %F %a' {} + | sort; find . "
                                "-type f -exec md5sum {} + | sort; readlink link";
        write("user: root", list + "; mkdir made; echo >made/file");
        for (const char *change :
             {"mkdir -p a/b 'c d'; echo 1 >a/b/x; echo 1 >y; chmod 500 y; ln -s a/b link",
              "mv a 'c d'; rm link y; ln -s 'c d' link; mkdir y; echo 2 >a; chmod 700 'c d'"}) {
            here("cd job; "_ba + change);
            QCOMPARE(run(), here("cd job; export LC_ALL=C; " + list));
        }
        QCOMPARE(lab::onServer(u"find /home/trainer/.traindock/*/*/project ! -user trainer"_s),
                 u"");
    }

    void theImageIsRebuiltOnlyForItsInputs_data() { addRoutes(); }

    void theImageIsRebuiltOnlyForItsInputs()
    {
        useRoute();
        write("image: {watch: csrc/**}",
              "test -e .venv/pyvenv.cfg && ls pkg; cat pkg/built.so; echo >>pkg/built.so",
              "COPY . .\nRUN cp csrc/a.c pkg/built.so");
        here("cd job; mkdir csrc pkg .venv; touch .venv/pyvenv.cfg; echo one >csrc/a.c; touch "
             "pkg/old.py");
        QCOMPARE(run(), u"built.so\nold.py\none");
        here("mv job/pkg/old.py job/pkg/new.py");
        QCOMPARE(run(), u"built.so\nnew.py\none");
        VERIFY_HAS(m_told, u"is up to date"_s);
        here("echo two >job/csrc/a.c");
        QCOMPARE(run(), u"built.so\nnew.py\ntwo");
        VERIFY_HAS(m_told, u"as csrc/a.c has changed"_s);
        if (QTest::currentDataTag() == "copy"_ba)
            return;
        QCOMPARE(run("--code-of job-1"), u"built.so\nold.py\none");
        run("--rebuild");
        VERIFY_HAS(m_told, u"as you asked for it"_s);

        const lab::CliResult baked = cli("bake SERVER job-2 HERE/baked.tar");
        QVERIFY2(baked.code == 0, qPrintable(baked.err));
        QCOMPARE(
            here("docker load -qi baked.tar >/dev/null; docker run --rm " + baked.out.toUtf8()),
            u"built.so\nnew.py\none");
    }

    void whatIsWrittenBesideTheOutputsCanBeRescued()
    {
        write("outputs: runs", "echo 1 >runs/log.txt; mkdir saved; echo model >saved/best.pt");
        QCOMPARE(run(), u"");
        lab::onServer(u"docker ps -aq | xargs docker rm -v"_s);
        VERIFY_HAS(cli("delete SERVER job-1").err, u"/work/saved"_s);
        QCOMPARE(cli("rescue SERVER job-1").code, 0);
        QCOMPARE(cli("fetch SERVER job-1 HERE/results").code, 0);
        QCOMPARE(here("cd results; grep -r . | sort"),
                 u"log.txt:1\nrescued/work/saved/best.pt:model");
    }

    void aDatasetIsAnExactMirrorAndARunKeepsItsVersion()
    {
        write("datasets: [{local: ../set, at: data}, {server: /data, at: gate}]",
              "until [ -e gate/open ]; do sleep 0.1; done; cd data; grep -r . * | sort");
        here("mkdir -p set/train set/val; echo cat >set/train/1; echo dog >set/train/2; echo a "
             ">set/labels; touch -d @1000000000 set/labels");
        QCOMPARE(cli("run HERE/job SERVER --trust").code, 0);
        here("mv set/train/2 set/val; echo b >set/labels; touch -d @1000000001.5 set/labels");
        VERIFY_HAS(cli("run HERE/job SERVER").err,
                   u"set: 1 added, 1 changed, 1 removed; sent 2 bytes"_s);
        lab::onServer(u"touch /data/open"_s);
        QCOMPARE(logOnceEnded("job-1"), u"labels:a\ntrain/1:cat\ntrain/2:dog");
        QCOMPARE(logOnceEnded("job-2"), u"labels:b\ntrain/1:cat\nval/2:dog");
        const QList<Run> runs = *listRuns(*lab::machine(), {});
        QVERIFY(runs[0].record.datasetVersions[0] != runs[1].record.datasetVersions[0]);

        VERIFY_HAS(run("--code-of job-1 --strict"), u"no longer as it was for job-1"_s);
        QTRY_COMPARE(
            lab::onServer(
                u"cd /home/trainer/.traindock/runs/.snapshots*; cat trees/*/labels; grep -rx a objects || true"_s),
            u"b");
        here("ln -s /mnt/more set/more");
        VERIFY_HAS(run("--strict"), u"more → /mnt/more leads out"_s);
    }

    void aWritableDatasetKeepsWhatARunWrote()
    {
        write("datasets: {local: ../set, at: data, writable: true}", "ls data; echo >>data/cache");
        here("mkdir set; touch set/old");
        QCOMPARE(run(), u"old");
        here("mv set/old set/new");
        QCOMPARE(run(), u"cache\nnew");
    }

    void aKilledLaunchLeavesNoHalfSnapshot()
    {
        write({}, "md5sum weights");
        here("head -c 1MB /dev/urandom >job/weights");
        QCOMPARE(run(), here("cd job; md5sum weights"));
        here("head -c 30MB /dev/urandom >job/weights");
        lab::link({u"shape"_s, u"50"_s, u"0"_s});
        QProcess launch;
        const qint64 before = lab::linkBytes();
        lab::startCli(launch, {u"run"_s, at("job"), m_server});
        QTRY_VERIFY(lab::linkBytes() - before > 15'000'000);
        lab::killAfterCut(launch);
        lab::link({u"unshape"_s});
        lab::onServer(u"pkill -u trainer -x sshd || true"_s);
        QCOMPARE(run(), here("cd job; md5sum weights"));
        QVERIFY2(lab::linkBytes() - before < 42'000'000, qPrintable(m_told));
    }

    void theDesktopNeedsNoDocker()
    {
        const QByteArray base = lab::image("busybox").toUtf8();
        QCOMPARE(cli("ship " + base + " SERVER").code, 0);
        qputenv("DOCKER_HOST", "unix://" + at("no-engine").toUtf8());
        write({}, "cat /tool; echo ran", "COPY tool /\nRUN true || pip install x");
        here("echo tool >job/tool");
        QCOMPARE(run(), u"tool\nran");
        VERIFY_HAS(m_told, u"The image is built on lab-server, and its Dockerfile downloads"_s);
        write("image: {use: " + base + '}', "echo ran; pwd");
        QCOMPARE(run(), u"ran\n/workspace");
        write({}, "true");
        writeFile(at("job/Dockerfile"), "FROM 127.0.0.1:1/absent");
        VERIFY_HAS(run(), u"does not have the base image 127.0.0.1:1/absent"_s);
    }

    void theServerPullsTheBaseIfItCan()
    {
        const QString base = lab::value("registry") + u"/code-base"_s;
        const QString port = lab::value("registry").section(u':', -1);
        QDir().mkpath(at("base"));
        here("head -c 20MB /dev/urandom >base/big");
        lab::buildOn(lab::image("busybox"), at("base"), base);
        lab::onDesktop(u"docker push -q "_s + base);
        // The server reaches the desktop's registry through a tunnel.
        QProcess tunnel;
        tunnel.start(u"ssh"_s, {u"-F"_s, lab::value("sshConfig"), u"-R%1:127.0.0.1:%1"_s.arg(port),
                                u"lab-root"_s, u"echo; cat"_s});
        QVERIFY(tunnel.waitForReadyRead());
        write({}, "wc -c </app/big");
        writeFile(at("job/Dockerfile"), "FROM " + base.toUtf8() + "\nRUN touch /above");
        QCOMPARE(run(), u"20000000");
        QVERIFY2(m_told.contains(QRegularExpression(u"Sent [0-9.]+ k?B of the image"_s)),
                 qPrintable(m_told));
        tunnel.closeWriteChannel();
        tunnel.waitForFinished();
    }
};

TD_TEST_CLASS(CodeTest);
#include "CodeTest.moc"

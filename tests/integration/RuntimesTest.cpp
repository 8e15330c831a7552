#include "core/base/Units.h"
#include "core/run/RunActions.h"
#include "core/run/RunList.h"
#include "core/run/RunShell.h"
#include "core/usage/Monitor.h"
#include "tests/support/StepsProject.h"

using namespace td;
using namespace td::test;

/// The main job, with the same project on Docker, Podman, a rented box and a cluster. Nothing tells
/// Traindock which is which.
class RuntimesTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;
    QByteArray m_alias;
    std::shared_ptr<Machine> m_server;

    [[nodiscard]] QString project() const { return m_folder.filePath(u"项目 1"_s); }

    lab::CliResult cli(const QString &command, const QStringList &rest) const
    {
        const bool takesProject = command == u"run" || command == u"sweep";
        return lab::runCli(QStringList{command} +
                           (takesProject ? QStringList{project()} : QStringList()) +
                           QStringList{QString::fromLatin1(m_alias)} + rest);
    }

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<QByteArray>("alias");
        QTest::addColumn<QString>("runtime");
        QTest::newRow("docker") << "lab-server"_ba << u"docker"_s;
        QTest::newRow("podman") << "lab-podman"_ba << u"podman"_s;
        QTest::newRow("box") << "lab-box"_ba << u"host"_s;
        QTest::newRow("cluster") << "lab-cluster"_ba << u"apptainer"_s;
    }

    void initTestCase()
    {
        REQUIRE_LAB();
        lab::clearOthers();
    }

    void init()
    {
        QFETCH_GLOBAL(const QByteArray, alias);
        if (alias == "lab-cluster")
            REQUIRE_APPTAINER();
        m_alias = alias;
        m_server = lab::machine(alias.constData());
    }

    void aRunIsFollowedAcrossACutLinkAndStoppedWithASave()
    {
        QFETCH_GLOBAL(const QString, runtime);
        writeStepsProject(project(), "command: python steps.py --steps 9999");
        const lab::CliResult started = cli(u"run"_s, {u"--json"_s});
        QVERIFY2(started.code == 0, qPrintable(started.err));
        QCOMPARE(textOf(member(parseJson(started.out.toUtf8()), "runtime")), runtime);

        QProcess follower;
        QString seen;
        lab::startCli(follower,
                      {u"logs"_s, QString::fromLatin1(m_alias), u"job-1"_s, u"--follow"_s});
        QTRY_VERIFY(
            (seen += QString::fromUtf8(follower.readAllStandardOutput())).contains(u"step 2\n"));
        VERIFY_HAS(seen, u"from 0 with samples on 1 GPU"_s);
        lab::onHost(m_alias.constData(),
                    u"(sleep 0.5; pkill -u $(id -u) -f '^sshd: [a-z]*@') >/dev/null 2>&1 &"_s);
        QTest::qWait(1500);
        QTRY_COMPARE(stateOf(*m_server, u"job-1"_s), u"running");

        const Run run = *findRun(*m_server, u"job-1"_s, {});
        QCOMPARE(run.gpus().size(), 1);
        const auto inside = finishProcess(
            startInRun(*m_server, run, Command::script("cat data/*; python -c 'import numpy'"),
                       StreamMode::Plain, {}),
            {});
        VERIFY_OK(inside);
        QVERIFY2(inside->ok() && inside->output == "samples", inside->errors.constData());

        VERIFY_HAS(cli(u"stacks"_s, {u"job-1"_s}).out, u"steps.py\", line"_s);

        std::stop_source enough;
        usage::Reading reading;
        std::ignore = usage::followResources(
            *m_server, run,
            [&](const usage::Update &update) {
                reading = update.reading;
                enough.request_stop();
            },
            Context{enough.get_token()}.withDeadline(std::chrono::seconds(60)));
        QCOMPARE(reading.gpus.size(), 1);
        QVERIFY(reading.memory.value_or(usage::Usage()).used > kMiB);

        QCOMPARE(cli(u"stop"_s, {u"job-1"_s}).code, 0);
        QCOMPARE(stateOf(*m_server, u"job-1"_s), u"stopped");
        seen += lab::finishCli(follower).out;
        QCOMPARE(seen.trimmed(), logOf(*m_server, u"job-1"_s).trimmed());
        VERIFY_HAS(seen, u"saved at "_s);
    }

    void theDashboardAnswers()
    {
        lab::Viewer viewer(QString::fromLatin1(m_alias), u"job-1"_s);
        VERIFY_HAS(
            lab::onDesktop(
                u"python3 -c \"import sys, urllib.request as r; "
                u"print(r.build_opener(r.ProxyHandler({})).open(sys.argv[1]).read())\" %1data/environment"_s
                    .arg(viewer.url().toString())),
            u"outputs"_s);
    }

    void theCheckpointIsFetchedAndResumedFrom()
    {
        const QTemporaryDir home;
        QCOMPARE(cli(u"fetch"_s, {u"job-1"_s, home.path()}).code, 0);
        QCOMPARE(
            QDir(home.path()).entryList(QDir::AllEntries | QDir::NoDotAndDotDot | QDir::System),
            (QStringList{u"last.pt"_s, u"metrics.csv"_s}));
        const QByteArray step = readFile(home.filePath(u"last.pt"_s));

        writeStepsProject(project(), "dashboard: none");
        const lab::CliResult resumed =
            cli(u"run"_s, {u"--resume"_s, u"last.pt"_s, u"--from"_s, u"job-1"_s, u"--wait"_s});
        QVERIFY2(resumed.code == 0, qPrintable(resumed.err + resumed.out));
        VERIFY_HAS(resumed.out, u"from %1 with"_s.arg(QString::fromLatin1(step)));
    }

    void aSweepRunsToItsEnd()
    {
        writeStepsProject(
            project(),
            "command: python steps.py --steps 1 --rate {rate}\nsweep: {rate: [1, 2, 3, 4, 5]}");
        const lab::CliResult swept = cli(u"sweep"_s, {u"--wait"_s});
        QVERIFY2(swept.code == 0, qPrintable(swept.err + logOf(*m_server, u"job-sweep-1-1"_s)));
        VERIFY_HAS(logOf(*m_server, u"job-sweep-1-5"_s), u"from 0 with samples on "_s);
        const QString table = cli(u"table"_s, {u"--csv"_s}).out;
        QVERIFY2(table.contains(QRegularExpression(u"job-sweep-1-4,finished,.*4,.*4"_s)),
                 qPrintable(table));
    }

    void aLiveFollowsTheFolderBothWays()
    {
        writeStepsProject(project());
        writeFile(project() + u"/word"_s, "first");
        const QString code =
            u"cat word data/*; echo; until grep -q second word; do sleep 0.1; done; "
            u"nvidia-smi -L >/dev/null && echo 'x = 1' >made.py; exit 3"_s;
        QProcess live;
        QString seen;
        lab::startCli(live, {u"live"_s, project(), QString::fromLatin1(m_alias), u"--"_s, code});
        QTRY_VERIFY((seen += QString::fromUtf8(live.readAllStandardOutput())).contains(u'\n') ||
                    live.state() == QProcess::NotRunning);
        writeFile(project() + u"/word"_s, "second");
        const lab::CliResult ended = lab::finishCli(live);
        QVERIFY2(ended.code == 3, qPrintable(ended.err));
        QCOMPARE(seen, u"firstsamples\n");
        QCOMPARE(readFile(project() + u"/made.py"_s), "x = 1\n");
        QVERIFY(QFile::remove(project() + u"/made.py"_s));
    }

    void anotherDesktopFindsAndDeletesThem()
    {
        const PrivateHome other;
        const auto server =
            lab::machine(m_alias == "lab-cluster" ? "lab-cluster-login2" : m_alias.constData());
        const auto runs = listRuns(*server, {});
        VERIFY_OK(runs);
        QCOMPARE(runs->size(), 7);
        QCOMPARE(std::ranges::count(*runs, RunState::Finished, &Run::state), 6);
        for (const Run &run : *runs)
            VERIFY_OK(deleteRun(*server, run, {}));
        QCOMPARE(lab::onHost(m_alias.constData(), u"ls ~/.traindock/runs"_s), QString());
        QCOMPARE(listRuns(*server, {})->size(), 0);
    }
};

TD_TEST_CLASS(RuntimesTest);
#include "RuntimesTest.moc"

#include "core/base/Json.h"
#include "core/dashboard/Dashboard.h"
#include "core/metrics/Metrics.h"
#include "core/run/RunActions.h"
#include "core/run/RunList.h"
#include "tests/support/Lab.h"
#include "tests/support/Samples.h"

#include <QTcpServer>

#include <future>

using namespace td;
using namespace td::test;

/// Separate programs under three accounts: `trainer` owns the run, `plain` may use Docker, and
/// `visitor` may not.
class TeamTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;
    Run m_run;

    static QString cli(const QString &line)
    {
        const auto result = lab::runCli(line.split(u' '));
        return result.code == 0 ? result.out : u"failed: "_s + result.err;
    }

    static QString dashboards(const QString &format = u"{{.ID}}"_s)
    {
        return lab::onServer(
            u"docker ps -f label=traindock.role=dashboard --format '%1'"_s.arg(format));
    }

    static bool shows(const QUrl &url, const char *tag)
    {
        return httpGet(url.resolved(u"data/plugin/scalars/tags"_s))
            .value_or(QByteArray())
            .contains(tag);
    }

    void endDashboards()
    {
        lab::onServer(u"docker ps -qf label=traindock.role=dashboard | xargs -r docker kill"_s);
    }

private slots:
    void initTestCase()
    {
        REQUIRE_LAB();
        lab::writeCurvesProject(m_folder.path(),
                                "name: net\ncommand: python curves.py 0.9 runs/end");
        QCOMPARE(cli(u"run %1 lab-server"_s.arg(m_folder.path())), u"net-1\n");
        m_run = *findRun(*lab::machine(), u"net-1"_s, {});
    }

    void aColleagueSeesTheRunAndCannotChangeIt()
    {
        const Json seen = parseJson(cli(u"runs lab-plain --json"_s).toUtf8())[0];
        QVERIFY2(seen["owner"] == "trainer" && seen["state"] == "running" && seen["own"] == false,
                 seen.dump().c_str());
        QCOMPARE(parseJson(cli(u"runs lab-plain --mine --json"_s).toUtf8()).size(), 0);
        QTRY_VERIFY(cli(u"logs lab-plain net-1"_s).contains(u"written"));
        VERIFY_HAS(cli(u"stop lab-plain net-1"_s), u"a run of trainer, and is read-only"_s);
        VERIFY_HAS(cli(u"note lab-plain net-1 mine"_s), u"read-only"_s);
        const auto colleague = lab::machine("lab-plain");
        VERIFY_FAILS(deleteRun(*colleague, *findRun(*colleague, u"net-1"_s, {}), {}), "read-only");
        QVERIFY(findRun(*lab::machine(), u"net-1"_s, {})->isAlive());
    }

    void threeOpenAtOnceAndTheFirstLeaves()
    {
        QTcpServer squatter;
        QVERIFY(squatter.listen(QHostAddress::LocalHost, kPreferredLocalPort));
        const QString ports = dashboards(u"{{.Ports}}"_s);
        QCOMPARE(ports, u"127.0.0.1:%1->6006/tcp"_s.arg(m_run.record.dashboardPort));
        endDashboards();
        lab::Viewer owner(u"lab-server"_s, u"net-1"_s);
        lab::Viewer colleague(u"lab-plain"_s, u"net-1"_s);
        lab::Viewer third(u"lab-bash"_s, u"net-1"_s);
        QTRY_VERIFY(shows(owner.url(), "loss") && shows(colleague.url(), "loss") &&
                    shows(third.url(), "loss"));
        QVERIFY(owner.url() != colleague.url() && owner.url().port() != kPreferredLocalPort);
        QCOMPARE(dashboards(u"{{.Ports}}"_s), ports);
        const QString dashboard = dashboards();
        QCOMPARE(owner.leave().code, 0);
        QVERIFY(shows(colleague.url(), "loss"));
        QCOMPARE(dashboards(), dashboard);
    }

    void scalarsEqualTensorBoardsOwn()
    {
        lab::Viewer viewer(u"lab-server"_s, u"net-1"_s);
        RunMetrics metrics;
        VERIFY_OK(refreshMetrics(lab::machine()->host(), m_run, metrics, {}));
        QCOMPARE(metrics.scalars.series.size(), 3);
        QTRY_COMPARE_WITH_TIMEOUT(differenceFromTensorBoard(viewer.url(), metrics.scalars),
                                  QString(), 20'000);
        VERIFY_HAS(cli(u"metrics lab-server net-1"_s).simplified(), u"loss 39 0.01642"_s);
    }

    void aVisitorWatchesByTheLinkOrBySsh()
    {
        const QStringList shared = cli(u"share lab-server net-1"_s).split(u'\n');
        QCOMPARE(shared[0], u"traindock://%1/%2?port=%3&name=net-1"_s
                                .arg(lab::serverAddress(), m_run.record.id)
                                .arg(m_run.record.dashboardPort));
        QVERIFY(cli(u"runs lab-visitor"_s).startsWith(u"failed"));
        {
            lab::Viewer visitor(u"lab-visitor"_s, shared[0]);
            QVERIFY(shows(visitor.url(), "loss"));
        }
        QProcess ssh;
        ssh.start(u"ssh"_s, QStringList{u"-F"_s, u"none"_s,
                                        u"-oUserKnownHostsFile="_s + lab::value("knownHosts"),
                                        u"-i"_s, lab::value("key"), u"-l"_s, u"visitor"_s} +
                                shared[1].split(u' ').mid(1));
        QTRY_VERIFY(shows(QUrl(u"http://127.0.0.1:16006/"_s), "loss"));
        ssh.terminate();
        ssh.waitForFinished();

        endDashboards();
        VERIFY_HAS(cli(u"watch lab-visitor "_s + shared[0]), u"Ask the run's owner"_s);
    }

    void aTakenPortGivesAnotherAndAWarning()
    {
        const QString squatter = lab::onServer(
            u"docker run -d --init -p 127.0.0.1:%1:1 %2 sleep 99"_s.arg(m_run.record.dashboardPort)
                .arg(m_run.record.imageId));
        Recorder recorder;
        const auto port = startDashboard(*lab::machine(), dashboardOf(m_run), {{}, &recorder});
        lab::onServer(u"docker rm -f "_s + squatter);
        VERIFY_OK(port);
        QVERIFY(*port != 0 && *port != m_run.record.dashboardPort);
        VERIFY_HAS(recorder.warnings.value(0).message, u"has taken port"_s);
    }

    void theDashboardEndsOnlyAfterTheTrainingAndTheLastViewer()
    {
        endDashboards();
        DashboardContainer dashboard = dashboardOf(m_run);
        dashboard.linger = std::chrono::seconds(2);
        const auto server = lab::machine();
        VERIFY_OK(startDashboard(*server, dashboard, {}));
        const QString first = dashboards();
        QTest::qSleep(5000);
        QCOMPARE(dashboards(), first);

        std::stop_source leave;
        std::atomic<bool> isWatching = false;
        auto viewer = std::async(std::launch::async, [&] {
            return watchDashboard(*server, dashboard, [&](const QUrl &) { isWatching = true; },
                                  {leave.get_token()});
        });
        const auto onFailure = qScopeGuard([&leave] { leave.request_stop(); });
        QTRY_VERIFY_WITH_TIMEOUT(isWatching, 60'000);
        lab::onServer(
            u"touch %1/end; docker wait %2"_s.arg(m_run.outputsFolder(), m_run.training->id));
        QTest::qSleep(5000);
        QCOMPARE(dashboards(), first);
        leave.request_stop();
        QTRY_COMPARE_WITH_TIMEOUT(dashboards(), QString(), 30'000);
    }

    void aPrunedRunKeepsAllAndGetsTheBundledDashboard()
    {
        lab::onServer(u"docker container prune -f; docker image prune -af"_s);
        VERIFY_HAS(cli(u"runs lab-server"_s).simplified(), u"net-1 finished 0"_s);
        VERIFY_HAS(cli(u"logs lab-server net-1"_s), u"written"_s);

        lab::onDesktop(u"docker tag %1 python:3.11-slim"_s.arg(lab::image("python")));
        const auto untag = qScopeGuard([] {
            lab::onDesktop(
                u"docker rmi python:3.11-slim $(docker images -f reference=traindock-dashboard --format {{.Repository}}:{{.Tag}})"_s);
        });
        lab::Viewer old(u"lab-server"_s, u"net-1"_s);
        QTRY_VERIFY(shows(old.url(), "loss"));

        const QTemporaryDir folder;
        lab::writeProject(folder.path(), "name: bare\ncommand: echo ok\ndashboard: tensorboard");
        const qint64 before = lab::linkBytes();
        QCOMPARE(cli(u"run %1 lab-server"_s.arg(folder.path())), u"bare-1\n");
        QVERIFY(lab::linkBytes() - before < 10'000'000); // It is shipped once.
        lab::Viewer bare(u"lab-plain"_s, u"bare-1"_s);
        QVERIFY(shows(bare.url(), "{}") && shows(old.url(), "loss"));
    }

    void withNoEngineHereTheServerBuildsTheBundledDashboard()
    {
        const QString python = lab::image("python");
        QVERIFY(!cli(u"ship %1 lab-server"_s.arg(python)).startsWith(u"failed"));
        lab::onServer(u"docker tag %1 python:3.11-slim; docker rmi -f $(docker images -q "
                      u"traindock-dashboard) || true"_s.arg(python));
        const QTemporaryDir folder;
        writeFile(folder.filePath(u"traindock.yaml"_s),
                  "name: engineless\ncode: .\nimage: {use: " + lab::image("busybox").toUtf8() +
                      "}\ncommand: echo ok\ndashboard: tensorboard\n");
        QVERIFY(!cli(u"ship %1 lab-server"_s.arg(lab::image("busybox"))).startsWith(u"failed"));
        qputenv("DOCKER_HOST", "unix://" + folder.filePath(u"no-engine"_s).toUtf8());
        const auto restore =
            qScopeGuard([] { qputenv("DOCKER_HOST", lab::value("dockerHost").toUtf8()); });
        QCOMPARE(cli(u"run %1 lab-server"_s.arg(folder.path())), u"engineless-1\n");
        lab::Viewer viewer(u"lab-server"_s, u"engineless-1"_s);
        QVERIFY(shows(viewer.url(), "{}"));
    }

    void aContainerStartedByHandIsAdopted()
    {
        const QString image = lab::onServer(u"docker images -q traindock-dashboard"_s);
        lab::onServer(
            u"docker run -d --init --name hand -w /w -v %1:/old:ro %2 sh -c 'mkdir -m 700 logs; cp /old/*tfevents* logs; sleep 999'"_s
                .arg(m_run.outputsFolder(), image));
        VERIFY_HAS(cli(u"adopt lab-server hand nowhere"_s), u"has written no folder"_s);
        QCOMPARE(cli(u"adopt lab-server hand logs"_s), u"hand\n");
        QCOMPARE(cli(u"adopt lab-bash hand /old/验证"_s), u"hand\n");
        lab::Viewer inside(u"lab-server"_s, u"hand"_s);
        lab::Viewer mounted(u"lab-bash"_s, u"hand"_s);
        QTRY_VERIFY(shows(inside.url(), "loss") && shows(mounted.url(), "accuracy"));
        VERIFY_HAS(cli(u"runs lab-plain"_s).simplified(), u"hand running"_s);
        VERIFY_HAS(cli(u"stop lab-server hand"_s), u"only watches it"_s);

        const auto server = lab::machine("lab-bash");
        VERIFY_OK(deleteRun(*server, *findRun(*server, u"hand"_s, {}), {}));
        VERIFY_HAS(lab::onServer(u"docker exec hand ls /old/验证"_s), u"tfevents"_s);
    }

    void curvesAreFoundWithNoOutputsFolder()
    {
        lab::writeCurvesProject(m_folder.path(),
                                "name: free\ncode: .\ncommand: python curves.py 0.9");
        VERIFY_HAS(cli(u"run %1 lab-server --wait"_s.arg(m_folder.path())), u"written"_s);
        VERIFY_HAS(cli(u"metrics lab-server free-1"_s).simplified(), u"loss 39 0.01642"_s);
        lab::Viewer colleague(u"lab-plain"_s, u"free-1"_s);
        QTRY_VERIFY(shows(colleague.url(), "loss"));
    }

    void oneTensorBoardShowsAllTrialsOfASweep()
    {
        lab::writeCurvesProject(
            m_folder.path(),
            "name: job\ncommand: python curves.py {rate}\nsweep: {rate: [0.8, 0.9]}");
        QCOMPARE(cli(u"sweep %1 lab-server --wait"_s.arg(m_folder.path())), u"job-sweep-1\n");
        const auto server = lab::machine();
        const DashboardContainer board = comparisonOf(
            {*findRun(*server, u"job-sweep-1-1"_s, {}), *findRun(*server, u"job-sweep-1-2"_s, {})});
        std::atomic<int> port = 0;
        const std::jthread viewer([&](const std::stop_token &stop) {
            std::ignore = watchDashboard(*server, board,
                                         [&port](const QUrl &url) { port = url.port(); }, {stop});
        });
        QTRY_VERIFY(port > 0);
        const QUrl list(u"http://127.0.0.1:%1/data/runs"_s.arg(port.load()));
        QTRY_COMPARE(httpGet(list).value_or(QByteArray()).count("job-sweep-1-"), 4);
    }
};

TD_TEST_CLASS(TeamTest);

#include "TeamTest.moc"

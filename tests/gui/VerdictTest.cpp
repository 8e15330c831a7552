#include "tests/gui/WindowFixture.h"

#include <QClipboard>
#include <QGuiApplication>

using namespace td;
using namespace td::test;

/// What the window says is wrong: with a server, before a launch, during a run and after it.
class VerdictTest : public QObject, WindowFixture
{
    Q_OBJECT

private slots:
    void initTestCase() { REQUIRE_LAB(); }

    void init() { openWindow({{u"gpu"_s, {u"lab-server"_s}}}); }

    void cleanup() { m_app.reset(); }

    void oneClickAppliesTheRemedy()
    {
        runJob("shm: 64m\nenv: {API_TOKEN: hunter22}\n"
               "command: echo $API_TOKEN; dd if=/dev/zero of=/dev/shm/a bs=1M count=256");
        AWAIT_TEXT(*m_app, "verdict", u"ran out of shared memory"_s);
        QCOMPARE(m_app->text("certainty"), u"Certain"_s);
        m_app->screenshot("verdict");
        m_app->click("showEvidence");
        AWAIT_TEXT(*m_app, "evidence", u"No space left on device"_s);
        m_app->screenshot("verdict-evidence");
        QVERIFY(m_app->find("runLog")->height() > 250);
        m_app->click("copyReport");
        const QString report = QGuiApplication::clipboard()->text();
        VERIFY_HAS(report, u"shm: 64m"_s);
        QVERIFY(!report.contains(u"hunter22"));

        m_app->click("applyFix");
        AWAIT_TEXT(*m_app, "runName", u"job-2"_s);
        AWAIT_TEXT(*m_app, "runState", u"Finished"_s);
        AWAIT_TEXT(*m_app, "runLog", u"256+0 records out"_s);
        QVERIFY(readFile(m_folder->filePath(u"job/traindock.yaml"_s)).contains("shm: 64m"));
        m_app->click("deleteRun");
        QTRY_VERIFY_WITH_TIMEOUT(m_app->find("deleteDialog/accept")->isEnabled(), kPatienceMs);
        QCOMPARE(m_app->text("deleteDialog/accept"), u"Delete"_s);
        QVERIFY(!m_app->find("verdict") && !m_app->find("rescueNotice"));
        m_app->screenshot("delete-clear");
    }

    void aLongExceptionIsShownWhole()
    {
        runJob("name: job\ncommand: echo RuntimeError $(seq -s ' ' 80) is the point; exit 1");
        AWAIT_TEXT(*m_app, "gist", u"79 80 is the point"_s);
        const QWidget *gist = m_app->find("gist");
        QTRY_VERIFY(gist->height() >= 2 * gist->fontMetrics().height());
        m_app->screenshot("verdict-long");
    }

    void aWarningHoldsTheLaunchAndAdviceFollowsIt()
    {
        writeFile(m_folder->filePath(u"job/set/.keep"_s), {});
        QFile::remove(m_folder->filePath(u"job/set/.keep"_s));
        runJob("name: job\nshm: 8m\ngpus: 2\ndatasets: {local: set, at: d}\n"
               "command: head -c 8000000 /dev/zero >/dev/shm/a; sleep 999");
        AWAIT_TEXT(*m_app, "launchWarning", u"is empty"_s);
        AWAIT_TEXT(*m_app, "launchStatus", u"Nothing was sent"_s);
        m_app->screenshot("warning");
        m_app->click("launchWarning/retry");
        AWAIT_TEXT(*m_app, "runState", u"Running"_s);

        m_app->clickTab(u"Resources"_s);
        AWAIT_TEXT(*m_app, "advice", u"Shared memory is nearly used up"_s);
        AWAIT_TEXT(*m_app, "gpuLoadPlot", u"GPU 2  0%"_s);
        AWAIT_TEXT(*m_app, "cpuPlot", u"0."_s);
        m_app->screenshot("resources");
    }

    void theDoctorsCommandsWaitInTheShell()
    {
        m_app.reset();
        App::resetSettings({{u"bare"_s, {u"lab-bare"_s}}});
        m_app.emplace();
        m_app->click("serversPageButton");
        m_app->clickRow("serversList", u"bare"_s);
        AWAIT_TEXT(*m_app, "dockerFinding/commands", u"install -y docker.io"_s);
        m_app->screenshot("doctor");
        QTest::keyClick(m_app->find("dockerFinding/offlineWay"), Qt::Key_Space);
        AWAIT_TEXT(*m_app, "dockerFinding/commands", u"--download-only"_s);
        m_app->screenshot("doctor-offline");
        m_app->click("dockerFinding/openInShell");
        AWAIT_TEXT(*m_app, "terminal", u"$ sudo apt-get install -y ~/packages/*.deb &&"_s);
        QCOMPARE(m_app->text("terminal").count(u"trainer@"_s), 1);
    }

    void filesAreRescuedBeforeADelete()
    {
        runJob("command: mkdir out; echo 1 >out/best.pt; echo 2 >'<b>.pth'; seq 9; exit 3");
        AWAIT_TEXT(*m_app, "rescueText", u"/work/out (2 bytes), /work/<b>.pth"_s);
        AWAIT_TEXT(*m_app, "verdict", u"exit code 3"_s);
        m_app->screenshot("strays");

        m_app->click("deleteRun");
        QVERIFY(!m_app->find("deleteDialog/accept")->isEnabled());
        AWAIT_TEXT(*m_app, "deleteDialog/rescueText", u"/work/out"_s);
        QCOMPARE(m_app->text("deleteDialog/accept"), u"Delete anyway"_s);
        m_app->screenshot("delete-strays");
        m_app->click("deleteDialog/rescueFiles");
        AWAIT_TEXT(*m_app, "filesTable", u"rescued/work/out/best.pt"_s);
        QTRY_VERIFY(!m_app->find("deleteDialog") && !m_app->find("rescueNotice"));
        m_app->screenshot("rescued");
        m_app->click("downloadAll");
        AWAIT_TEXT(*m_app, "downloadBanner", u"Downloaded 2 files"_s);

        m_app->click("deleteRun");
        m_app->click("deleteDialog/accept");
        QTRY_VERIFY_WITH_TIMEOUT(m_app->find("goToProjects"), kPatienceMs);
    }
};

TD_TEST_CLASS(VerdictTest);
#include "VerdictTest.moc"

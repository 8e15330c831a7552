#include "tests/gui/WindowFixture.h"

using namespace td;
using namespace td::test;

/// A launch and a transfer belong to the app, and a run to its server.
class ActivitiesTest : public QObject, WindowFixture
{
    Q_OBJECT

private slots:
    void initTestCase() { REQUIRE_LAB(); }
    void init() { openWindow({{u"gpu"_s, {u"lab-server"_s}}}); }

    void cleanup()
    {
        m_app.reset();
        lab::link({u"unshape"_s});
    }

    void eachStepIsToldAndTheCommandsAreOneClickAway()
    {
        writeFile(m_folder->filePath(u"job/data/a.txt"_s), "data");
        runJob("gpus: 1\ndatasets: {local: data, at: data}\ncommand: dd if=/dev/zero of=/dev/null "
               "& sleep 7; kill $!");
        AWAIT_TEXT(*m_app, "runName", u"job-1"_s);
        m_app->click("projectsPageButton");
        m_app->clickTab(u"Launch"_s);
        AWAIT_TEXT(*m_app, "stepText1", u"Built the image traindock/job:"_s);
        AWAIT_TEXT(*m_app, "stepText2", u"of the image to gpu."_s);
        QCOMPARE(m_app->text("stepText3"), u"data: one file; sent 4 bytes.");
        AWAIT_TEXT(*m_app, "stepText4", u"Started job-1 on gpu, with GPU 1."_s);
        QVERIFY(!m_app->text("launchLog").contains(u"$ docker"));
        m_app->screenshot("launch-steps");
        m_app->click("showCommands");
        AWAIT_TEXT(*m_app, "launchCommands", u"[gpu] $ docker create --name traindock-job-1-"_s);
        AWAIT_TEXT(*m_app, "launchCommands", u"[gpu] $ sh run-reserve.sh /home/"_s);
        m_app->screenshot("launch-commands");

        // A window that opens only after the end still has the run's resources.
        m_app.reset();
        lab::onServer(u"docker wait $(docker ps -aq); docker container prune -f"_s);
        m_app.emplace();
        m_app->click("runsPageButton");
        AWAIT_TEXT(*m_app, "runState", u"Finished"_s);
        m_app->clickTab(u"Resources"_s);
        QTRY_VERIFY(m_app->find("cpuPlot") && m_app->find("gpuLoadPlot"));
        m_app->screenshot("resource-history");

        lab::onServer(u"echo '{' | tee /home/trainer/.traindock/runs/*/run.json"_s);
        m_app.emplace();
        m_app->click("runsPageButton");
        AWAIT_TEXT(*m_app, "runState", u"Damaged"_s);
        m_app->screenshot("damaged");
    }

    void quittingWhileTheDashboardStartsKeepsTheRun()
    {
        // The image has no TensorBoard, and the desktop then tries in vain to build one that has.
        bool isStarting = false;
        connect(&m_app->workspace(), &Workspace::activityStarted, this,
                [&](Job *, const QString &title) {
                    isStarting = isStarting || title == u"Dashboard of job-1";
                });
        runJob("command: echo weights >runs/last.pt; sleep 999\ndashboard: tensorboard");
        QTRY_VERIFY(isStarting);
        m_app.reset();
        QTRY_COMPARE(
            lab::onServer(
                u"docker ps -q | wc -l; cat /home/trainer/.traindock/runs/*/outputs/last.pt || true"_s),
            u"1\nweights");
    }

    void aDownloadGoesOnWhileItsServerIsEdited()
    {
        runJob("command: head -c 8000000 /dev/urandom >runs/last.pt");
        AWAIT_TEXT(*m_app, "runState", u"Finished"_s);
        m_app->clickTab(u"Files"_s);
        AWAIT_TEXT(*m_app, "filesTable", u"last.pt"_s);
        lab::link({u"shape"_s, u"4"_s, u"0"_s});
        m_app->click("downloadAll");
        AWAIT_TEXT(*m_app, "activityNumbers", u" of "_s);

        const QPointer view(m_app->find("filesTable"));
        VERIFY_OK(m_app->workspace().changeServer(
            u"gpu"_s, [](SavedServer &server) { server.runRoot = u"~/.traindock/runs"_s; }));
        QTRY_VERIFY(!view);
        QVERIFY(m_app->find("cancelActivity"));
        lab::link({u"unshape"_s});
        QTRY_VERIFY(!m_app->find("cancelActivity"));
        QCOMPARE(
            lab::onDesktop(u"cat ~/Downloads/job-1-*/last.pt | sha256sum"_s),
            lab::onServer(u"cat /home/trainer/.traindock/runs/*/outputs/last.pt | sha256sum"_s));
    }
};

TD_TEST_CLASS(ActivitiesTest);
#include "ActivitiesTest.moc"

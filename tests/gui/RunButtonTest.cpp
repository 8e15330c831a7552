#include "tests/gui/WindowFixture.h"

using namespace td;
using namespace td::test;

/// What the window says when Run does not go smoothly.
class RunButtonTest : public QObject, WindowFixture
{
    Q_OBJECT

private slots:
    void initTestCase() { REQUIRE_LAB(); }

    void init() { openWindow({{u"gpu"_s, {u"lab-server"_s}}}); }

    void cleanup() { m_app.reset(); }

    void aMissingDatasetThenAFailingBuildThenAFailingRun()
    {
        runJob("command: cat d/file; sleep 1; exit 9\ndatasets: {server: /data/set, at: d}",
               "RUN false");
        AWAIT_TEXT(*m_app, "launchBanner", u"/data/set does not exist on gpu"_s);
        lab::onServer(u"mkdir -p /data/set; echo '<h1>text</h1>' >/data/set/file"_s);
        m_app->click("launchBanner/retry");
        AWAIT_TEXT(*m_app, "launchBanner", u"The image did not build"_s);
        m_app->screenshot("failed-build");

        writeFile(m_folder->filePath(u"job/Dockerfile"_s),
                  "FROM " + lab::image("busybox").toUtf8());
        m_app->click("launchBanner/retry");
        AWAIT_TEXT(*m_app, "runState", u"Failed"_s);
        AWAIT_TEXT(*m_app, "verdict", u"exit code 9"_s);
        AWAIT_TEXT(*m_app, "runLog", u"<h1>text</h1>"_s);
        m_app->screenshot("failed-run");
    }

    void anImageWithoutTensorBoard()
    {
        runJob("command: sleep 999\ndashboard: tensorboard");
        AWAIT_TEXT(*m_app, "dashboardBanner", u"pip install tensorboard"_s);
        AWAIT_TEXT(*m_app, "runState", u"Running"_s);
        m_app->screenshot("no-tensorboard");
    }

    void cancelStopsTheWork()
    {
        runJob("command: a", "RUN echo at $((6 * 7)); sleep 999");
        AWAIT_TEXT(*m_app, "launchLog", u"at 42"_s);
        m_app->click("cancelActivity");
        AWAIT_TEXT(*m_app, "launchStatus", u"Cancelled"_s);
        QVERIFY(m_app->find("run")->isEnabled() && !m_app->find("launchBanner"));
        QTRY_COMPARE_WITH_TIMEOUT(lab::onDesktop(u"docker ps -q"_s), QString(), kPatienceMs);
    }

    void trustIsAskedOnce()
    {
        runJob("command: cat e/hostname\ndatasets: {server: /etc, at: e}");
        m_app->screenshot("trust");
        m_app->click("trustDialog/accept");
        AWAIT_TEXT(*m_app, "runName", u"job-1"_s);
        m_app->click("projectsPageButton");
        m_app->click("run");
        AWAIT_TEXT(*m_app, "runName", u"job-2"_s);
    }
};

TD_TEST_CLASS(RunButtonTest);
#include "RunButtonTest.moc"

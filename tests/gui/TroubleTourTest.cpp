#include "core/services/RunMonitor.h"
#include "tests/gui/Inspector.h"

using namespace td;
using namespace td::test;

/// TourTest's counterpart: every page while it loads, after it has failed, and without its server.
class TroubleTourTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;
    std::optional<App> m_app;
    std::optional<Inspector> m_eye;

    [[nodiscard]] bool isOffline(const QString &server)
    {
        return m_app->workspace().monitor(server)->state() == RunMonitor::State::Offline;
    }

    void lookAtServer(const QString &server, const QString &state)
    {
        m_app->trigger("showServers");
        m_app->clickRow("serversList", server);
        m_eye->lookAtTabs(state + u"-server"_s);
        m_app->trigger("showImages");
        m_app->clickRow("imagesList", server);
        m_eye->look(state + u"-images"_s);
    }

    void lookAtEverything(const QString &state)
    {
        m_app->trigger("showRuns");
        m_app->clickRow("runsList", u"job-1"_s);
        m_eye->lookAtTabs(state + u"-run"_s);
        m_app->clickRow("runsList", u"job-2"_s, Qt::ControlModifier);
        m_eye->lookAtTabs(state + u"-compare"_s);
        lookAtServer(u"gpu"_s, state);
        m_app->trigger("showProjects");
        m_eye->look(state + u"-project"_s);
    }

private slots:
    void initTestCase()
    {
        REQUIRE_LAB();
        App::resetSettings({{u"gpu"_s, {u"lab-server"_s}},
                            {u"no-docker"_s, {u"lab-visitor"_s}},
                            {u"closed"_s, {lab::serverAddress(), u"trainer"_s, 1}},
                            {u"password"_s, {u"lab-newcomer"_s}}});
        lab::writeProject(m_folder.path(), "name: job\ndashboard: tensorboard\ncommand: sleep 600");
        for (int count = 0; count < 2; ++count)
            QCOMPARE(lab::runCli({u"run"_s, m_folder.path(), u"gpu"_s}).code, 0);
        m_app.emplace();
        m_app->window().openProject(m_folder.path(), u"gpu"_s, false);
        m_eye.emplace(*m_app, u"trouble-"_s, 100);
    }

    void cleanup() { QVERIFY2(m_eye->flaws().isEmpty(), qPrintable(m_eye->flaws())); }

    void serversThatFail()
    {
        for (const QString &server : {u"no-docker"_s, u"closed"_s, u"password"_s}) {
            QTRY_VERIFY_WITH_TIMEOUT(isOffline(server), kPatienceMs);
            m_app->trigger("showRuns");
            m_app->clickRow("runsList", server);
            m_eye->look(server + u"-runs"_s);
        }
        lookAtServer(u"no-docker"_s, u"no-docker"_s);
        lookAtServer(u"closed"_s, u"closed"_s);
        m_app->trigger("showServers");
        m_app->clickRow("serversList",
                        QCoreApplication::translate("td::ui::ServersPage", "All GPUs"));
        m_eye->look(u"gpus"_s);
    }

    void aLinkThatHangsAndThenIsLost()
    {
        const auto mend = qScopeGuard([] { lab::link({u"restore"_s}); });
        lab::link({u"cut"_s});
        lookAtEverything(u"loading"_s);
        QTRY_VERIFY_WITH_TIMEOUT(isOffline(u"gpu"_s), kPatienceMs);
        lookAtEverything(u"lost"_s);

        m_app->trigger("showImages");
        QTRY_VERIFY_WITH_TIMEOUT(m_app->find("listBanner"), kPatienceMs);
        lab::link({u"restore"_s});
        AWAIT_TEXT(*m_app, "imagesTable", u"job"_s);
    }

    void cleanupTestCase() { m_app.reset(); }
};

TD_TEST_CLASS(TroubleTourTest);

#include "TroubleTourTest.moc"

#include "tests/gui/Inspector.h"
#include "tests/gui/Scenes.h"

using namespace td;
using namespace td::test;

/// The whole job and every page at 1280×720, without reading any text, so that it works in each
/// language. docs/screenshots takes the manual's pictures from it.
class TourTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;
    std::optional<App> m_app;
    std::optional<Inspector> m_eye;

    void awaitRuns(int count)
    {
        QTRY_COMPARE_WITH_TIMEOUT(m_app->text("runsList").count(u"loss"), count, kPatienceMs);
        QTRY_VERIFY_WITH_TIMEOUT(curveLength(*m_app) >= 10, kPatienceMs);
    }

private slots:
    void initTestCase()
    {
        REQUIRE_LAB();
        lab::onDesktop(u"docker tag %1 python:3.11-slim"_s.arg(lab::image("python")));
        const QString config = m_folder.filePath(u"ssh_config"_s);
        writeFile(
            config,
            u"Host simulated-gpus\nHostName %1\nUser trainer\nIdentityFile %2\nUserKnownHostsFile %3\n"_s
                .arg(lab::serverAddress(), lab::value("key"), lab::value("knownHosts"))
                .toUtf8());
        App::resetSettings();
        m_app.emplace(config);
        m_eye.emplace(*m_app, u"tour-"_s,
                      qEnvironmentVariableIsSet("TRAINDOCK_SCREENSHOTS") ? 2500 : 300);
    }

    void sixClicksToALiveDashboardAndOneToRunAgain()
    {
        App &app = *m_app;
        for (const char *page : {"showImages", "showServers", "showRuns", "showProjects"}) {
            app.trigger(page);
            m_eye->look(u"empty-"_s + QLatin1StringView(page + 4));
        }
        app.click("welcomeAddServer");
        app.clickRow("configHosts", u"simulated-gpus"_s);
        m_eye->look(u"add-server"_s);
        app.click("importHosts");
        app.click("projectsPageButton");
        app.click("tryExample");
        m_eye->look(u"project"_s);
        app.click("run");
        m_eye->look(u"launch"_s);
        awaitRuns(1);

        const QString code = QStandardPaths::locate(QStandardPaths::GenericDataLocation,
                                                    u"traindock/example/train.py"_s);
        writeFile(code,
                  readFile(code).replace("default_rng(0)", "default_rng(1)") + "# An edit.\n");
        app.click("rerun");
        awaitRuns(2);
        QCOMPARE(app.text("runName"), u"example-2");
    }

    void everyPageFitsAndCanBeReached()
    {
        App &app = *m_app;
        m_eye->lookAtTabs(u"run"_s);
        app.click("shareRun");
        QTRY_VERIFY(app.find("sharedLink"));
        m_eye->look(u"share"_s);
        app.clickRow("runsList", u"example-1"_s, Qt::ControlModifier);
        m_eye->lookAtTabs(u"compare"_s);
        app.clickRow("runsList", u"example"_s);
        m_eye->lookAtTabs(u"table"_s);
        app.trigger("showProjects");
        app.click("showSweep");
        m_eye->look(u"sweep"_s);
        app.click("showMore");
        m_eye->look(u"settings"_s);
        app.click("showAdvanced");
        m_eye->look(u"advanced"_s);
        app.trigger("showServers");
        app.clickRow("serversList", u"simulated-gpus"_s);
        m_eye->lookAtTabs(u"server"_s);
        app.trigger("showImages");
        app.clickRow("imagesList", u"simulated-gpus"_s);
        m_eye->look(u"images"_s);
        app.trigger("preferences");
        m_eye->look(u"preferences"_s);
        app.click("preferencesDialog/cancel");
        app.trigger("manual");
        QVERIFY(app.find("manualPage")->property("plainText").toString().size() > 200);
        app.find("manualWindow")->close();
        QVERIFY2(m_eye->flaws().isEmpty(), qPrintable(m_eye->flaws()));
    }

    void cleanupTestCase()
    {
        m_app.reset();
        if (lab::problem().isEmpty())
            lab::onDesktop(u"docker rmi python:3.11-slim"_s);
    }
};

TD_TEST_CLASS(TourTest);

#include "TourTest.moc"

#include "core/services/FinishWatch.h"
#include "tests/gui/App.h"
#include "tests/support/StepsProject.h"

using namespace td;
using namespace td::test;

/// A cluster and a rented box in the window.
class ClusterWindowTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_project;
    QTemporaryDir m_downloads;
    std::optional<App> m_app;

    void addServer(const QString &alias)
    {
        m_app->click("serversPageButton");
        m_app->click("addServer");
        m_app->type("serverHost", alias);
    }

private slots:
    void initTestCase()
    {
        REQUIRE_LAB();
        lab::clearOthers();
        App::resetSettings();
        m_app.emplace();
        VERIFY_OK(m_app->workspace().changeSettings([this](Settings &settings) -> Result<> {
            settings.preferences.downloads = m_downloads.path();
            return {};
        }));
    }

    void theClustersPageShowsItsPartitionsAndTheUsersJobs()
    {
        lab::onHost("lab-cluster",
                    u"sbatch -J earlier -N2 --gres=gpu:2 -t 9 -o /dev/null --wrap 'sleep 500'\n"
                    u"until squeue -h -t R | grep -q .; do sleep 0.2; done"_s);
        addServer(u"lab-cluster"_s);
        if (!lab::hasApptainer()) {
            m_app->pick("serverRuntime", u"Its own environment, without a container"_s);
            m_app->type("serverModules", u"python"_s);
        }
        m_app->screenshot("cluster-form");
        m_app->click("saveServer");
        AWAIT_TEXT(*m_app, "partitions", u"gpu (default) 0 of 4 a100 1h 2 of 2 nodes take jobs"_s);
        AWAIT_TEXT(*m_app, "clusterJobs", u"runs on lab-node[1-2]"_s);
        m_app->click("editServerJob");
        m_app->pick("jobAccount", u"teaching"_s);
        m_app->click("accept");
        AWAIT_TEXT(*m_app, "serverJobOptions", u"Jobs get: account teaching"_s);
        m_app->screenshot("cluster-page");
    }

    void aJobIsReadRefusedAndSubmitted()
    {
        writeStepsProject(m_project.path(), "command: python steps.py --steps 9999\nshm: 1g");
        m_app->click("projectsPageButton");
        m_app->openFolder(m_project.path());
        m_app->pick("runServer", u"lab-cluster"_s);
        AWAIT_TEXT(*m_app, "platformNotes", u"Slurm job: account teaching."_s);
        VERIFY_HAS(m_app->text("platformNotes"), u"cannot apply here: shm."_s);
        m_app->click("editJob");
        m_app->type("jobExtra", u"--array=1-2"_s);
        m_app->click("accept");
        AWAIT_TEXT(*m_app, "jobProblem", u"sets sbatch's option --array itself"_s);
        m_app->screenshot("cluster-job-options");
        m_app->type("jobExtra", u"--constraint nope"_s);
        m_app->pick("jobGpuType", u"a100"_s);
        m_app->click("accept");
        m_app->click("run");
        AWAIT_TEXT(*m_app, "launchBanner", u"Invalid feature specification"_s);

        m_app->click("editJob");
        m_app->type("jobExtra", u"--comment mine"_s);
        m_app->click("accept");
        m_app->trigger("showCommand");
        AWAIT_TEXT(*m_app, "launchLog", u"#SBATCH --gres=gpu:a100:1\n#SBATCH --comment=mine"_s);
        m_app->screenshot("cluster-script");
        QVERIFY(!readFile(m_project.filePath(u"traindock.yaml"_s)).contains("a100"));
        m_app->click("run");
        AWAIT_TEXT(*m_app, "runSummary", u"waits for free GPUs or nodes, and may start at"_s);
        m_app->screenshot("cluster-pending");
    }

    void itRunsWithItsLogCurvesShellAndStop()
    {
        lab::onHost("lab-cluster", u"scancel --name=earlier"_s);
        AWAIT_TEXT(*m_app, "runSummary", u" on lab-node"_s);
        m_app->clickTab(u"Log"_s);
        AWAIT_TEXT(*m_app, "runLog", u"step 3"_s);
        m_app->clickTab(u"Shell"_s);
        AWAIT_TEXT(*m_app, "terminal", u"$"_s);
        m_app->enter("terminal", u"echo $(cat data/*) on $(uname -n)"_s);
        AWAIT_TEXT(*m_app, "terminal", u"samples on lab-node"_s);
        m_app->clickTab(u"Resources"_s);
        QTest::qWait(qEnvironmentVariableIsSet("TRAINDOCK_SCREENSHOTS") ? 8000 : 0);
        m_app->screenshot("cluster-resources");
        m_app->click("stopRun");
        m_app->click("stopRunDialog/accept");
        AWAIT_TEXT(*m_app, "runState", u"Stopped"_s);
        m_app->clickTab(u"Files"_s);
        AWAIT_TEXT(*m_app, "filesTable", u"last.pt"_s);
    }

    void aBoxIsShutDownOnceItsResultsAreHome()
    {
        addServer(u"lab-box"_s);
        m_app->type("serverWhenDone", u"touch /root/autodl-tmp/off"_s);
        m_app->find("serverIdleMinutes")->setProperty("value", 0);
        m_app->click("saveServer");
        AWAIT_TEXT(*m_app, "whenDone", u"will run after the next runs"_s);
        AWAIT_TEXT(*m_app, "environmentCheck", u"/opt/python/bin/python"_s);
        m_app->screenshot("box-page");

        const QTemporaryDir project;
        writeStepsProject(project.path(), "name: rented\ndashboard: none");
        m_app->click("projectsPageButton");
        m_app->click("closeProject");
        m_app->openFolder(project.path());
        m_app->pick("runServer", u"lab-box"_s);
        AWAIT_TEXT(*m_app, "platformNotes", u"the server's own Python"_s);
        m_app->screenshot("box-project");
        m_app->click("run");
        AWAIT_TEXT(*m_app, "runState", u"Finished"_s);
        QTRY_VERIFY(m_app->workspace()
                        .finishes()
                        .status(u"lab-box"_s)
                        .endsWith(u"here or deleted: rented-1."));
        const auto isOff = [] {
            return lab::onHost("lab-box", u"ls /root/autodl-tmp"_s) == u"off";
        };
        QVERIFY(!isOff());
        m_app->clickTab(u"Files"_s);
        AWAIT_TEXT(*m_app, "filesTable", u"last.pt"_s);
        m_app->click("downloadAll");
        QTRY_VERIFY(isOff());
    }

    void cleanupTestCase() { m_app.reset(); }
};

TD_TEST_CLASS(ClusterWindowTest);
#include "ClusterWindowTest.moc"

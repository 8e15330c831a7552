#include "tests/gui/Scenes.h"

#include <QDir>

using namespace td;
using namespace td::test;

/// What needs no MindSpore. WorkloadsBench has the real MindInsight and the real cache server.
class FrameworksTest : public QObject
{
    Q_OBJECT

    static bool paneComesToShow(App &app, const QString &text)
    {
        return QTest::qWaitFor(
            [&] { return evaluate(app, u"document.body?.innerText"_s).toString() == text; },
            kPatienceMs);
    }

private slots:
    void initTestCase()
    {
        REQUIRE_LAB();
        App::resetSettings({{u"gpu"_s, {u"lab-server"_s}}});
    }

    void whatTheImageLacksIsSaidBeforeTheUpload()
    {
        const QTemporaryDir folder;
        lab::writeProject(folder.path(), "command: a\ndashboard: mindinsight\ncache: true");
        const auto result = lab::runCli({u"run"_s, folder.path(), u"lab-server"_s});
        QCOMPARE(result.code, 1);
        VERIFY_HAS(result.err, u"RUN pip install mindinsight"_s);
        VERIFY_HAS(result.err, u"neither cache_admin nor dataset-cache"_s);
        QCOMPARE(lab::onServer(u"docker images -q"_s), QString());
    }

    void aDashboardThatBindsItsLoopbackAndWhoseStarterExits()
    {
        const QTemporaryDir folder;
        writeFile(folder.filePath(u"mindinsight"_s),
                  readFile(QFINDTESTDATA("gui/loopback-dashboard/mindinsight")));
        writeFile(folder.filePath(u"Dockerfile"_s),
                  "FROM " + lab::image("python").toUtf8() +
                      "\nCOPY mindinsight /usr/bin/\nRUN chmod 755 /usr/bin/mindinsight\n");
        writeFile(folder.filePath(u"traindock.yaml"_s),
                  "name: net\ncommand: echo first >runs/name\ndashboard: mindinsight\n");
        App app;
        app.openFolder(folder.path());
        app.click("run");
        QVERIFY(paneComesToShow(app, u"first, writable: False"_s));

        app.click("projectsPageButton");
        app.type("command", u"echo second >runs/name"_s);
        app.click("run");
        QVERIFY(paneComesToShow(app, u"second, writable: False"_s));
        app.clickRow("runsList", u"net-1"_s);
        app.click("reloadDashboard");
        QVERIFY(paneComesToShow(app, u"first, writable: False"_s));

        const QString side = lab::onServer(
            u"docker ps -qf label=traindock.role=dashboard -f label=traindock.name=net-1"_s);
        VERIFY_HAS(lab::onServer(u"docker port "_s + side), u"-> 127.0.0.1:"_s);
        lab::onServer(u"docker exec %1 sh -c 'kill $(cat /tmp/daemon.pid)'"_s.arg(side));
        AWAIT_TEXT(app, "dashboardBanner", u"MindInsight has ended on gpu"_s);
        app.click("dashboardBanner/retry");
        QVERIFY(paneComesToShow(app, u"first, writable: False"_s));
    }

    void anImageWithNoFrameworkOrABrokenOneFailsItsTest()
    {
        const QTemporaryDir folder;
        writeFile(folder.filePath(u"Dockerfile"_s),
                  "FROM " + lab::image("python").toUtf8() +
                      "\nWORKDIR /app\nRUN echo 'import half_installed' >torch.py\n");
        lab::onDesktop(u"docker build -qt broken:1 "_s + folder.path());
        const auto result =
            lab::runCli({u"test-image"_s, u"broken:1"_s, u"lab-server"_s, u"--json"_s});
        const Json json = parseJson(result.out.toUtf8());
        QCOMPARE(result.code, 1);
        QCOMPARE(textOf(member(json, "outcome")), u"failed");
        QCOMPARE(member(json, "gpus").size(), 1U);

        App app;
        app.click("imagesPageButton");
        app.clickRow("imagesTable", lab::image("busybox"));
        app.click("testImage");
        AWAIT_TEXT(app, "testVerdict", u"found no PyTorch, TensorFlow or MindSpore"_s);
        app.clickRow("imagesList", u"gpu"_s);
        app.clickRow("imagesTable", u"broken:1"_s);
        app.click("testImage");
        AWAIT_TEXT(app, "testVerdict", u"PyTorch failed on gpu"_s);
        AWAIT_TEXT(app, "testOutput", u"No module named 'half_installed'"_s);
        app.screenshot("image-test-failed");
        QCOMPARE(lab::onServer(u"docker ps -aqf label=traindock.probe"_s), QString());
    }
};

TD_TEST_CLASS(FrameworksTest);
#include "FrameworksTest.moc"

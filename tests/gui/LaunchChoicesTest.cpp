#include "core/project/Project.h"
#include "tests/gui/WindowFixture.h"
#include "tests/support/SimulatedGpus.h"

#include <QMenu>

using namespace td;
using namespace td::test;

/// The ways to launch beside plain Run.
class LaunchChoicesTest : public QObject, WindowFixture
{
    Q_OBJECT

    void open(const QByteArray &yaml, const QByteArray &buildSteps = {})
    {
        lab::writeProject(m_folder->path(), "name: job\n" + yaml, buildSteps);
        m_app->openFolder(m_folder->path());
    }

private slots:
    void initTestCase() { REQUIRE_LAB(); }

    void init() { openWindow({{u"gpu"_s, {u"lab-server"_s}}, {u"other"_s, {u"lab-second"_s}}}); }

    void cleanup() { m_app.reset(); }

    void againWithEditsThenEvaluateAndResume()
    {
        open("command: echo $LR | tee runs/last.pt; cat /code\nenv: {LR: 0.1}",
             "RUN echo old >/code");
        m_app->click("run");
        AWAIT_TEXT(*m_app, "runLog", u"0.1\nold"_s);
        lab::writeProject(m_folder->path(),
                          "name: job\nevaluate: echo accuracy $(cat {checkpoint}); echo bye",
                          "RUN echo new >/code");
        const QByteArray file = readFile(projectFilePath(m_folder->path()));

        m_app->click("runAgain");
        m_app->click("showMore");
        m_app->type("env", u"LR=0.25"_s);
        m_app->pick("codeVersion", u"As it ran, in the same image"_s);
        m_app->screenshot("run-again");
        m_app->click("run");
        AWAIT_TEXT(*m_app, "runName", u"job-2"_s);
        AWAIT_TEXT(*m_app, "runLog", u"0.25\nold"_s);

        m_app->clickTab(u"Files"_s);
        m_app->clickRow("filesTable", u"last.pt"_s);
        m_app->click("evaluateFile");
        AWAIT_TEXT(*m_app, "filesTable", u"accuracy 0.25"_s);
        m_app->screenshot("evaluated");

        m_app->click("resumeFrom");
        AWAIT_TEXT(*m_app, "resume", u"cat /code --resume {checkpoint}"_s);
        QVERIFY(!m_app->find("command") && !m_app->find("evaluate"));
        m_app->screenshot("resume");
        AWAIT_TEXT(*m_app, "againSubtitle", u"with the code that wrote it"_s);
        m_app->pick("codeVersion", u"As it is now in "_s + m_folder->path());
        m_app->type("resume", u"cat {checkpoint} /code"_s);
        m_app->click("run");
        AWAIT_TEXT(*m_app, "runName", u"job-3"_s);
        AWAIT_TEXT(*m_app, "runLog", u"0.25\nnew"_s);
        QCOMPARE(readFile(projectFilePath(m_folder->path())), file);
    }

    void theCommandIsShownThenAShellServesAPort()
    {
        open("command: exit 1\ngpus: [3]", "WORKDIR /usr/src/app");
        m_app->screenshot("project");
        m_app->click("showMore");
        m_app->click("showAdvanced");
        m_app->type("ports", u"8124"_s);
        m_app->type("cpus", u"1"_s);
        m_app->screenshot("advanced");
        m_app->trigger("showCommand");
        AWAIT_TEXT(*m_app, "launchLog", u"--publish 127.0.0.1::8124 \\\n"_s);
        m_app->screenshot("command");
        QCOMPARE(lab::onServer(u"docker ps -aq"_s), QString());

        m_app->click("openLive");
        AWAIT_TEXT(*m_app, "liveName", u"job-live-1"_s);
        AWAIT_TEXT(*m_app, "syncBanner", u"code is in its image"_s);
        m_app->clickTab(u"Shell"_s);
        AWAIT_TEXT(*m_app, "shellTerminal", u"$"_s);
        m_app->enter("shellTerminal",
                     u"strings /proc/1/environ | grep ^NVIDIA_VIS >index.html; httpd -p 8124"_s);
        AWAIT_TEXT(*m_app, "port8124", u"127.0.0.1:8124"_s);
        QTRY_COMPARE(lab::pageAt(8124), u"NVIDIA_VISIBLE_DEVICES=3");
        m_app->screenshot("shell-and-port");
        m_app->click("endLive");
        m_app->click("endLiveDialog/accept"); // httpd is still running.
        // The page was written into the container, and is put among the results.
        AWAIT_TEXT(*m_app, "filesTable", u"index.html"_s);
    }

    void aRunOnTwoServersIsShownStoppedAndDeletedAsOne()
    {
        // DistributedBench has the real torchrun; here only its arguments matter.
        writeFile(m_folder->filePath(u"torchrun"_s), "#!/bin/sh\necho \"$@\"; exec sleep 999\n");
        open("command: python t.py\nlauncher: torchrun",
             "COPY torchrun /bin/\nRUN chmod +x /bin/torchrun");
        m_app->click("launchOptions");
        auto *menu = m_app->window().findChild<QMenu *>(u"launchOptionsMenu"_s);
        QTest::mouseClick(
            menu, Qt::LeftButton, {},
            menu->actionGeometry(menu->actions().at(menu->actions().size() - 3)).center());
        AWAIT_TEXT(*m_app, "launchOptions", u"On 2 servers"_s);
        m_app->click("run");
        AWAIT_TEXT(*m_app, "runLog", u"--node_rank=0"_s);
        QCOMPARE(m_app->text("runsList").count(u"job-1"_s), 1);
        QTest::keyClick(m_app->find("runMember"), Qt::Key_Down);
        AWAIT_TEXT(*m_app, "runLog", u"--node_rank=1"_s);
        m_app->screenshot("two-servers");

        m_app->click("stopRun");
        m_app->click("stopRunDialog/accept");
        AWAIT_TEXT(*m_app, "runState", u"Stopped"_s);
        QCOMPARE(lab::onServer(u"docker ps -q"_s) + lab::onSecond(u"docker ps -q"_s), QString());
        m_app->click("deleteRun");
        m_app->click("deleteDialog/accept");
        QTRY_COMPARE_WITH_TIMEOUT(lab::onServer(u"docker ps -aq"_s) +
                                      lab::onSecond(u"docker ps -aq"_s),
                                  QString(), kPatienceMs);
    }

    void anyServerTakesTheOneWithAFreeCard()
    {
        const SimulatedGpus gpus;
        gpus.setCards("bb");
        open("command: echo here\ngpus: 1");
        m_app->pick("runServer", u"Any server"_s);
        m_app->click("run");
        AWAIT_TEXT(*m_app, "runLog", u"here"_s);
        VERIFY_HAS(m_app->text("runSummary"), u"other"_s);
        lab::clearRuns("lab-second-root");
    }
};

TD_TEST_CLASS(LaunchChoicesTest);
#include "LaunchChoicesTest.moc"

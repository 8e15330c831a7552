#include "tests/gui/WindowFixture.h"

#include <QLineEdit>

using namespace td;
using namespace td::test;

/// Snapshots in the window: what goes, what ran, and running it again.
class CodeWindowTest : public QObject, WindowFixture
{
    Q_OBJECT

    [[nodiscard]] QString at(const char *name) const
    {
        return m_folder->filePath(QString::fromUtf8(name));
    }

    void awaitLog(const QString &run, const QString &fragment)
    {
        AWAIT_TEXT(*m_app, "runName", run);
        m_app->clickTab(u"Log"_s);
        AWAIT_TEXT(*m_app, "runLog", fragment);
        AWAIT_TEXT(*m_app, "runState", u"Finished"_s);
    }

private slots:
    void initTestCase() { REQUIRE_LAB(); }

    void init() { openWindow({{u"gpu"_s, {u"lab-server"_s}}, {u"other"_s, {u"lab-second"_s}}}); }

    void cleanup()
    {
        m_app.reset();
        lab::clearRuns("lab-second-root");
    }

    void fromTheSwitchToARepeatOnAnotherServer()
    {
        const QByteArray script =
            "echo \"version one $1\"\nmkdir -p runs\necho model >runs/best.pt\n";
        lab::writeProject(at("job"),
                          "name: job\nimage: {builder: server}\ncommand: sh train.sh\nevaluate: sh "
                          "train.sh {checkpoint}",
                          "COPY . .");
        writeFile(at("job/train.sh"), script);
        m_app->openFolder(at("job"));
        m_app->pick("runServer", u"gpu"_s);
        AWAIT_TEXT(*m_app, "switchBanner", u"Each edit now builds"_s);
        m_app->screenshot("code-switch");
        m_app->click("switchBanner/retry");
        VERIFY_HAS(readFile(at("job/traindock.yaml")), u"code: ."_s);
        m_app->click("run");
        awaitLog(u"job-1"_s, u"version one"_s);

        m_app->click("runAgain");
        m_app->type("command", u"sh train.sh varied"_s);
        m_app->click("run");
        awaitLog(u"job-2"_s, u"version one varied"_s);
        writeFile(at("job/train.sh"), QByteArray(script).replace("one", "two"));
        writeFile(at("job/lib/new.py"), "print('<b>')\n");
        m_app->click("rerun");
        AWAIT_TEXT(*m_app, "againSubtitle", u"the code as it is now"_s);
        awaitLog(u"job-3"_s, u"version two varied"_s);

        m_app->clickRow("runsList", u"job-1"_s);
        writeFile(at("job/huge.bin"), "x");
        QVERIFY(QFile::resize(at("job/huge.bin"), qint64(5) << 30));
        m_app->clickTab(u"Code"_s);
        QTRY_VERIFY(m_app->find("codeBanner/retry"));
        QVERIFY(QFile::remove(at("job/huge.bin")));
        m_app->click("codeBanner/retry");
        AWAIT_TEXT(*m_app, "codeSummary", u"since this run: 1 added, 1 changed"_s);
        QVERIFY(!m_app->find("codeBanner"));
        m_app->clickRow("codeChanges", u"train.sh"_s);
        AWAIT_TEXT(*m_app, "codeDiff", u"+echo \"version two"_s);
        m_app->screenshot("code-tab");
        m_app->pick("compareCodeWith", u"job-2 on gpu"_s);
        AWAIT_TEXT(*m_app, "codeSummary", u"the code is the same"_s);
        m_app->click("restoreCode");
        m_app->choosePath(at("back"));
        AWAIT_TEXT(*m_app, "codeBanner", u"The code of job-1 is in"_s);
        QCOMPARE(readFile(at("back/train.sh")), script);
        m_app->click("bakeRun");
        m_app->choosePath(at("baked.tar.gz"));
        AWAIT_TEXT(*m_app, "codeBanner", u"is saved as"_s);

        m_app->clickTab(u"Files"_s);
        m_app->clickRow("filesTable", u"best.pt"_s);
        m_app->click("evaluateFile");
        AWAIT_TEXT(*m_app, "launchWarning", u"The code has changed since"_s);
        m_app->screenshot("code-evaluate");
        m_app->click("run");
        AWAIT_TEXT(*m_app, "filesTable", u"version one /traindock/checkpoint/best.pt"_s);

        // Only the first server has the image and that code.
        m_app->clickTab(u"Code"_s);
        m_app->click("repeatRun");
        m_app->pick("runServer", u"other"_s);
        m_app->click("run");
        AWAIT_TEXT(*m_app, "runSummary", u"other"_s);
        awaitLog(u"job-1"_s, u"version one"_s);
    }

    void codeThatIsTooBigIsHeld()
    {
        lab::writeProject(at("job"), "name: job\ncode: .\ncommand: ls . images more");
        for (const char *name : {"job/old/a.pt", "job/images/1.jpg"})
            writeFile(at(name), "x");
        QVERIFY(QFile::resize(at("job/old/a.pt"), qint64(5) << 30));
        QVERIFY(QFile::resize(at("job/images/1.jpg"), 100'000));
        lab::onServer(u"mkdir -p -m 700 /data/more/closed; touch /data/more/2.jpg"_s);
        m_app->openFolder(at("job"));
        m_app->pick("runServer", u"gpu"_s);
        m_app->click("run");
        AWAIT_TEXT(*m_app, "launchBanner", u"most of all in “old”"_s);
        AWAIT_TEXT(*m_app, "snapshotSummary", u"leave something out"_s);
        m_app->screenshot("code-too-big");
        m_app->click("ignorePart0");
        AWAIT_TEXT(*m_app, "snapshotSummary", u"kB in 4 files"_s);
        m_app->click("datasetOfPart0");
        AWAIT_TEXT(*m_app, "snapshotSummary", u"in 3 files"_s);
        VERIFY_HAS(readFile(at("job/traindock.yaml")), u"local: images"_s);
        m_app->click("closeSnapshot");

        m_app->click("showMore");
        m_app->click("datasetRemove");
        m_app->click("addDataset");
        m_app->type("datasetAt", u"more"_s);
        m_app->type("datasetPath", u"/data"_s);
        m_app->click("datasetBrowse");
        m_app->clickRow("serverFolders", u"more"_s);
        QCOMPARE(m_app->find("serverFolderDialog")->findChild<QLineEdit *>()->text(),
                 u"/data/more");
        AWAIT_TEXT(*m_app, "serverFolders", u"2.jpg"_s);
        m_app->screenshot("code-browse");
        m_app->clickRow("serverFolders", u"closed"_s);
        QTRY_COMPARE(m_app->text("serverFolderPath"), u"/data/more");
        m_app->click("serverFolderDialog/accept");
        AWAIT_TEXT(*m_app, "datasetPath", u"/data/more"_s);
        m_app->clickTab(u"Launch"_s);
        m_app->click("rebuild");
        AWAIT_TEXT(*m_app, "runLog", u"2.jpg"_s);
    }
};

TD_TEST_CLASS(CodeWindowTest);
#include "CodeWindowTest.moc"

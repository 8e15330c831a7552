#include "tests/gui/WindowFixture.h"

#include <QDir>
#include <QImage>
#include <QStandardPaths>

using namespace td;
using namespace td::test;

/// Looking at results and tidying a server, in the window.
class StorageWindowTest : public QObject, WindowFixture
{
    Q_OBJECT

    static QString onRuns(const QString &script)
    {
        return lab::onServer(u"cd /home/trainer/.traindock/runs; "_s + script);
    }

    void press(const char *widget, Qt::Key key)
    {
        m_app->window().activateWindow();
        m_app->find(widget)->setFocus();
        QTRY_VERIFY(m_app->find(widget)->hasFocus());
        QTest::keyClick(m_app->find(widget), key);
    }

private slots:
    void initTestCase()
    {
        REQUIRE_LAB();
        openWindow({{u"gpu"_s, {u"lab-server"_s}}});
        const QString project = m_folder->filePath(u"job"_s);
        writeFile(m_folder->filePath(u"cats/cat.txt"_s), QByteArray(300'000, 'c'));
        writeFile(
            project + u"/train.sh"_s,
            "cp plot.png runs; cd runs; echo 'lr: <b>0.1</b>' >args.yaml\n"
            "printf 'epoch,loss\\n1,0.5\\n2,0.25\\n' >results.csv\n"
            "for n in 1 2 3 4; do seq 99999 >epoch-$n.onnx; sleep 0.05; done; echo b >best.onnx\n"
            "mkdir checkpoint-9; echo 1 >checkpoint-9/model-00001-of-00002.bin");
        QImage plot(300, 200, QImage::Format_RGB32);
        plot.fill(Qt::darkCyan);
        QVERIFY(plot.save(project + u"/plot.png"_s));
        lab::writeProject(project, "name: job\ncode: .\noutputs: runs\ncommand: sh train.sh\n"
                                   "datasets: [{local: ../cats, at: /data}]");
        for (int count = 0; count < 4; ++count) {
            const auto result =
                lab::runCli({u"run"_s, project, u"lab-server"_s, u"--wait"_s, u"--trust"_s});
            QVERIFY2(result.code == 0, qPrintable(result.err));
        }
        m_app->click("runsPageButton");
        m_app->clickRow("runsList", u"job-1"_s);
        m_app->clickTab(u"Files"_s);
    }

    void filesArePreviewed()
    {
        AWAIT_TEXT(*m_app, "filesTable", u"checkpoint-9  (Unfinished)"_s);
        QVERIFY(!m_app->find("filePreview"));
        m_app->clickRow("filesTable", u"args.yaml"_s);
        AWAIT_TEXT(*m_app, "previewText", u"lr: <b>0.1</b>"_s);
        m_app->clickRow("filesTable", u"plot.png"_s);
        QTRY_VERIFY(m_app->find("previewPicture"));
        m_app->screenshot("preview-picture");
        m_app->clickRow("filesTable", u"results.csv"_s);
        AWAIT_TEXT(*m_app, "previewTable", u"2 0.25"_s);
        m_app->screenshot("preview-table");
    }

    void singleCheckpointsAndAllButTheLastAreDeleted()
    {
        m_app->clickRow("filesTable", u"epoch-2.onnx"_s);
        press("filesTable", Qt::Key_Delete);
        AWAIT_TEXT(*m_app, "tidyLoss", u"one file"_s);
        m_app->click("tidyDialog/accept");
        QTRY_VERIFY(!m_app->text("filesTable").contains(u"epoch-2"));

        m_app->trigger("clearCheckpoints");
        AWAIT_TEXT(*m_app, "tidyList", u"epoch-3.onnx"_s);
        m_app->screenshot("clear-checkpoints");
        m_app->click("tidyDialog/accept");
        QTRY_COMPARE(onRuns(u"cd job-1*/outputs; echo *.onnx"_s), u"best.onnx epoch-4.onnx");
    }

    void aRuleSaysWhatItLeaves()
    {
        m_app->clickRow("runsList", u"job-2"_s);
        m_app->clickTab(u"Files"_s);
        m_app->type("keepPatterns", u"*.onnx"_s);
        m_app->pick("keepWhen", u"At the end"_s);
        m_app->click("keepOnlySome");
        const QDir home(QStandardPaths::writableLocation(QStandardPaths::DownloadLocation) + u'/' +
                        onRuns(u"echo job-2*"_s));
        QTRY_COMPARE(home.entryList(QDir::Files).join(u' '),
                     u"best.onnx epoch-2.onnx epoch-3.onnx epoch-4.onnx");
        AWAIT_TEXT(*m_app, "keepLeft", u"Left on the server: 5 files"_s);
        m_app->screenshot("keep-some");
    }

    void severalRunsAreDownloadedAndThenDeleted()
    {
        const QString id = onRuns(u"echo job-4*"_s);
        m_app->clickRow("runsList", u"job-4"_s);
        m_app->clickRow("runsList", u"job-3"_s, Qt::ControlModifier);
        press("runsList", Qt::Key_Delete);
        AWAIT_TEXT(*m_app, "lossNotice", u"18 files"_s);
        m_app->screenshot("delete-several");
        m_app->click("downloadThenDelete");
        QTRY_VERIFY(!m_app->text("runsList").contains(u"job-3") &&
                    !m_app->text("runsList").contains(u"job-4"));
        const QDir home(QStandardPaths::writableLocation(QStandardPaths::DownloadLocation) + u'/' +
                        id);
        QCOMPARE(readFile(home.filePath(u"best.onnx"_s)), "b\n");
        QCOMPARE(readFile(home.filePath(u"incomplete/checkpoint-9/model-00001-of-00002.bin"_s)),
                 "1\n");
    }

    void storageSaysWhatCanGo()
    {
        m_app->click("serversPageButton");
        m_app->clickRow("serversList", u"gpu"_s);
        m_app->clickTab(u"Storage"_s);
        AWAIT_TEXT(*m_app, "storageTable", u"Docker's images"_s);
        VERIFY_HAS(m_app->text("storageTable"), u"Only on the server: 6 files"_s);
        VERIFY_HAS(m_app->text("storageTable"), u"cats Datasets"_s);
        m_app->click("selectSafe");
        m_app->screenshot("storage");
        m_app->click("removeStored");
        AWAIT_TEXT(*m_app, "dialogText", u"cats"_s);
        m_app->click("removeStoredDialog/accept");
        QTRY_COMPARE(onRuns(u"find .snap* -size +250k | wc -l"_s), u"0");
        QTRY_VERIFY(m_app->text("storageTable").contains(u"job-1") &&
                    !m_app->text("storageTable").contains(u"cats"));

        m_app->clickRow("storageTable", u"job-1"_s);
        press("storageTable", Qt::Key_Delete);
        AWAIT_TEXT(*m_app, "deleteDialog/accept", u"Delete anyway"_s);
        m_app->click("deleteDialog/accept");
        QTRY_COMPARE(onRuns(u"ls | wc -l"_s), u"1");
    }

    void aLiveRunWarnsOfAFullDisk()
    {
        m_app.reset();
        lab::clear();
        lab::onServer(
            u"install -d -o trainer /small; mount -t tmpfs -o size=200m,uid=$(id -u trainer) none /small"_s);
        const auto tidy = qScopeGuard([this] {
            m_app.reset();
            lab::clear();
            lab::onServer(u"umount -l /small; rmdir /small"_s);
        });
        SavedServer server{u"gpu"_s, {u"lab-server"_s}};
        server.runRoot = u"/small/runs"_s;
        openWindow({server});
        runJob("name: job\ncommand: sleep 999");
        m_app->click("launchWarning/retry");
        AWAIT_TEXT(*m_app, "newsBanner", u"The disk on gpu is filling up"_s);
        m_app->screenshot("disk-fills");
    }
};

TD_TEST_CLASS(StorageWindowTest);

#include "StorageWindowTest.moc"

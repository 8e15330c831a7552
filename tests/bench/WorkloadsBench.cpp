#include "core/base/Text.h"
#include "core/metrics/Metrics.h"
#include "core/run/RunList.h"
#include "core/sync/Wholeness.h"
#include "tests/gui/Scenes.h"
#include "tests/support/Samples.h"

#include <QDir>
#include <QElapsedTimer>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QUrl>

#include <fcntl.h>

using namespace td;
using namespace td::test;

/// Real frameworks take longer than App waits by itself.
#define AWAIT_SLOW(name, fragment)                                                                 \
    do {                                                                                           \
        awaitUnlessFailed([&] { return m_app->text(name).contains(fragment); });                   \
        VERIFY_HAS(m_app->text(name), fragment);                                                   \
    } while (false)

/// The projects in tests/workloads, through the window, on the CPU; see docs/performance.md.
class WorkloadsBench : public QObject
{
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;
    std::optional<App> m_app;
    QElapsedTimer m_clock;

    bool awaitUnlessFailed(const std::function<bool()> &condition)
    {
        const auto hasFailed = [this] {
            return QTest::currentTestFailed() || m_app->find("launchBanner") ||
                   m_app->find("dashboardBanner") || m_app->text("runState") == u"Failed";
        };
        // Asked without pause, a page would never get round to drawing.
        for (const QDeadlineTimer end(4 * kPatienceMs);
             !end.hasExpired() && !condition() && !hasFailed();)
            QTest::qWait(300);
        return condition();
    }

    void note(const char *what) { qInfo("%4lld s: %s", m_clock.elapsed() / 1000, what); }

    void copyProject(const char *name)
    {
        lab::addedImage(name);
        const QString source = QFINDTESTDATA(u"workloads/"_s + QLatin1StringView(name));
        lab::onDesktop(Command{"cp", "-r", source + u"/."_s, m_folder->path()}.toShell());
    }

    void runProject()
    {
        m_app->openFolder(m_folder->path());
        m_app->click("run");
        AWAIT_SLOW("runName", u"-1"_s);
        note("built, shipped and started");
    }

    /// Leaves the window on the run's Files tab, and gives what it shows beside the checkpoint.
    QString evaluateCheckpoint(const QString &run, const QString &path)
    {
        m_app->clickTab(u"Files"_s);
        m_app->clickRow("filesTable", path);
        m_app->click("evaluateFile");
        const QRegularExpression result(path + uR"( .*\d:\d\d\S* (.*\d\.\d+.*) (?:No|Yes) )"_s);
        awaitUnlessFailed([this] {
            return m_app->text("runsList")
                .contains(QRegularExpression(u"-eval-1 .*(Finished|Failed)"_s));
        });
        m_app->clickRow("runsList", run);
        m_app->clickTab(u"Files"_s);
        awaitUnlessFailed([&] { return m_app->text("filesTable").contains(result); });
        const QString shown = result.match(m_app->text("filesTable")).captured(1).trimmed();
        note(qPrintable(u"evaluated: "_s + shown));
        return shown;
    }

    void compareScalars(const QString &name)
    {
        const auto server = lab::machine();
        RunMetrics metrics;
        VERIFY_OK(refreshMetrics(server->host(), *findRun(*server, name, {}), metrics, {}));
        const QUrl dashboard(m_app->text("dashboardUrl"));
        QTRY_COMPARE_WITH_TIMEOUT(differenceFromTensorBoard(dashboard, metrics.scalars), QString(),
                                  20'000);
        note(qPrintable(u"%1 curves equal TensorBoard's"_s.arg(curvesOf(metrics.scalars).size())));
    }

    void testImage(const char *name, const QString &framework)
    {
        m_app->click("imagesPageButton");
        m_app->clickRow("imagesTable", lab::addedImage(name));
        m_app->click("testImage");
        QTRY_VERIFY_WITH_TIMEOUT(m_app->find("testVerdict"), 4 * kPatienceMs);
        VERIFY_HAS(m_app->text("testVerdict"), framework);
        VERIFY_HAS(m_app->text("testVerdict"), u"works on gpu, but computed only on the CPU"_s);
        note("image tested");
    }

    /// Its charts are canvases, so this asks the first for the points that it was given.
    int mindInsightPoints()
    {
        return evaluate(*m_app,
                        u"document.querySelector('.cl-scalar-manage canvas') && "
                        u"document.querySelector('.cl-scalar-manage').__vue__.originDataArr[0]"
                        u".charObj.getOption().series[0].data.length"_s)
            .toInt();
    }

private slots:
    void initTestCase() { REQUIRE_LAB(); }

    void init()
    {
        m_folder.emplace();
        App::resetSettings({{u"gpu"_s, {u"lab-server"_s}}});
        m_app.emplace();
        m_clock.start();
    }

    void cleanup()
    {
        if (QTest::currentTestFailed()) {
            m_app->screenshot("failure");
            qInfo().noquote() << m_app->text("launchBanner") << m_app->text("filesTable")
                              << lab::onServer(
                                     u"docker ps -aq | xargs -rn1 docker logs -n 30 2>&1"_s);
        }
        m_app.reset();
        lab::clearRuns();
    }

    void yoloWithNoNetworkToAFetchedBestPt()
    {
        copyProject("yolov5");
        lab::onDesktop(u"cd %1; python3 make_shapes.py shapes"_s.arg(m_folder->path()));
        runProject();
        AWAIT_SLOW("runState", u"Finished"_s);
        note("trained");
        const QString id = lab::onServer(u"ls /home/trainer/.traindock/runs"_s);
        QCOMPARE(lab::onServer(u"docker inspect -f {{.HostConfig.NetworkMode}} traindock-"_s + id),
                 u"none");
        QVERIFY(awaitUnlessFailed([this] { return curveLength(*m_app) >= 12; }));
        m_app->screenshot("yolov5-dashboard");
        compareScalars(u"yolov5-1"_s);

        const QString best = u"shapes/weights/best.pt"_s;
        m_app->clickTab(u"Files"_s);
        m_app->clickRow("filesTable", best);
        m_app->click("downloadSelected");
        AWAIT_SLOW("downloadBanner", u"Downloaded one file"_s);
        const QDir downloads(QStandardPaths::writableLocation(QStandardPaths::DownloadLocation));
        const QByteArray fetched = readFile(downloads.filePath(id + u'/' + best));
        QVERIFY(fetched.size() > 1'000'000);
        VERIFY_HAS(
            lab::onServer(u"sha256sum /home/trainer/.traindock/runs/%1/outputs/%2"_s.arg(id, best)),
            sha256Hex(fetched));
        note("best.pt fetched");

        const QString result = evaluateCheckpoint(u"yolov5-1"_s, best);
        m_app->screenshot("yolov5-evaluated");
        QVERIFY2(result.startsWith(u"all 8 8 "), qPrintable(result));
        testImage("yolov5", u"PyTorch 2."_s);
    }

    void yoloIsStoppedAndResumed()
    {
        copyProject("yolov5");
        lab::onDesktop(
            u"cd %1; python3 make_shapes.py shapes\n"
            u"sed -i 's/epochs 12/epochs 900/; s/: tensorboard/: none/' traindock.yaml"_s.arg(
                m_folder->path()));
        runProject();
        AWAIT_SLOW("runLog", u" 3/899 "_s);
        m_app->click("stopRun");
        m_app->click("stopRunDialog/accept");
        AWAIT_SLOW("runState", u"Stopped"_s);
        m_app->clickTab(u"Files"_s);
        // YOLOv5 does not catch the stop, which may therefore fall into its writing of last.pt.
        m_app->clickRow("filesTable", u"shapes/weights/epoch2.pt"_s);
        m_app->click("resumeFrom");
        m_app->click("run");
        AWAIT_SLOW("runName", u"yolov5-2"_s);
        AWAIT_SLOW("runLog", u" 4/899 "_s);
        VERIFY_HAS(m_app->text("runLog"), u"epoch2.pt from epoch 3"_s);
        note("resumed");
    }

    void kerasWithItsTensorBoard()
    {
        copyProject("keras");
        runProject();
        AWAIT_SLOW("runState", u"Finished"_s);
        note("trained");
        QVERIFY(awaitUnlessFailed([this] { return curveLength(*m_app) >= 20; }));
        note("curves drawn");
        m_app->screenshot("keras-dashboard");
        compareScalars(u"keras-1"_s);
        const QString result = evaluateCheckpoint(u"keras-1"_s, u"best.keras"_s);
        QVERIFY2(result.section(u' ', 1).toDouble() > 0.9, qPrintable(result));
        testImage("keras", u"TensorFlow 2."_s);
    }

    void realCheckpointsAreJudgedRightly()
    {
        const auto write = [this](const char *image, const char *code) {
            lab::onDesktop(Command{"docker", "run", "--rm", "-v", m_folder->path() + u":/out"_s,
                                   "-w", "/out", lab::addedImage(image), "python3", "-c", code}
                               .toShell());
        };
        write("yolov5", "import torch; torch.save(torch.ones(99999), 'a.pt')");
        write("keras",
              "import h5py, keras, numpy, os\n"
              "model = keras.Sequential([keras.Input([9]), keras.layers.Dense(999)])\n"
              "model.save('a.keras'); model.save('a.h5')\n"
              "file = h5py.File('killed.h5', 'w'); file['a'] = numpy.ones(99999); os._exit(0)");
        const auto judge = [this](const QString &name, qint64 cut) {
            writeFile(m_folder->filePath(u"copy"_s),
                      readFile(m_folder->filePath(name)).chopped(cut));
            return wholenessOf(Fd(::open(qPrintable(m_folder->filePath(u"copy"_s)), O_RDONLY)),
                               name.toUtf8());
        };
        for (const QString &name : {u"a.pt"_s, u"a.keras"_s, u"a.h5"_s})
            QVERIFY2(judge(name, 0) == Wholeness::Whole && judge(name, 1) == Wholeness::Broken,
                     qPrintable(name));
        QCOMPARE(judge(u"killed.h5"_s, 0), Wholeness::Broken);
    }

    void mindSporeWithMindInsightAndTheCache()
    {
        copyProject("mindspore");
        runProject();
        AWAIT_SLOW("cacheStatus", u"Rows: 512 "_s);
        note("512 rows cached");
        QVERIFY(awaitUnlessFailed([this] { return mindInsightPoints() >= 5; }));
        const int drawn = mindInsightPoints();
        QVERIFY(awaitUnlessFailed([&] { return mindInsightPoints() >= drawn + 10; }));
        note("a live curve drawn");
        AWAIT_SLOW("runsList", u"loss"_s);
        m_app->screenshot("mindinsight");

        m_app->clickTab(u"Log"_s);
        m_app->click("stopRun");
        m_app->click("stopRunDialog/accept");
        AWAIT_SLOW("runState", u"Stopped"_s);
        AWAIT_SLOW("runLog", u"stopped; saved"_s);
        AWAIT_SLOW("runLog", u"has been stopped successfully"_s);
        QVERIFY(!m_app->find("cacheStatus"));
        note("stopped");

        const QString result = evaluateCheckpoint(u"mindspore-1"_s, u"last.ckpt"_s);
        m_app->screenshot("mindspore-evaluated");
        QVERIFY2(result.section(u' ', 1).toDouble() > 0.9, qPrintable(result));
        testImage("mindspore", u"MindSpore 2."_s);
        m_app->screenshot("image-test");
        VERIFY_HAS(m_app->text("testOutput"), u"multiplication calculation is correct"_s);
    }

    void twoRunsOnTheHostsNetworkEachHaveACacheAndAMindInsight()
    {
        copyProject("mindspore");
        const auto start = [this](const QString &name, const QByteArray &command) {
            writeFile(m_folder->filePath(u"traindock.yaml"_s),
                      "name: two\ncache: true\nnetwork: host\nipc: host\n"
                      "dashboard: mindinsight\ncommand: " +
                          command);
            const auto result = lab::runCli(
                {u"run"_s, m_folder->path(), u"lab-server"_s, u"--trust"_s, u"--name"_s, name});
            QVERIFY2(result.code == 0, qPrintable(result.err));
        };
        const QString segments = u"tail -n +2 /proc/sysvipc/shm | wc -l"_s;
        const int before = lab::onServer(segments).toInt();
        start(u"long"_s, "python train.py --epochs 900");
        start(u"short"_s, "python train.py --epochs 2; exit 7");
        QCOMPARE(lab::onServer(u"docker wait $(docker ps -aqf name=short-......$)"_s), u"7");
        VERIFY_HAS(lab::runCli({u"logs"_s, u"lab-server"_s, u"short"_s}).out, u"epoch 2 loss"_s);

        m_app->click("runsPageButton");
        m_app->clickRow("runsList", u"long"_s);
        AWAIT_SLOW("cacheStatus", u"Rows: 512 "_s);
        QVERIFY(awaitUnlessFailed([this] { return mindInsightPoints() >= 5; }));
        QProcess watch;
        lab::startCli(watch, {u"watch"_s, u"lab-server"_s, u"short"_s});
        QVERIFY(watch.waitForReadyRead(4 * kPatienceMs));
        const QUrl other(QString::fromUtf8(watch.readLine().trimmed()));
        QVERIFY(other != QUrl(m_app->text("dashboardUrl")));
        VERIFY_HAS(lab::pageAt(other.port()), u"</html>"_s);
        watch.terminate();
        lab::finishCli(watch);

        QVERIFY(lab::onServer(segments).toInt() > before);
        m_app->click("stopRun");
        m_app->click("stopRunDialog/accept");
        AWAIT_SLOW("runState", u"Stopped"_s);
        QCOMPARE(lab::onServer(segments).toInt(), before);
        note("both ended");
    }
};

TD_TEST_CLASS(WorkloadsBench);
#include "WorkloadsBench.moc"

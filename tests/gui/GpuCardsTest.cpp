#include "tests/gui/App.h"
#include "tests/support/SimulatedGpus.h"
#include "ui/gpus/GpuTile.h"

#include <QApplication>

using namespace td;
using namespace td::test;

class GpuCardsTest : public QObject
{
    Q_OBJECT

    static ui::GpuTile *tile(const App &app, const char *name)
    {
        return qobject_cast<ui::GpuTile *>(app.find(name));
    }

private slots:
    void initTestCase() { REQUIRE_LAB(); }
    void cleanupTestCase()
    {
        if (lab::problem().isEmpty())
            lab::clear();
    }

    void cardsArePickedAndThenShowTheirHolder()
    {
        SimulatedGpus gpus;
        gpus.setCards("biiibuml");
        gpus.useAsAccount(0, u"visitor"_s);
        const QTemporaryDir folder;
        const QString file = folder.filePath(u"traindock.yaml"_s);
        lab::writeProject(folder.path(), "name: <b>net\ngpus: 2\n"
                                         "command: echo got $NVIDIA_VISIBLE_DEVICES; sleep 900");
        App::resetSettings({{u"gpu"_s, {u"lab-server"_s}}, {u"other"_s, {u"lab-visitor"_s}}});
        App app;
        app.openFolder(folder.path());
        AWAIT_TEXT(app, "gpuPicker/gpu0", u"visitor (python3"_s);
        QVERIFY(tile(app, "gpu1")->isLikely() && !tile(app, "gpu3")->isLikely());
        QVERIFY(!tile(app, "gpu7")->isEnabled());
        app.screenshot("picker-count");

        app.click("gpuPicker/gpu1");
        app.click("gpuPicker/gpu3");
        app.click("gpuPicker/gpu1");
        QCOMPARE(app.text("gpuValue"), u"3");
        QCOMPARE(tile(app, "gpu1")->nextInFocusChain(), tile(app, "gpu2"));
        QTest::keyClick(tile(app, "gpu2"), Qt::Key_Space);
        QVERIFY(tile(app, "gpu2")->isChecked() && !tile(app, "gpu1")->isChecked());
        QTRY_VERIFY(readFile(file).contains("gpus: [2, 3]"));
        app.screenshot("picker-chosen");
        app.click("run");
        AWAIT_TEXT(app, "runLog", u"got 2,3"_s);

        app.click("serversPageButton");
        AWAIT_TEXT(app, "gpusOf-gpu/gpu2", u"trainer (run <b>net-1)"_s);
        AWAIT_TEXT(app, "gpusOf-gpu/summary", u"1 of 8 idle"_s);
        AWAIT_TEXT(app, "gpusOf-other/gpu0", u"visitor (python3"_s);
        QVERIFY(!tile(app, "gpusOf-gpu/gpu2")->toolTip().contains(u"<b>"));
        app.screenshot("all-gpus");

        app.click("gpusOf-gpu/gpu2");
        AWAIT_TEXT(app, "gpuCard3/holders", u"trainer (run <b>net-1)\ntraindock-"_s);
        AWAIT_TEXT(app, "toolkitCheck", u"--gpus"_s);
        QCOMPARE(app.text("gpuCard0/power"), u"312/350 W");
        QCOMPARE(app.text("gpuCard7/state"), u"Lost");
        app.screenshot("gpu-cards");
        gpus.setCards("bbiibuml");
        AWAIT_TEXT(app, "gpuCard1/temperature", u"78 °C"_s);

        gpus.setFault(
            u"echo 'Failed to initialize NVML: Driver/library version mismatch'; exit 18"_s);
        AWAIT_TEXT(app, "gpuBanner", u"the old one is still loaded"_s);
        QVERIFY(!app.find("gpuCard0"));
        app.screenshot("driver-fault");
        app.click("runsPageButton");
        AWAIT_TEXT(app, "runState", u"Running"_s);
    }

    void aRunWaitsForItsGpus()
    {
        lab::clear();
        const SimulatedGpus gpus;
        gpus.setCards("bbib");
        const QTemporaryDir folder;
        lab::writeProject(folder.path(), "name: net\ngpus: 2\ncommand: sleep 900");
        App::resetSettings({{u"gpu"_s, {u"lab-server"_s}}});
        App app;
        app.openFolder(folder.path());
        AWAIT_TEXT(app, "gpuHint", u"has 1 idle"_s);
        app.click("run");
        AWAIT_TEXT(app, "launchBanner", u"GPU 0, 1, 3: "_s);
        app.screenshot("gpus-busy");
        app.click("launchBanner/retry");
        AWAIT_TEXT(app, "runState", u"Waiting"_s);
        app.screenshot("waiting-run");

        app.click("serversPageButton");
        AWAIT_TEXT(app, "gpusOf-gpu/notes", u"trainer (run net-1) waits for 2 GPUs"_s);
        app.screenshot("waiting");
        gpus.setCards("ibib");
        AWAIT_TEXT(app, "gpusOf-gpu/gpu0", u"trainer (run net-1)"_s);
        app.click("runsPageButton");
        AWAIT_TEXT(app, "runState", u"Running"_s);
    }
};

TD_TEST_CLASS(GpuCardsTest);
#include "GpuCardsTest.moc"

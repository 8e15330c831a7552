#include "core/results/Keep.h"
#include "tests/gui/App.h"
#include "tests/support/Samples.h"
#include "tests/support/SimulatedGpus.h"
#include "ui/runs/RunsPage.h"

#include <QDirIterator>

using namespace td;
using namespace td::test;

/// A researcher tries six learning rates, on a project that only writes a CSV file and checkpoints.
class SweepWindowTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_project;
    QTemporaryDir m_downloads;
    std::optional<SimulatedGpus> m_gpus;
    std::optional<App> m_app;
    int m_clicks = 0;

    bool eventFilter(QObject *watched, QEvent *event) override
    {
        m_clicks +=
            event->type() == QEvent::MouseButtonPress && qobject_cast<QAbstractButton *>(watched)
                ? 1
                : 0;
        return false;
    }

private slots:
    void initTestCase()
    {
        REQUIRE_LAB();
        m_gpus.emplace();
        m_gpus->setCards("bbb");
        lab::writeProject(
            m_project.path(),
            "name: digits\ncode: .\ngpus: 1\ncommand: sh train.sh --lr 0.01 --epochs 4");
        writeFile(m_project.filePath(u"config.yaml"_s), "model: {depth: 18, width: 64}\n");
        // The highest rate has the lowest training loss, and 0.003 validates best, at its third
        // epoch.
        writeFile(m_project.filePath(u"weights"_s), zipOf("weights"));
        writeFile(m_project.filePath(u"train.sh"_s),
                  "echo step,loss,val/acc >metrics.csv\nfor epoch in $(seq $4); do\n"
                  "awk -v lr=$2 -v e=$epoch 'BEGIN { d = (lr - 0.003) / (lr + 0.003)\n"
                  "loss = 1 / (1 + e * (1 + 20 * lr)); acc = 0.95 - d * d * 0.09 - (e - 3) * (e - "
                  "3) / 50\n"
                  "print e * 100 \",\" loss \",\" acc }' >>metrics.csv\n"
                  "cp weights step-${epoch}00.pt; echo Epoch $epoch/$4; done");
        App::resetSettings({{u"gpu"_s, {u"lab-server"_s}}});
        m_app.emplace();
        VERIFY_OK(m_app->workspace().changeSettings([this](Settings &settings) -> Result<> {
            settings.preferences.downloads = m_downloads.path();
            return {};
        }));
        m_app->openFolder(m_project.path());
        qApp->installEventFilter(this);
    }

    void sixTrialsAreQueuedInAFewClicks()
    {
        m_app->click("showSweep");
        m_app->type("values lr", u"0.1, 0.03, 0.01, 0.003, 0.001, 0.0003"_s);
        const int fields = 1;
        AWAIT_TEXT(*m_app, "trialCount", u"6 trials"_s);
        AWAIT_TEXT(*m_app, "run", u"Run 6 trials"_s);
        QCOMPARE(m_app->text("command"), u"sh train.sh --lr {lr} --epochs 4");
        m_app->screenshot("sweep-form");
        m_app->click("run");
        AWAIT_TEXT(*m_app, "groupSummary", u"Waiting 6  ·  its next trial is number 1"_s);
        QVERIFY(std::exchange(m_clicks, 0) + fields <= 6);
        VERIFY_HAS(m_app->text("runTable"), u"digits-sweep-1-6 ☆ Waiting, no. 6 0.0003"_s);
        m_app->screenshot("sweep-waiting");
    }

    void theQueueIsChangedInTheWindow()
    {
        m_app->clickRow("runTable", u"digits-sweep-1-6"_s);
        m_app->find("runTable")->actions().at(3)->trigger();
        AWAIT_TEXT(*m_app, "runTable", u"digits-sweep-1-6 ☆ Waiting, no. 1"_s);
        m_app->click("pauseSweep");
        AWAIT_TEXT(*m_app, "groupState", u"Paused"_s);
        m_app->click("addTrials");
        m_app->type("addTrialsDialog/values lr", u"0.3"_s);
        m_app->screenshot("sweep-add");
        m_app->click("accept");
        AWAIT_TEXT(*m_app, "runTable", u"digits-sweep-1-7 ☆ Waiting, no. 7 0.3"_s);
        m_gpus->setCards("bii");
        m_app->click("pauseSweep");
        AWAIT_TEXT(*m_app, "groupSummary", u"Finished 7"_s);
    }

    void theBestCheckpointComesHomeInOneClick()
    {
        m_clicks = 0;
        AWAIT_TEXT(*m_app, "bestRun", u"The best is digits-sweep-1-4, with val/acc 0.95."_s);
        QTRY_COMPARE(m_app->text("runTable").count(u" 0."), 21);
        QVERIFY(m_app->text("runTable").startsWith(u"digits-sweep-1-4 ☆ Finished 0.003 0.95 "));
        m_app->screenshot("sweep-table");
        m_app->click("fetchBest");
        AWAIT_TEXT(*m_app, "groupBanner",
                   u"step-300.pt. Of those that were saved, it has the best val/acc."_s);
        QCOMPARE(m_clicks, 1);
        QDirIterator home(m_downloads.path(), {u"*.pt"_s}, QDir::Files,
                          QDirIterator::Subdirectories);
        QCOMPARE(readFile(home.next()), zipOf("weights"));
        QVERIFY(!home.hasNext());
    }

    void runsAreStarredRenamedFilteredAndExported()
    {
        m_app->clickRow("runTable", u"digits-sweep-1-4"_s);
        const QList<QAction *> actions = m_app->find("runTable")->actions();
        actions.at(0)->trigger();
        AWAIT_TEXT(*m_app, "runTable", u"★"_s);
        actions.at(1)->trigger();
        m_app->enter("newRunName", u"=最好"_s);
        AWAIT_TEXT(*m_app, "runTable", u"=最好 ★"_s);
        actions.at(2)->trigger();
        m_app->enter("runTags", u"paper, final"_s);
        AWAIT_TEXT(*m_app, "runTable", u"paper, final"_s);
        m_app->type("filterTable", u"starred lr<0.01"_s);
        m_app->click("exportTable");
        m_app->choosePath(m_downloads.filePath(u"table.csv"_s));
        AWAIT_TEXT(*m_app, "groupBanner", u"Saved the table"_s);
        VERIFY_HAS(readFile(m_downloads.filePath(u"table.csv"_s)),
                   u"val/acc,loss,starred,best\r\n'=最好,finished,\"paper, final\",0.003,0.95,"_s);
        m_app->type("filterTable", {});
    }

    void curvesAndParametersArePlotted()
    {
        m_app->clickTab(u"Curves"_s);
        AWAIT_TEXT(*m_app, "groupCurve0", u"val/acc\ndigits-sweep-1-1  0.85"_s);
        m_app->screenshot("sweep-curves");
        m_app->clickTab(u"Parameters"_s);
        AWAIT_TEXT(*m_app, "goalPlot0", u"val/acc by lr"_s);
        m_app->screenshot("sweep-parameters");
        m_app->clickRow("runsList", u"digits-sweep-1-2"_s);
        m_app->clickTab(u"Curves"_s);
        AWAIT_TEXT(*m_app, "curve1", u"val/acc\n0.869"_s);
        m_app->screenshot("run-curves");
    }

    void aChangedConfigShowsAmongTheDifferences()
    {
        writeFile(m_project.filePath(u"config.yaml"_s), "model: {depth: 50, width: 64}\n");
        m_app->trigger("showProjects");
        m_app->click("runOnce");
        AWAIT_TEXT(*m_app, "runName", u"digits-1"_s);
        m_app->clickRow("runsList", u"digits-sweep-1"_s);
        m_app->clickRow("runsList", u"digits-sweep-1-1"_s);
        m_app->clickRow("runsList", u"digits-1"_s, Qt::ControlModifier);
        m_app->clickTab(u"Differences"_s);
        AWAIT_TEXT(*m_app, "differences", u"config.yaml: model.depth 50 18"_s);
        VERIFY_HAS(m_app->text("differences"), u"lr 0.01 0.1"_s);
        m_app->screenshot("sweep-differences");
        m_app->clickRow("runsList", u"digits"_s);
        AWAIT_TEXT(*m_app, "groupSummary", u"Finished 8"_s);
    }

    void theListRemembersItsOrderAndWidth()
    {
        m_app->pick("sortRuns", u"Best"_s);
        m_app->window().findChild<ui::RunsPage *>()->setListWidth(400);
        m_app->window().close();
        m_app.emplace();
        QTRY_COMPARE(m_app->text("runsList").section(u'\n', 1, 1).left(14), u"digits-sweep-1");
        QCOMPARE(m_app->window().findChild<ui::RunsPage *>()->order(), ui::RunOrder::Best);
        QCOMPARE(m_app->find("listPane")->width(), 400);
    }

    void cleanupTestCase()
    {
        m_app.reset();
        m_gpus.reset();
    }
};

TD_TEST_CLASS(SweepWindowTest);
#include "SweepWindowTest.moc"

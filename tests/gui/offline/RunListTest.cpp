#include "core/run/RunCache.h"
#include "tests/gui/App.h"
#include "ui/runs/RunView.h"

using namespace td;
using namespace td::test;

/// The list of runs, filled from the cache of a server that cannot be reached.
class RunListTest : public QObject
{
    Q_OBJECT

    static constexpr int kRuns = 20;

    static QStringList viewedRuns(App &app)
    {
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        QStringList names;
        for (const auto *view : app.window().findChildren<ui::RunView *>())
            names.append(view->findChild<QWidget *>(u"runName"_s)->property("text").toString());
        return names;
    }

private slots:
    void init()
    {
        const SavedServer server{u"away"_s, {u"127.0.0.1"_s, u"nobody"_s, 1}};
        App::resetSettings({server});
        QList<Run> runs(kRuns);
        for (int number = 0; Run & run : runs) {
            run.record.id = run.record.name = u"net-%1"_s.arg(number);
            run.record.created = QDateTime::fromSecsSinceEpoch(1'700'000'000 - number++);
            run.noted = Ending();
        }
        runs.first().noted.reset();
        runs.first().training.emplace().state = TaskState::Running;
        cacheRuns(server.address.toText() + u' ' + server.runRoot, runs);
    }

    void onlyRecentAndLivingRunsKeepTheirViews()
    {
        App app(u"/dev/null"_s);
        app.trigger("showRuns");
        app.clickRow("runsList", u"net-0"_s);
        for (int step = 1; step < kRuns; ++step)
            QTest::keyClick(app.find("runsList"), Qt::Key_Down);
        QCOMPARE(app.text("runName"), u"net-19");
        QCOMPARE(viewedRuns(app).size(), 9);
        QVERIFY(viewedRuns(app).contains(u"net-0"));
        app.clickRow("runsList", u"net-1"_s);
        QCOMPARE(app.text("runName"), u"net-1");
    }

    void aRunThatCannotBeAskedIsNotCalledRunning()
    {
        App app(u"/dev/null"_s);
        app.trigger("showRuns");
        AWAIT_TEXT(app, "runsList", u"Unknown"_s);
        QCOMPARE(app.text("runsList").count(u"Finished"), kRuns - 1);

        VERIFY_OK(app.workspace().changeSettings([](Settings &settings) -> Result<> {
            settings.removeServer(u"away"_s);
            return {};
        }));
        QVERIFY(!app.text("runsList").contains(u"net-"));
        QCOMPARE(viewedRuns(app), QStringList());
    }
};

TD_TEST_CLASS(RunListTest);

#include "RunListTest.moc"

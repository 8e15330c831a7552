#include "core/base/Job.h"
#include "core/base/Log.h"
#include "core/host/LocalHost.h"
#include "core/services/Activities.h"
#include "tests/support/ScriptedUser.h"
#include "tests/support/Testing.h"

#include <QSignalSpy>

#include <sys/resource.h>

using namespace td;
using namespace td::test;

/// Deadlines, priorities, the user's activities and the app's log.
class ContextTest : public QObject
{
    Q_OBJECT

private slots:
    void aDeadlineIsToldFromACancel()
    {
        const Context limited = Context().withDeadline(Milliseconds(50));
        VERIFY_FAILS(LocalHost().run({"sleep", "999"}, limited), "did not end in time");
        QCOMPARE(limited.checkStop().error().code, ErrorCode::TimedOut);

        std::stop_source stop;
        const Context outer{stop.get_token()};
        const Context patient = outer.withDeadline(std::chrono::hours(1));
        stop.request_stop();
        QCOMPARE(LocalHost().run({"sleep", "999"}, patient).error().code, ErrorCode::Cancelled);
        QVERIFY(outer.uncancellable().checkStop() && outer.uncancellable().deadline);
    }

    void whatBackgroundWorkStartsRunsAtNormalPriority()
    {
        // A monitor is often the one to open a connection, whose thread then carries all traffic.
        Job job(Priority::Background);
        std::optional<std::pair<Priority, int>> seen;
        job.start(
            [](const Context &context) {
                return std::pair(context.priority, ::getpriority(PRIO_PROCESS, 0));
            },
            [&seen](const std::pair<Priority, int> &found) { seen = found; });
        QTRY_VERIFY(seen);
        QVERIFY(*seen == std::pair(Priority::Background, ::getpriority(PRIO_PROCESS, 0)));
    }

    void anActivityOutlivesItsViewAndItsFailureIsStillTold()
    {
        ScriptedUser user;
        Activities activities(user);
        QSignalSpy failures(&activities, &Activities::failedUnseen);
        auto view = std::make_unique<QObject>();
        std::stop_source release;
        const auto work = [gone = release.get_token()](const Context &context) -> Result<> {
            std::ignore = sleepFor(std::chrono::hours(1), gone);
            TD_CHECK(context.checkStop());
            return Error{ErrorCode::NoSpace, u"full"_s};
        };
        activities.start({u"Download"_s, u"key"_s}, work, view.get(),
                         [](const Result<> &) { QFAIL("The view is gone."); });
        view.reset();
        QVERIFY(activities.isRunning(u"key"_s));
        release.request_stop();
        QTRY_COMPARE(failures.size(), 1);
        QCOMPARE(failures[0][0].value<Error>().message, u"Download: full");
        QVERIFY(!activities.isRunning(u"key"_s));
    }

    void anActivitysWarningsArePassedOnUnlessItsViewShowsThem()
    {
        ScriptedUser user;
        Activities activities(user);
        QSignalSpy warnings(&activities, &Activities::warned);
        QSignalSpy ends(&activities, &Activities::ended);
        for (const Activity &activity : {Activity{u"Ship"_s}, Activity{u"Launch"_s, {}, true}}) {
            const auto work = [title = activity.title](const Context &context) -> Result<> {
                context.report->warning({ErrorCode::NoSpace, title});
                return {};
            };
            activities.start(activity, work, this, [](const Result<> &) {});
        }
        QTRY_COMPARE(ends.size(), 2);
        QCOMPARE(warnings.size(), 1);
        QCOMPARE(warnings[0][0].value<Error>().message, u"Ship");
    }

    void theLogIsRotatedAndHoldsNoArguments()
    {
        const QtMessageHandler usual = qInstallMessageHandler(nullptr);
        const auto restore = qScopeGuard([usual] { qInstallMessageHandler(usual); });
        QLoggingCategory::setFilterRules({});
        startLogFile();
        for (int line = 0; line < 3000; ++line)
            qCInfo(workLog) << line << QByteArray(900, 'x').constData();
        std::ignore = commandFailed({"docker", "--env", "KEY=hunter2"}, {1, "hunter2", "hunter2"},
                                    u"No\ncontainer."_s);

        const QString recent = recentLog(5000);
        QVERIFY(recent.endsWith(u"traindock.command: docker exited with 1 - No container."));
        QVERIFY(!recent.contains(u"hunter2") && !recent.contains(u"work: 0 "));
        QVERIFY(QFileInfo(logFilePath()).size() < kLogFileLimit + 2000);
        QCOMPARE(QFileInfo(logFilePath()).permissions() & QFile::ReadOther, QFile::Permissions());
    }
};

TD_TEST_CLASS(ContextTest);
#include "ContextTest.moc"

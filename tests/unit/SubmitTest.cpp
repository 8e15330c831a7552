#include "core/launch/Submit.h"
#include "core/run/RunActions.h"
#include "core/run/RunFolder.h"
#include "core/run/RunList.h"
#include "tests/support/ScriptedServer.h"
#include "tests/support/Testing.h"

#include <QDir>

#include <future>

using namespace td;
using namespace td::test;

/// What a launch leaves when something goes wrong, and what is read from the run folders.
class SubmitTest : public QObject
{
    Q_OBJECT

    std::shared_ptr<ScriptedServer> m_server;
    std::shared_ptr<Machine> m_machine;
    Staged m_staged;
    std::stop_source m_stop;

    Result<Run> submitOne(const QString &name = {})
    {
        TD_TRY(runs, submit(m_staged, {name}, {m_stop.get_token()}));
        return runs.first();
    }

    QList<Result<Run>> submitTen(const QString &name)
    {
        std::vector<std::future<Result<Run>>> launches(10);
        for (auto &launch : launches)
            launch = std::async(std::launch::async, [&] { return submitOne(name); });
        QList<Result<Run>> results;
        for (auto &launch : launches)
            results.append(launch.get());
        return results;
    }

    void on(const char *wanted, const std::function<std::optional<Result<Exit>>()> &react)
    {
        m_server->intercept = [=](const QString &verb) {
            return verb == QLatin1StringView(wanted) ? react() : std::nullopt;
        };
    }

    [[nodiscard]] QStringList leftovers() const
    {
        return m_server->states() +
               QDir(m_server->runRoot())
                   .entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot);
    }

    /// A launch whose link is lost before the engine hears of the start.
    Run abandonOne()
    {
        on("start", [] { return Error{ErrorCode::ConnectionLost}; });
        std::ignore = submitOne();
        m_server->intercept = {};
        return listRuns(*m_machine, {})->value(0);
    }

    Run now(const Run &run) { return *refreshRun(*m_machine, run, {}); }

private slots:
    void init()
    {
        m_server = std::make_shared<ScriptedServer>();
        m_machine = ScriptedServer::machineOf(m_server);
        m_stop = {};
        LaunchFacts facts{{.name = u"net"_s, .command = u"train"_s}};
        facts.account = *m_machine->account({});
        facts.image.workDir = u"/app"_s;
        facts.spec.user = ContainerUser::Root;
        m_staged = {{m_machine.get()}, {facts}, {}, {}};
    }

    void oneStagingServesManyRunsEachWithANameOfItsOwn()
    {
        QSet<QString> names;
        for (const Result<Run> &run : submitTen({})) {
            VERIFY_OK(run);
            QVERIFY(run->state() == RunState::Running && run->launch == LaunchState::Done);
            names.insert(run->record.name);
        }
        QCOMPARE(names.size(), 10);
        QCOMPARE(listRuns(*m_machine, {})->size(), 10);
    }

    void ofTenLaunchesWithOneNameOnlyOneGetsIt()
    {
        QList<Result<Run>> results = submitTen(u"same"_s);
        QCOMPARE(results.removeIf([](const Result<Run> &run) { return run.has_value(); }), 1);
        for (const Result<Run> &refused : std::as_const(results))
            VERIFY_FAILS(refused, "already have a run “same”");
        VERIFY_OK(deleteRun(*m_machine, *findRun(*m_machine, u"same"_s, {}), {}));
        QCOMPARE(leftovers(), QStringList());
        VERIFY_OK(submitOne(u"same"_s));
    }

    void aNameThatFitsSeveralRunsIsRefusedWithTheChoices()
    {
        const Run first = *submitOne();
        Run twin = *submitOne();
        twin.record.name = first.record.name; // As the first release could name it.
        writeFile(twin.folder + u"/run.json"_s, jsonText(recordToJson(twin.record)));
        for (const auto find : {findRun, findRunByFolder}) {
            const Result<Run> found = find(*m_machine, u"net-1"_s, {});
            VERIFY_FAILS(found, first.record.id.toUtf8());
            VERIFY_FAILS(found, twin.record.id.toUtf8());
            QCOMPARE(found.error().code, ErrorCode::Ambiguous);
            QCOMPARE(find(*m_machine, twin.record.id, {})->folder, twin.folder);
        }
    }

    void aRefusalOfTheEngineLeavesNothing()
    {
        for (const char *verb : {"create", "start"}) {
            on(verb, [] { return Exit{1, {}, "Error response from daemon: no"}; });
            VERIFY_FAILS(submitOne(), "Error response from daemon: no");
            QCOMPARE(leftovers(), QStringList());
        }
    }

    void aCancelBeforeTheStartLeavesNothingAndALaterOneIsIgnored()
    {
        const auto cancel = [this] {
            m_stop.request_stop();
            return std::nullopt;
        };
        on("create", cancel);
        QCOMPARE(submitOne().error().code, ErrorCode::Cancelled);
        QCOMPARE(leftovers(), QStringList());

        m_stop = {};
        on("start", cancel);
        VERIFY_OK(submitOne());
        QCOMPARE(m_server->states(), QStringList{u"running"_s});
    }

    void aLinkThatIsLostAfterTheStartLosesNoRun()
    {
        m_server->intercept = [this](const QString &) -> std::optional<Result<Exit>> {
            return m_server->states().contains(u"running")
                       ? std::optional(Error{ErrorCode::ConnectionLost})
                       : std::nullopt;
        };
        QCOMPARE(submitOne()->state(), RunState::Running);
        QCOMPARE(m_server->states(), QStringList{u"running"_s});
    }

    void anAbandonedLaunchIsClearedAndOneUnderWayIsNot()
    {
        const Run abandoned = abandonOne();
        QVERIFY(abandoned.state() == RunState::NotStarted && !abandoned.mayGoOn());
        on("start", [this] {
            std::ignore = clearAbandonedLaunches(*m_machine, *listRuns(*m_machine, {}), {});
            return std::nullopt;
        });
        const Run started = *submitOne();
        QCOMPARE(listRuns(*m_machine, {})->size(), 1);
        QVERIFY(now(started).isAlive() && !QFileInfo::exists(abandoned.folder));
    }

    void anAbandonedLaunchThatDidStartIsKept()
    {
        const Run abandoned = abandonOne();
        writeFile(abandoned.stateFolder() + u"/ended"_s, "1 0 100 200\n");
        VERIFY_OK(clearAbandonedLaunches(*m_machine, {abandoned}, {}));
        QCOMPARE(now(abandoned).state(), RunState::Finished);
    }

    void stopEndsARunThatNeverStarted()
    {
        const Run abandoned = abandonOne();
        VERIFY_OK(stopRun(*m_machine, abandoned, {}));
        QCOMPARE(m_server->states(), QStringList());
        QCOMPARE(now(abandoned).state(), RunState::Stopped);
        QVERIFY(!now(abandoned).elapsed({}));
    }

    void aStopDuringTheLaunchIsNotLost()
    {
        bool hasStopped = false;
        m_server->intercept = [&](const QString &verb) {
            if (verb == u"create")
                std::ignore = stopRun(*m_machine, *findRun(*m_machine, u"net-1"_s, {}), {});
            hasStopped = hasStopped || verb == u"stop";
            return std::nullopt;
        };
        QVERIFY(submitOne()->stopRequested && hasStopped);
    }

    void thereIsNoSuccessWithoutTheSupervisorsEnding()
    {
        const Run run = *submitOne();
        m_server->setStates("exited");
        QCOMPARE(now(run).state(), RunState::Failed);
        writeFile(run.stateFolder() + u"/ended"_s, "1 0 100 160\n");
        QCOMPARE(now(run).state(), RunState::Finished);
        QCOMPARE(now(run).elapsed({}), std::chrono::seconds(60));
    }

    void theTimeTrainedIsByTheServersClockAndLeavesOutTheWait()
    {
        const QTemporaryDir programs;
        const qint64 there = QDateTime::currentSecsSinceEpoch() - 86'400;
        writeFile(programs.filePath(u"date"_s), "#!/bin/sh\necho " + QByteArray::number(there));
        QFile::setPermissions(programs.filePath(u"date"_s), QFile::ReadOwner | QFile::ExeOwner);
        const auto restore = qScopeGuard([path = qgetenv("PATH")] { qputenv("PATH", path); });
        qputenv("PATH", programs.path().toUtf8() + ':' + qgetenv("PATH"));

        Run run = *submitOne();
        run.record.waitsForGpus = true;
        writeFile(run.folder + u"/run.json"_s, jsonText(recordToJson(run.record)));
        QVERIFY(now(run).state() == RunState::Waiting &&
                !now(run).elapsed(QDateTime::currentDateTimeUtc()));
        writeFile(run.stateFolder() + u"/gpus"_s, "1\n");
        writeFile(run.stateFolder() + u"/began"_s, QByteArray::number(there - 600));
        run = now(run);
        QCOMPARE(run.elapsed(QDateTime::currentDateTimeUtc())->count() / 300, 2);
    }

    void aRunWithADamagedRecordIsListedWithItsFiles()
    {
        const Run run = *submitOne();
        writeFile(run.outputsFolder() + u"/last.pt"_s, "weights");
        writeFile(m_server->runRoot() + u"/thesis/state/ended"_s, {});
        for (const QByteArray &damage :
             {QByteArray("{\"version\": 2, \"id"), QByteArray(), QByteArray(99, '\0')}) {
            writeFile(run.folder + u"/run.json"_s, damage);
            QCOMPARE(findRun(*m_machine, u"net-1"_s, {})->state(), RunState::Running);
        }
        VERIFY_OK((*m_machine->scheduler({}))->remove(run.training->id, {}));
        const QList<Run> listed = *listRuns(*m_machine, {});
        QCOMPARE(listed.size(), 1);
        QCOMPARE(listed[0].state(), RunState::Damaged);
        QCOMPARE(findRunByFolder(*m_machine, u"net-1"_s, {})->outputsFolder(), run.outputsFolder());
        VERIFY_OK(deleteRun(*m_machine, listed[0], {}));
        QCOMPARE(leftovers(), QStringList{u"thesis"_s});
    }
};

TD_TEST_CLASS(SubmitTest);
#include "SubmitTest.moc"

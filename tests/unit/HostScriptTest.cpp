#include "core/host/LocalHost.h"
#include "core/runtime/script/HostRuntime.h"
#include "core/scheduler/ScriptScheduler.h"
#include "tests/support/Shell.h"

#include <sched.h>

using namespace td;
using namespace td::test;

/// The scripts that start workloads without a container, and the tasks that they become.
class HostScriptTest : public QObject
{
    Q_OBJECT

    std::optional<Shell> m_shell;
    std::shared_ptr<LocalHost> m_host = std::make_shared<LocalHost>();
    std::shared_ptr<HostRuntime> m_runtime;
    std::optional<ScriptScheduler> m_scheduler;

    [[nodiscard]] Task task() const
    {
        return m_scheduler->find(u"one"_s, {}).value_or(std::nullopt).value_or(Task());
    }

    Result<> createTask(const char *code)
    {
        Workload workload{{}, Command::script(code), u"one"_s, {{u"kind"_s, u"a=b"_s}}};
        workload.workDir = m_shell->path();
        TD_CHECK(m_scheduler->create(workload, {}, {}));
        return {};
    }

    Result<> startTask(const char *code)
    {
        TD_CHECK(createTask(code));
        return m_scheduler->start(u"one"_s, {});
    }

private slots:
    void initTestCase_data() { Shell::addRows(); }

    void init()
    {
        m_shell.emplace(Shell::Tools::Server);
        m_runtime =
            std::make_shared<HostRuntime>(m_host, ScriptSite{{}, {}, {}, m_shell->path("volumes")});
        m_scheduler.emplace(m_host, m_runtime,
                            ScriptScheduler::Folders{m_shell->path("任务 1"), {}}, std::nullopt);
    }

    void cleanup()
    {
        VERIFY_OK(m_scheduler->remove(u"one"_s, {}));
        m_shell.reset();
    }

    void wordsAndPathsStayText()
    {
        std::mt19937 random(19);
        for (int round = 0; round < 25; ++round) {
            const QString word = awkwardText(random);
            const QString name = u'x' + awkwardText(random).remove(u'/').left(40) + u'x';
            Workload workload{{},
                              Command::script(R"(printf '%s|%s|' "$1" "$WORD"; cat "$2" ./*/file)",
                                              {word, u"/traindock/own/file"_s})};
            workload.folder = m_shell->path() + u'/' + name + QString::number(round);
            workload.workDir = u"/work"_s;
            workload.env = {{u"WORD"_s, word}};
            workload.mounts = {{workload.folder + u"/project"_s, u"/work"_s},
                               {workload.folder + u'/' + name, u"/work/"_s + name},
                               {workload.folder + u'/' + name, u"/traindock/own"_s}};
            writeFile(workload.mounts[1].source + u"/file"_s, "it");
            const auto exit = m_host->run(m_runtime->render(workload), {});
            VERIFY_OK(exit);
            QCOMPARE(QString::fromUtf8(exit->output + exit->errors),
                     word + u'|' + word + u"|itit"_s);
        }
    }

    void aTaskEndsWithItsCodeAndCanStartAgain()
    {
        VERIFY_OK(startTask("echo ran; exit 7"));
        QTRY_COMPARE(task().state, TaskState::Exited);
        QCOMPARE(task().exitCode, 7);
        QCOMPARE(startTask("true").error().reason, Reason::NameTaken);
        VERIFY_OK(m_scheduler->start(u"one"_s, {}));
        QTRY_COMPARE(readFile(m_shell->path("任务 1/one.out")), "ran\nran\n");
        QCOMPARE(m_scheduler->list(u"kind=a=b"_s, {})->size(), 1);
        QCOMPARE(m_scheduler->list(u"kind=a"_s, {})->size(), 0);
    }

    void stopGivesTimeAndThenKills()
    {
        VERIFY_OK(startTask("trap ': >told' TERM; : >up; while :; do sleep 0.1; done"));
        const auto watch = m_scheduler->watch({}, {});
        QTRY_VERIFY(QFile::exists(m_shell->path("up")));
        VERIFY_FAILS(m_scheduler->removeIdle(u"one"_s, {}), "still running");
        VERIFY_OK(m_scheduler->stop(u"one"_s, std::chrono::seconds(2), {}));
        QVERIFY(QFile::exists(m_shell->path("told")));
        QCOMPARE(task().exitCode, 137);
        QVERIFY(*(*watch)->wait(std::chrono::seconds(60), {}));
    }

    void stopReachesTheTaskInWhateverOrderItsProcessesBegin()
    {
        // On a single processor, a child now and then gets ahead of its parent.
        cpu_set_t all{};
        cpu_set_t one{};
        QCOMPARE(::sched_getaffinity(0, sizeof all, &all), 0);
        const auto restore = qScopeGuard([&] { ::sched_setaffinity(0, sizeof all, &all); });
        CPU_SET(::sched_getcpu(), &one);
        QCOMPARE(::sched_setaffinity(0, sizeof one, &one), 0);

        VERIFY_OK(createTask("trap 'exit 5' TERM; echo $$ >up; while :; do sleep 0.02; done"));
        for (int round = 0; round < 30; ++round) {
            VERIFY_OK(m_scheduler->start(u"one"_s, {}));
            QTRY_VERIFY(readFile(m_shell->path("up")).endsWith('\n'));
            QCOMPARE(task().pid, readFile(m_shell->path("up")).trimmed().toInt());
            VERIFY_OK(m_scheduler->stop(u"one"_s, std::chrono::seconds(30), {}));
            QCOMPARE(task().exitCode, 5);
            QVERIFY(QFile::remove(m_shell->path("up")));
        }
    }

    void stopKeepsTheCodeOfATaskThatHasJustEnded()
    {
        // The process that waits for the task is held up for a second.
        VERIFY_OK(startTask("trap '' TERM; sleep 0.2; kill -STOP $PPID\n"
                            "(sleep 0.1; : >ended; sleep 1; kill -CONT $PPID) & exit 7"));
        QTRY_VERIFY(QFile::exists(m_shell->path("ended")));
        VERIFY_OK(m_scheduler->stop(u"one"_s, std::chrono::seconds(30), {}));
        QCOMPARE(task().exitCode, 7);
    }
};

TD_TEST_CLASS(HostScriptTest);
#include "HostScriptTest.moc"

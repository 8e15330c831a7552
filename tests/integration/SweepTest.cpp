#include "core/launch/Launch.h"
#include "core/launch/SweepLaunch.h"
#include "core/project/Trust.h"
#include "core/run/Queue.h"
#include "core/run/RunActions.h"
#include "core/run/RunList.h"
#include "core/run/RunLog.h"
#include "core/run/RunOutputs.h"
#include "core/run/SweepRecord.h"
#include "tests/support/SimulatedGpus.h"

using namespace td;
using namespace td::test;

/// Sweeps and the queue on a real engine.
class SweepTest : public QObject
{
    Q_OBJECT

    /// Answers sudo.
    struct Typist : Prompter
    {
        std::optional<SecretAnswer> askSecret(const SecretQuestion &,
                                              const std::stop_token &) override
        {
            return SecretAnswer{lab::value("password")};
        }
        bool trustHostKey(const HostKeyQuestion &, const std::stop_token &) override
        {
            return false;
        }
    };

    std::optional<QTemporaryDir> m_folder;
    std::optional<SimulatedGpus> m_gpus;
    std::shared_ptr<Machine> m_server;
    Typist m_typist;

    /// Each trial notes its start and its end in /data/events, and waits while /data/hold-N exists.
    QString project(const QByteArray &yaml)
    {
        lab::writeProject(m_folder->path(),
                          "name: job\ncode: .\nmounts: [{server: /data, at: /data}]\n" + yaml);
        writeFile(m_folder->filePath(u"t.sh"_s),
                  "echo \"start $1 $CUDA_VISIBLE_DEVICES\" >>/data/events; trap 'echo saved "
                  ">last.pt; exit 143' TERM\n"
                  "while [ -e /data/hold-$1 ] || [ -e /data/hold ]; do sleep 0.2; done\n"
                  "sleep 0.3; echo \"end $1 $CUDA_VISIBLE_DEVICES\" >>/data/events\n");
        return m_folder->path();
    }

    LaunchRequest request(const QByteArray &yaml)
    {
        const Project loaded = loadProject(project(yaml)).value_or(Project());
        return {loaded, {}, privilegesOf(loaded).digest};
    }

    Result<QueuedSweep> sweep(Machine &server, const QByteArray &yaml, int atOnce = 0)
    {
        return launchSweep(request(yaml), atOnce, *Machine::local(), {&server},
                           {{}, &Reporter::silent(), &m_typist});
    }

    static QString starts()
    {
        return lab::onServer(u"awk '$1 == \"start\" { print $2 }' /data/events | xargs"_s);
    }

    [[nodiscard]] Run trial(int number) const
    {
        return findRun(*m_server, u"job-sweep-1-%1"_s.arg(number), {}).value_or(Run());
    }

    [[nodiscard]] QString states() const
    {
        QMap<int, QString> names;
        const QList<Run> runs = listRuns(*m_server, {}).value_or(QList<Run>());
        for (const Run &run : runs)
            names.insert(run.record.trial.value_or(TrialOf()).number,
                         kRunStateNames.name(run.state()));
        return names.values().join(u' ');
    }

private slots:
    void initTestCase() { REQUIRE_LAB(); }

    void init()
    {
        lab::clearRuns();
        lab::onServer(u"rm -rf /data\n"
                      u"install -d -m 777 /data; install -m 666 /dev/null /data/events"_s);
        m_folder.emplace();
        m_gpus.emplace();
        m_server = lab::machine();
    }

    void cleanup() { m_gpus.reset(); }

    void fortyTrialsOfTwoAccountsRunInTurnWithNobodyConnected()
    {
        m_gpus->setCards("bbbb");
        const auto yaml = [](const char *who) -> QByteArray {
            return "gpus: 1\ncommand: sh t.sh " + QByteArray(who) +
                   "{n}\nsweep: {n: {linear: [1, 20], steps: 20}}";
        };
        QProcess first;
        lab::startCli(first,
                      {u"sweep"_s, project(yaml("a")), u"lab-server"_s, u"--trust"_s, u"--wait"_s});
        QTRY_COMPARE(
            lab::onServer(u"cat /home/trainer/.traindock/runs/*/workers/*/state/place | wc -l"_s),
            u"4");
        first.kill();
        first.waitForFinished();
        VERIFY_OK(sweep(*lab::machine("lab-sudo-password"), yaml("b")));
        QTRY_COMPARE(
            lab::onServer(u"cat /home/*/.traindock/runs/*/workers/*/state/place | sort | xargs"_s),
            u"1 2 3 4 5 6 7 8");
        QTRY_COMPARE(lab::serverProcesses(u"^sshd: (trainer|sudo-password)"_s), 0);

        m_gpus->setCards("iiii");
        lab::onServer(
            u"for _ in $(seq 240); do [ -z \"$(docker ps -q)\" ] && break; sleep 1; done"_s);
        QHash<QString, QString> holders;
        for (const QString &line : lab::onServer(u"cat /data/events"_s).split(u'\n')) {
            const QStringList words = line.split(u' ');
            QCOMPARE(words.size(), 3);
            QCOMPARE(holders.take(words[2]), words[0] == u"end" ? words[1] : QString());
            if (words[0] == u"start")
                holders.insert(words[2], words[1]);
        }
        // Trials that get their cards at the same moment may write their first lines in either
        // order.
        const QStringList order = starts().split(u' ');
        QCOMPARE(order.size(), 40);
        for (qsizetype place = 0; place < order.size(); ++place) {
            const int number = order[place].mid(1).toInt() - 1;
            const int promised =
                number / 4 * 8 + number % 4 + (order[place].startsWith(u'b') ? 4 : 0);
            QVERIFY2(std::abs(place - promised) <= 4, qPrintable(order.join(u' ')));
        }
        QCOMPARE(states(), u" finished"_s.repeated(20).trimmed());
    }

    void eachTrialHasAFolderOfItsOwnAndOneTable_data()
    {
        QTest::addColumn<QByteArray>("settings");
        QTest::addColumn<QString>("results");
        QTest::newRow("the working folder")
            << QByteArray() << u"out/metrics.csv out/seen set/written t.sh"_s;
        QTest::newRow("outputs, as root")
            << QByteArray("outputs: out\nuser: root\n") << u"metrics.csv seen"_s;
    }

    void eachTrialHasAFolderOfItsOwnAndOneTable()
    {
        QFETCH(QByteArray, settings);
        QFETCH(QString, results);
        writeFile(m_folder->filePath(u"input/file"_s), "data\n");
        writeFile(m_folder->filePath(u"people.csv"_s), "step,age\n1,2\n");
        writeFile(m_folder->filePath(u"train.sh"_s),
                  "mkdir -p out; { pwd -P; cat set/input/file; ls out set; tail -n 1 t.sh | cut -c "
                  "-5; echo \"$1\"; } >seen; mv seen out\n"
                  "echo edit >>t.sh; touch set/written; sleep 999 &\nprintf "
                  "'step,val/acc\\n1,0.%s\\n' $2 >out/metrics.csv");
        const QString folder =
            project(settings +
                    "datasets: [{local: input, at: set/input}]\ncommand: sh train.sh {text} {n}\n"
                    "sweep: [{n: 3, text: \"a b; $(id) 'c\"}, {n: 7, text: '=1+1'}]");
        const lab::CliResult swept =
            lab::runCli({u"sweep"_s, folder, u"lab-server"_s, u"--trust"_s, u"--wait"_s});
        QVERIFY2(swept.code == 0 && swept.out.trimmed() == u"job-sweep-1",
                 qPrintable(swept.out + swept.err));
        const Run second = trial(2);
        QCOMPARE(lab::onServer(u"cat $(find %1/ -name seen) | xargs"_s.arg(second.outputsFolder())),
                 u"/work data out: set: input sleep =1+1");
        QStringList files;
        const auto listed = listResults(m_server->host(), second, {});
        for (const FileEntry &entry : listed->entries)
            files += entry.type == FileEntry::Type::File ? QStringList{entry.displayPath()}
                                                         : QStringList();
        QCOMPARE(files.join(u' '), results);
        QCOMPARE(lab::onServer(u"find %1 ! -user trainer"_s.arg(second.folder)), QString());
        QCOMPARE(lab::runCli({u"table"_s, u"lab-server"_s, u"--project"_s, u"job"_s, u"--csv"_s})
                     .out.trimmed(),
                 u"name,state,n,text,val/acc,starred,best\njob-sweep-1-1,finished,3,\"a b; $(id) "
                 u"'c\",0.3,,\n"
                 u"job-sweep-1-2,finished,7,'=1+1,0.7,,yes");

        const lab::CliResult single =
            lab::runCli({u"run"_s, folder, u"lab-server"_s, u"--set"_s, u"n=9"_s, u"--json"_s});
        QCOMPARE(textOf(member(member(parseJson(single.out.toUtf8()), "params"), "n")), u"9");
        const QList<Run> runs = listRuns(*m_server, {}).value_or(QList<Run>());
        for (const Run &run : runs)
            VERIFY_OK(deleteRun(*m_server, run, {}));
        QCOMPARE(lab::onServer(u"docker ps -aq; ls /home/trainer/.traindock/runs"_s), QString());
    }

    void theOwnerReordersPausesCancelsAndAdds()
    {
        m_gpus->setCards("biii");
        lab::onServer(u"touch /data/hold-1 /data/hold-5"_s);
        VERIFY_OK(
            sweep(*m_server, "gpus: 1\ncommand: sh t.sh {n}\nsweep: {n: [1, 2, 3, 4, 5]}", 1));
        QTRY_COMPARE(starts(), u"1");
        QCOMPARE(states(), u"running waiting waiting waiting waiting");
        QCOMPARE(trial(1).gpus(), QList{1});
        VERIFY_OK(moveInQueue(*m_server, trial(4), QueueEnd::Front, {}));
        VERIFY_OK(moveInQueue(*m_server, trial(2), QueueEnd::Back, {}));
        VERIFY_OK(stopRun(*m_server, trial(3), {}));
        QCOMPARE(trial(5).queue.place, 2);
        VERIFY_OK(pauseSweep(*m_server, trial(1), {}));
        VERIFY_OK(stopRun(*m_server, trial(1), {}));
        QCOMPARE(lab::onServer(u"cat %1/last.pt"_s.arg(trial(1).outputsFolder())), u"saved");
        QCOMPARE(states(), u"stopped waiting stopped waiting waiting");
        // A paused sweep keeps nobody from the cards.
        QTRY_VERIFY(allocateGpus(*m_server, {{GpuRequest::Kind::Count, 3}}, {}).has_value());

        VERIFY_OK(resumeSweep(*m_server, trial(1), {}));
        QTRY_COMPARE(starts(), u"1 4 5");
        lab::onServer(u"rm /data/hold-5"_s);
        QTRY_COMPARE(lab::onServer(u"docker ps -q"_s), QString());
        VERIFY_FAILS(addTrials(*m_server, trial(1), {{{u"m"_s, {u"1"_s}}}}, 5, {}),
                     "does not use “m”");
        VERIFY_OK(addTrials(*m_server, trial(1), {{{u"n"_s, {u"x"_s}}}}, 5, {}));
        QTRY_COMPARE(states(), u"stopped finished stopped finished finished finished");
        QCOMPARE(starts(), u"1 4 5 2 x");
    }

    void aSweepWhoseFirstTrialsFailAlikePauses()
    {
        const QString folder =
            project("command: echo NameError {n}; exit 1\nsweep: {n: [1, 2, 3, 4, 5]}");
        const lab::CliResult swept =
            lab::runCli({u"sweep"_s, folder, u"lab-server"_s, u"--trust"_s, u"--wait"_s});
        QCOMPARE(swept.code, 1);
        VERIFY_HAS(swept.err, u"failed in the same way"_s);
        QCOMPARE(states(), u"failed failed failed waiting waiting");
        QCOMPARE(*readLogEnding(*m_server, trial(2), 100, {}), "NameError 2\n");
        QCOMPARE(lab::runCli({u"queue"_s, u"lab-server"_s, u"resume"_s, u"job-sweep-1"_s}).code, 0);
        QTRY_COMPARE(states(), u"failed failed failed failed failed");
    }

    void whatWaitedGoesOnAfterARestartButNotAfterAStopByHand()
    {
        m_gpus->setCards("ib");
        lab::onServer(u"touch /data/hold-1"_s);
        VERIFY_OK(sweep(*m_server, "gpus: 1\ncommand: sh t.sh {n}\nsweep: {n: [1, 2]}", 1));
        QTRY_COMPARE(starts(), u"1");
        for (const char *name : {"early", "late"}) {
            LaunchRequest single = request("gpus: 1\ncommand: sh t.sh " + QByteArray(name));
            single.waitsForGpus = true;
            const auto run = launch(single, *Machine::local(), *m_server, {});
            VERIFY_OK(run);
            QTRY_VERIFY(refreshRun(*m_server, *run, {})->queue.place > 0);
        }
        VERIFY_OK(moveInQueue(*m_server, *findRun(*m_server, u"job-2"_s, {}), QueueEnd::Front, {}));
        QTRY_COMPARE(findRun(*m_server, u"job-2"_s, {})->queue.place, 1);
        m_gpus->setCards("bb");
        lab::restartDocker();
        QCOMPARE(lab::onServer(u"docker ps -q"_s), QString());
        m_server = lab::machine();
        QCOMPARE(states(), u"waiting failed waiting");
        QCOMPARE(lab::onServer(u"cat %1/last.pt"_s.arg(trial(1).outputsFolder())), u"saved");

        lab::onServer(u"docker stop $(docker ps -qf label=traindock.worker)"_s);
        QCOMPARE(trial(2).queue.sweep, SweepState::Halted);
        VERIFY_OK(resumeSweep(*m_server, trial(2), {}));
        m_gpus->setCards("ib");
        QTRY_COMPARE(starts(), u"1 late early 2");
    }

    void anyServerSharesTheTrialsByFreeCards()
    {
        const auto tidy = qScopeGuard([] { lab::clearRuns("lab-second-root"); });
        m_gpus->setCards("bbbi");
        lab::writeProject(
            m_folder->path(),
            "name: job\ngpus: 1\ncommand: echo {n} >runs/n\nsweep: {n: [1, 2, 3, 4]}");
        const lab::CliResult swept = lab::runCli({u"sweep"_s, m_folder->path(), u"lab-server"_s,
                                                  u"--or"_s, u"lab-second"_s, u"--wait"_s});
        QVERIFY2(swept.code == 0, qPrintable(swept.err));
        const QString read = u"cat /home/trainer/.traindock/runs/*/trials/*/outputs/n | xargs"_s;
        QCOMPARE(lab::onServer(read) + u'|' + lab::onSecond(read), u"3|1 2 4");
    }
};

TD_TEST_CLASS(SweepTest);
#include "SweepTest.moc"

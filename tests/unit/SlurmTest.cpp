#include "core/base/ShellWords.h"
#include "core/machine/Account.h"
#include "core/run/RunFolder.h"
#include "core/scheduler/TaskRecord.h"
#include "core/settings/Settings.h"
#include "core/slurm/Reasons.h"
#include "tests/support/Testing.h"

using namespace td;
using namespace td::test;

/// What Slurm prints and takes, and the records of tasks.
class SlurmTest : public QObject
{
    Q_OBJECT

    static Task taskAfter(const QByteArray &events, const QByteArray &queue = {})
    {
        const QByteArrayList sections{
            ":queue", queue, ":live t", "7;lab", "./t.task", "{}\ncreated 10\n" + events, ""};
        return parseTaskListing(sections.join('\0')).tasks.value(0);
    }

private slots:
    void nodesAreReadAsReleasesAndSitesWriteThem()
    {
        const ClusterStatus status = parseClusterStatus(
            "node "
            "a|gpu*|mixed|gpu:a100:4(S:0-1),gpu:t4:2(S:1),shard:8|gpu:a100:2(IDX:0,3),gpu:t4:1(IDX:"
            "4)|64|515000|2-00:00:00\n"
            "node "
            "a|debug|mixed|gpu:a100:4(S:0-1),gpu:t4:2(S:1)|gpu:a100:2(IDX:0,3),gpu:t4:1(IDX:4)|64|"
            "515000|30:00\n"
            "node b |gpu* |idle~ |gpu:8 |gpu:(null):0(IDX:N/A) |8 |1000 |2-00:00:00\n"
            "node c|gpu*|drained|gpu:8|gpu:0|8|1000|2-00:00:00\nnode "
            "d|gpu*|idle*|gpu:8|gpu:0|8|1000|2-00:00:00\n"
            "node e|cpu|idle|(null)|gpu:0|8|1000|infinite\nnode cut|short\njob "
            "5_[1-3%2]|gpu|PENDING|Priority|0:00||a|b\n");
        QCOMPARE(status.partitionNames().join(u' '), u"cpu debug gpu");
        QCOMPARE(status.summary(), u"11 of 30 GPUs free");
        QCOMPARE(status.nodes.first().gpusText(), u"4 × a100, 2 × t4");
        QCOMPARE(status.findPartition({})->mostGpusOnANode(u"t4"_s), 2);
        QCOMPARE(status.jobs.first().name, u"a|b");
        QCOMPARE(parseSlurmSeconds(u"2-00:00:00"_s), 172800);
        QCOMPARE(parseSlurmSeconds(u"30:00"_s), 1800);
        QCOMPARE(parseSlurmSeconds(u"infinite"_s), std::nullopt);
        VERIFY_HAS(
            explainRefusal(u"x"_s, {{}, 1, {u"cpu"_s}}, status, u"c"_s).toText(),
            u"cpu has no GPUs.\nThese partitions have GPUs: debug (a100, t4), gpu (a100, t4)."_s);
    }

    void noOutputUpsetsTheReaders()
    {
        std::mt19937 random(19);
        const QByteArrayList pieces{"node ", "job ", "qos ",    "account ", "|",
                                    "|",     "\n",   " ",       "gpu:",     "9999",
                                    "(",     "*",    "ended ",  "running ", "array ",
                                    "port ", "-1",   "PENDING", "./t.task", "\0"_ba};
        for (int round = 0; round < 2000; ++round) {
            QByteArray text;
            while (random() % 60 != 0)
                text += pieces[qsizetype(random() % size_t(pieces.size()))];
            const ClusterStatus status = parseClusterStatus(text);
            for (const Partition &partition : status.partitions)
                QVERIFY(partition.freeGpus() >= 0 && partition.freeGpus() <= partition.gpuCount());
            QVERIFY(!explainRefusal(QString::fromUtf8(text), {{}, 1}, status, {}).remedy.isEmpty());
            const Task task = taskAfter(text.replace('\0', ' '), text);
            QVERIFY(task.state != TaskState::Exited || !task.job.value_or(SlurmJob()).isPending);
        }
    }

    void reasonsBecomePlainWords()
    {
        VERIFY_HAS(describePendingReason(u"ReqNodeNotAvail, Reserved for maintenance"_s),
                   u"maintenance"_s);
        VERIFY_HAS(describePendingReason(u"QOSMaxGRESPerUser"_s), u"your other jobs"_s);
        VERIFY_HAS(describePendingReason(u"AssocGrpGRES"_s), u"your group"_s);
        VERIFY_HAS(describePendingReason(u"AssocGrpBillingMinutes"_s),
                   u"used up its computing time"_s);
        VERIFY_HAS(describePendingReason(u"AssocGrpGRESRunMinutes"_s), u"your group"_s);
        QCOMPARE(describePendingReason(u"Licenses"_s), u"waits, and Slurm says “Licenses”");
        QCOMPARE(describeBrokenLimit(u"Priority"_s), QString());
    }

    void sbatchOptionsAreReadAsTyped()
    {
        QCOMPARE(*parseSbatchOptions(u"-C 'a&b' --exclusive --mail-user me@x --mem-per-gpu=8G"_s),
                 (QStringList{u"-Ca&b"_s, u"--exclusive"_s, u"--mail-user=me@x"_s,
                              u"--mem-per-gpu=8G"_s}));
        VERIFY_FAILS(parseSbatchOptions(u"-o log"_s), "sets sbatch's option -olog itself");
        VERIFY_FAILS(parseSbatchOptions(u"a100"_s), "no option of sbatch");
        VERIFY_FAILS(checkJobOptions({u"a\nrm x"_s}), "no name that Slurm could have");

        std::mt19937 random(19);
        for (int round = 0; round < 500; ++round) {
            const QString option = u"--comment="_s + awkwardText(random);
            const QString line = sbatchLines({option});
            QCOMPARE(line.count(u'\n'), 1);
            if (checkJobOptions({.extra = {option}}))
                QCOMPARE(splitShellWords(line.mid(8).chopped(1)).value_or(QStringList()).size(), 1);
        }
    }

    void aLongLimitIsAskedForAsItIs()
    {
        Spec spec{.name = {}, .memory = 1000, .cpus = 2.5, .time = 86400};
        QCOMPARE(resourceOptions(spec, 2, {u"p"_s, {}, {}, u"t4"_s, 3}).join(u' '),
                 u"--partition=p --nodes=3 --ntasks-per-node=1 --gres=gpu:t4:2 --cpus-per-task=3 "
                 u"--mem=1M --time=1440");
        spec.time = 30;
        QCOMPARE(jobMinutes(spec), 3);
    }

    void aJobsStateComesFromItsRecordAndTheQueue()
    {
        QCOMPARE(taskAfter({}).state, TaskState::Created);
        const Task pending = taskAfter("submitted 11\n", "12\n7|PENDING|Priority|500|\n");
        QCOMPARE(pending.job,
                 (SlurmJob{u"7"_s, true, u"Priority"_s, QDateTime::fromSecsSinceEpoch(500)}));
        const QByteArray running = "submitted 11\nrunning 20 7 0 n[1-2]\n";
        QVERIFY(!taskAfter(running, "12\n7|PENDING|Priority||\n").job->isPending);
        QVERIFY(taskAfter(running, "30\n7|PENDING|BeginTime||\n").job->isPending);
        QVERIFY(taskAfter(running + "requeued 30\n").job->isPending);
        QCOMPARE(taskAfter(running + "ended 30 137 NODE_FAIL\n").interruption,
                 Interruption::NodeFailed);
        // A network disk may show the job's own last line late.
        QCOMPARE(taskAfter(running + "ended 30 0\nended 31 137 COMPLETED\n").exitCode, 0);
        QCOMPARE(taskAfter("started 11\nended 12 1\nstarted 13\n").state, TaskState::Running);
        QCOMPARE(parseEnding("1 143 5 9 preempted  ")->interruption, Interruption::Preempted);
        QCOMPARE(parseEnding("1 143 5 9 time")->interruption, Interruption::None);
    }

    void aLoginNodeIsNeverTakenForAServer()
    {
        QCOMPARE(runtimeAmong({.hasPodman = true, .isContainer = true, .cluster = u"c"_s}),
                 RuntimeKind::Apptainer);
        QCOMPARE(runtimeAmong({.hasPodman = true, .isContainer = true}), RuntimeKind::Podman);
        QCOMPARE(runtimeAmong({.isContainer = true}), RuntimeKind::Host);
        QCOMPARE(runtimeAmong({}), std::nullopt);
    }

    void optionsAreKeptForEachServerAndProject()
    {
        const QTemporaryDir folder;
        const SettingsStore store(folder.filePath(u"settings.json"_s));
        SavedServer server{u"c"_s, {u"login"_s}};
        server.runtime = {RuntimeKind::Host, u"vision"_s, {u"cuda/12"_s}};
        server.job.account = u"lab"_s;
        server.whenDone = {u"halt"_s, 3};
        const JobOptions own{u"gpu"_s, {}, u"long"_s, u"a100"_s, 2, {u"--exclusive"_s}};
        const auto saved = store.update(
            [&](Settings &settings) -> Result<> {
                TD_CHECK(settings.putServer(server));
                settings.project(u"/p"_s).jobs.insert(u"c"_s, own);
                server.name = u"renamed"_s;
                return settings.putServer(server, u"c"_s);
            },
            Reporter::silent());
        VERIFY_OK(saved);
        QVERIFY(*store.load(Reporter::silent()) == *saved);
        QVERIFY(saved->jobOptions(u"/p"_s, u"renamed"_s) == own);
        QVERIFY(saved->jobOptions(u"/other"_s, u"renamed"_s) == server.job);
    }
};

TD_TEST_CLASS(SlurmTest);
#include "SlurmTest.moc"

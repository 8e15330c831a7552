#include "core/diagnosis/Explain.h"
#include "core/launch/Launch.h"
#include "core/launch/SweepLaunch.h"
#include "core/project/Trust.h"
#include "core/run/Queue.h"
#include "core/run/RunActions.h"
#include "core/run/RunList.h"
#include "core/run/SweepRecord.h"
#include "core/share/Link.h"
#include "core/storage/Storage.h"
#include "tests/support/StepsProject.h"

using namespace td;
using namespace td::test;

/// Real Slurm. What does not depend on the image uses the nodes' own environment.
class ClusterTest : public QObject
{
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;
    std::shared_ptr<Machine> m_cluster;
    JobOptions m_job;

    static RuntimeChoice ownEnvironment() { return {RuntimeKind::Host, {}, {u"python"_s}}; }
    static QString asRoot(const QString &script) { return lab::onHost("lab-cluster-root", script); }

    LaunchRequest request(const QByteArray &yaml)
    {
        LaunchRequest made = writeStepsProject(m_folder->path(), yaml);
        made.jobs.insert(m_cluster->name(), m_job);
        return made;
    }

    Result<Run> start(const QByteArray &yaml)
    {
        return launch(request(yaml), *Machine::local(), *m_cluster, {});
    }
    Run current(const char *name)
    {
        return findRun(*m_cluster, QString::fromLatin1(name), {}).value_or(Run());
    }
    QString state(const char *name) { return stateOf(*m_cluster, QString::fromLatin1(name)); }
    QString log(const char *name) { return logOf(*m_cluster, QString::fromLatin1(name)); }

    diagnosis::Finding finding(const char *name)
    {
        return diagnosis::explainRun(*m_cluster, current(name), {})
            .value_or(diagnosis::Explanation())
            .finding;
    }

    /// A colleague takes all four cards.
    static void fillCluster(const char *partition = "gpu")
    {
        lab::onHost("lab-cluster-visitor",
                    u"sbatch -p %1 -N2 --gres=gpu:2 -t 9 -o /dev/null --wrap 'sleep 500'\n"
                    u"until squeue -h -u visitor -t R | grep -q .; do sleep 0.2; done"_s.arg(
                        QLatin1StringView(partition)));
    }

    /// Runs a project on BusyBox with Apptainer, and gives its log.
    QString withImage(const QByteArray &steps, const QByteArray &yaml, qint64 *sent = nullptr)
    {
        lab::writeProject(m_folder->path(), "name: job\n" + yaml, steps);
        const Project project = loadProject(m_folder->path()).value_or(Project());
        const qint64 before = lab::linkBytes();
        const auto run =
            launch({project, {}, privilegesOf(project).digest}, *Machine::local(), *m_cluster, {});
        if (sent)
            *sent = lab::linkBytes() - before;
        if (!run)
            return run.error().toText();
        std::ignore = waitForEnd(*m_cluster, *run, {});
        return logOf(*m_cluster, run->record.name);
    }

private slots:
    void initTestCase() { REQUIRE_LAB(); }

    void init()
    {
        lab::clearOthers();
        m_folder.emplace();
        m_job = {};
        m_cluster = lab::machine("lab-cluster", {}, ownEnvironment());
    }

    void badInputIsToldBeforeTheUploadWithTheChoices()
    {
        const std::tuple<JobOptions, const char *, const char *> cases[] = {
            {{.partition = u"nope"_s},
             "",
             "has no partition “nope”.\nChoose one of these: gpu, short, urgent."},
            {{.account = u"nope"_s}, "", "Choose one of these: research, teaching."},
            {{.qos = u"nope"_s}, "", "Choose one of these: brief, normal."},
            {{.gpuType = u"v100"_s},
             "",
             "no GPUs of the type “v100”.\nThese partitions have GPUs: gpu (a100)"},
            {{}, "gpus: 3", "The most that one has is 2."},
            {{}, "memory: 99g", "at most 8 cores and"},
            {{.nodes = 3}, "launcher: torchrun", "has only 2 nodes"},
            {{.partition = u"short"_s}, "time: 20m", "allows a job 1m, and this one asks for 20m"},
            {{.qos = u"brief"_s}, "time: 20m", "brief (MaxWall 00:05:00)"},
            {{.extra = {u"--nonsense"_s}}, "", "--nonsense"}};
        for (const auto &[options, yaml, words] : cases) {
            m_job = options;
            VERIFY_FAILS(start(yaml), words);
        }
        m_job = {};
        asRoot(u"sacctmgr -i modify user trainer set MaxSubmit=0"_s);
        const Result<Run> overQuota = start({});
        asRoot(u"sacctmgr -i modify user trainer set MaxSubmit=-1"_s);
        VERIFY_FAILS(overQuota, "as many jobs in the queue as you may (AssocMaxSubmitJobLimit)");
        QCOMPARE(
            asRoot(u"find /home/trainer/.traindock/runs -path '*/trees/*' -o -name run.json"_s),
            QString());

        m_cluster = lab::machine("lab-cluster", u"/var/tmp/runs"_s, ownEnvironment());
        VERIFY_FAILS(start({}), "cannot see the folder for runs, /var/tmp/runs");
        m_cluster = lab::machine("lab-cluster", {}, {RuntimeKind::Host, {}, {u"nope"_s}});
        VERIFY_FAILS(start({}), "the module nope cannot be loaded");

        asRoot(u"[ ! -e /usr/local/bin/apptainer ] || mv /usr/local/bin/apptainer /root"_s);
        m_cluster = lab::machine("lab-cluster");
        const Result<Run> bare = start({});
        asRoot(u"[ ! -e /root/apptainer ] || mv /root/apptainer /usr/local/bin"_s);
        VERIFY_FAILS(bare, "neither Apptainer nor Singularity");
    }

    void aPendingJobSaysWhyAndSlurmIsAskedSeldom()
    {
        VERIFY_OK(start("gpus: 0\ncommand: 'true'"));
        fillCluster();
        m_job = {.account = u"teaching"_s,
                 .gpuType = u"a100"_s,
                 .extra = {u"--comment=it's \"a\" #1 \\"_s}};
        for (int count = 0; count < 3; ++count)
            VERIFY_OK(start("time: 10m"));
        QCOMPARE(asRoot(u"squeue -h -u trainer -t PD -o '%a %k' | uniq"_s),
                 u"teaching it's \"a\" #1 \\");
        QTRY_VERIFY(describePlace(current("job-2"))
                        .startsWith(u"waits for free GPUs or nodes, and may start at "));
        QCOMPARE(state("job-4"), u"waiting");

        const QString questions =
            u"sdiag | sed -n 's/.*REQUEST_JOB_USER_INFO.*count:\\([0-9]*\\).*/\\1/p'"_s;
        const int before = asRoot(questions).toInt();
        for (int count = 0; count < 10; ++count)
            VERIFY_OK(listRuns(*lab::machine("lab-cluster-login2", {}, ownEnvironment()), {}));
        QVERIFY(before > 0 && asRoot(questions).toInt() - before <= 4);

        VERIFY_OK(stopRun(*m_cluster, current("job-2"), {}));
        QCOMPARE(state("job-2"), u"stopped");
        // Limits can also change while a job waits.
        asRoot(u"scontrol update job=%1 partition=short"_s.arg(current("job-3").job()->id));
        asRoot(u"scancel --user=visitor"_s);
        QTRY_COMPARE(state("job-3"), u"failed");
        VERIFY_HAS(finding("job-3").summary,
                   u"more time than its partition allows (PartitionTimeLimit)"_s);
        QTRY_COMPARE(state("job-4"), u"finished");
    }

    void atItsTimeLimitAJobSavesAndGoesOn()
    {
        const auto run = start("command: python steps.py --steps 999\ntime: 3s\nretries: 1");
        VERIFY_OK(run);
        const lab::CliResult followed =
            lab::runCli({u"logs"_s, u"lab-cluster"_s, u"job-1"_s, u"--follow"_s});
        const auto resumed =
            QRegularExpression(u"saved at (\\d+)\n.*goes on from \\S+last.pt.\nfrom \\1 with"_s,
                               QRegularExpression::DotMatchesEverythingOption);
        QVERIFY2(followed.out.contains(resumed), qPrintable(followed.out));
        QCOMPARE(followed.out.count(u"saved at"), 2);
        QCOMPARE(state("job-1"), u"stopped");
        QCOMPARE(current("job-1").job()->restarts, 1);
        QCOMPARE(finding("job-1").cause, diagnosis::Cause::TimeLimit);
    }

    void whatSlurmDoesToAJobIsExplained()
    {
        const QByteArray endless = "command: python steps.py --steps 9999\n";
        VERIFY_OK(start(endless));
        VERIFY_OK(start(endless));
        VERIFY_OK(start(endless + "retries: 1"));
        for (const char *name : {"job-1", "job-2", "job-3"})
            QTRY_VERIFY(log(name).contains(u"step 1\n"));
        asRoot(u"scancel "_s + current("job-1").job()->id);
        QTRY_COMPARE(state("job-1"), u"failed");
        VERIFY_HAS(finding("job-1").summary, u"cancelled with scancel"_s);

        fillCluster("urgent");
        QTRY_COMPARE(state("job-2"), u"failed");
        QCOMPARE(finding("job-2").cause, diagnosis::Cause::Preempted);
        QCOMPARE(finding("job-2").fix.value_or(diagnosis::Fix()).change, u"retries: 3");
        QTRY_COMPARE(state("job-3"), u"waiting");
        asRoot(u"scancel --user=visitor"_s);
        QTRY_VERIFY(
            log("job-3").contains(QRegularExpression(u"requeued, and goes on from \\S+last.pt"_s)));

        if (asRoot(u"grep -c task/cgroup /etc/slurm/slurm.conf || true"_s) == u"0")
            return; // Nothing limits a job's memory there.
        VERIFY_OK(start("memory: 100m\ncommand: python -c 'b\"x\" * 400 * 2**20'"));
        QTRY_COMPARE(state("job-4"), u"failed");
        VERIFY_HAS(finding("job-4").summary, u"more than the 100m of memory"_s);
    }

    void aJobThatSlurmHasForgottenIsExplainedWithoutSacct()
    {
        VERIFY_OK(start("command: echo up; sleep 999"));
        QTRY_COMPARE(log("job-1"), u"up\n");
        // It is given the number of a job that never was, and the last words of one whose node
        // failed.
        asRoot(
            u"mv /usr/bin/sacct /root; cd /home/trainer/.traindock/runs/.tasks-*/*/; set -- "
            u"*.live\n"
            u"echo 99999 >$1; touch -d -1min $1; rm -f .asked\n"
            u"echo '*** JOB 99999 ON n CANCELLED AT 1 DUE TO NODE FAILURE ***' >>${1%.live}.out"_s);
        const auto undo = qScopeGuard([] { asRoot(u"mv /root/sacct /usr/bin"_s); });
        QTRY_COMPARE(state("job-1"), u"failed");
        QCOMPARE(finding("job-1").cause, diagnosis::Cause::NodeFailure);
    }

    void aSweepIsAJobArrayThatCanBePausedAndAddedTo()
    {
        VERIFY_OK(start("gpus: 0\ncommand: 'true'"));
        fillCluster();
        const auto queued =
            launchSweep(request("command: echo {n} $SLURM_ARRAY_TASK_ID\nsweep: {n: [a, b, c]}"), 1,
                        *Machine::local(), {m_cluster.get()}, {});
        VERIFY_OK(queued);
        const QString pending = u"squeue -h -u trainer -t PD -o %K"_s;
        QCOMPARE(asRoot(pending), u"0-2%1");
        QTRY_VERIFY(describePlace(current("job-sweep-1-1")).startsWith(u"waits for free GPUs"));

        // A job that begins between two listings has its trial, but is not among the tasks.
        const QString inTrials = u"cd ~trainer/.traindock/runs/*sweep*/trials; "_s;
        const QString entry = asRoot(inTrials + u"ls .waiting | head -n 1"_s);
        const QString taken = u".running/9."_s + entry.section(u'.', 1);
        asRoot(inTrials + u"mv .waiting/%1 %2"_s.arg(entry, taken));
        QVERIFY(current("job-sweep-1-1").mayGoOn());
        QCOMPARE(asRoot(inTrials + u"ls -d .running/*"_s), taken);
        asRoot(inTrials + u"mv %2 .waiting/%1"_s.arg(entry, taken));
        VERIFY_OK(moveInQueue(*m_cluster, current("job-sweep-1-3"), QueueEnd::Front, {}));

        VERIFY_OK(pauseSweep(*m_cluster, current("job-sweep-1-1"), {}));
        QCOMPARE(current("job-sweep-1-1").queue.sweep, SweepState::Paused);
        QCOMPARE(asRoot(pending), QString());
        VERIFY_OK(stopRun(*m_cluster, current("job-sweep-1-2"), {}));
        VERIFY_OK(resumeSweep(*m_cluster, current("job-sweep-1-1"), {}));
        QCOMPARE(asRoot(pending), u"0-1%1");
        VERIFY_OK(addTrials(*m_cluster, current("job-sweep-1-1"), {{{u"n"_s, {u"d"_s}}}}, 3, {}));

        asRoot(u"scancel --user=visitor"_s);
        QTRY_COMPARE(state("job-sweep-1-4"), u"finished");
        QCOMPARE(log("job-sweep-1-3") + log("job-sweep-1-1") + log("job-sweep-1-4"),
                 u"c 0\na 1\nd 0\n");
        QCOMPARE(state("job-sweep-1-2"), u"stopped");
    }

    void allNodesShareTheLogTheStopAndAFailure()
    {
        // It stands in for torchrun, which the slow tier runs.
        writeFile(m_folder->filePath(u"bin/torchrun"_s),
                  "#!/bin/sh\necho $(uname -n) $2 $3 $4 $CUDA_VISIBLE_DEVICES; [ $3 = "
                  "--node_rank=$FAILING ] && exit 3\n"
                  "trap 'echo saved >runs/$TRAINDOCK_RANK; exit 143' TERM; sleep 999 & wait");
        QFile(m_folder->filePath(u"bin/torchrun"_s))
            .setPermissions(QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        const QByteArray yaml = "gpus: 2\nlauncher: torchrun\nsetup: 'true'\ncommand: "
                                "PATH=$PWD/bin:$PATH python steps.py\n";
        m_job.nodes = 2;
        VERIFY_OK(start(yaml));
        for (const char *line : {"lab-node1 --nnodes=2 --node_rank=0 --master_addr=lab-node1 0,1",
                                 "lab-node2 --nnodes=2 --node_rank=1 --master_addr=lab-node1 0,1"})
            QTRY_VERIFY2_WITH_TIMEOUT(log("job-1").contains(QLatin1StringView(line)),
                                      qPrintable(log("job-1")), 30'000);
        VERIFY_OK(stopRun(*m_cluster, current("job-1"), {}));
        QCOMPARE(asRoot(u"ls "_s + current("job-1").outputsFolder()), u"0\n1");

        VERIFY_OK(start(yaml + "env: {FAILING: 1}"));
        QTRY_COMPARE(state("job-2"), u"failed");
        VERIFY_FAILS(start({}), "needs one of PyTorch's launchers");
    }

    void noPortIsOpenUntilTheRunIsShared()
    {
        VERIFY_OK(start({}));
        QTRY_COMPARE(state("job-1"), u"finished");
        const QString ports = u"ss -Hltnp | grep -c python || true"_s;
        QStringList watch{u"watch"_s, u"lab-cluster"_s, u"job-1"_s, u"--runtime=host"_s,
                          u"--module=python"_s};
        QProcess viewer;
        lab::startCli(viewer, watch);
        QTRY_VERIFY(viewer.canReadLine());
        viewer.terminate();
        lab::finishCli(viewer);
        QCOMPARE(asRoot(ports), u"0");
        QCOMPARE(asRoot(u"stat -c %a $(dirname /tmp/traindock.*/socket) | uniq"_s), u"700");

        watch.first() = u"share"_s;
        const QString link = lab::runCli(watch << u"--files"_s).out.section(u'\n', 0, 0);
        const Result<Link> parsed = parseLink(link);
        VERIFY_OK(parsed);
        QTRY_COMPARE(asRoot(ports), u"2");
        QCOMPARE(asRoot(u"ss -Hltnp | grep python | grep -vc 127.0.0.1: || true"_s), u"0");
        QVERIFY(lab::Viewer(u"lab-cluster-visitor"_s, link).url().isValid());
    }

    void aChangedTopLayerTravelsAloneAndDeletionsCount()
    {
        REQUIRE_APPTAINER();
        m_cluster = lab::machine("lab-cluster");
        const QByteArray lower = "ENV ODD=\"it's \\$(odd)\"\n"
                                 "RUN mkdir -p -m 700 a/gone a/made; echo 1 >a/made/old; echo 2 "
                                 ">a/file; ln a/file a/twin; touch a/gone/x\n"
                                 "RUN head -c 3000000 /dev/urandom >big\nRUN rm -r a/gone a/made; "
                                 "mkdir a/made; echo 3 >a/made/new\n";
        qputenv("LAB_CLUSTER_SECRET", "a $(secret)");
        const QByteArray yaml = "secrets: [LAB_CLUSTER_SECRET]\n"
                                "command: echo $(find a -type f | sort) $(cat a/twin top) $ODD "
                                "${#LAB_CLUSTER_SECRET} >~/x; cat ~/x";
        QCOMPARE(withImage(lower + "RUN rm a/file; echo one >top", yaml),
                 u"a/made/new a/twin 2 one it's $(odd) 11\n");
        qint64 sent = 0;
        QCOMPARE(withImage(lower + "RUN echo two >top", yaml, &sent),
                 u"a/file a/made/new a/twin 2 two it's $(odd) 11\n");
        QVERIFY2(sent < 500'000, qPrintable(QString::number(sent)));

        VERIFY_OK(deleteRun(*m_cluster, current("job-1"), {}));
        const auto storage = surveyStorage({m_cluster, {}}, [](const Storage &) {}, {});
        VERIFY_OK(storage);
        const auto old =
            std::ranges::find(storage->items, StorageKind::OldImages, &StorageItem::kind);
        QVERIFY(old != storage->items.end());
        VERIFY_OK(removeStorageItem(*m_cluster, *old, {}));
        // A scratch disk has lost a part meanwhile, and a snapshot keeps what the build has left.
        asRoot(u"cd /home/trainer/.traindock/runs/.images-*; rm $(ls -t *.sqfs | head -n 1)"_s);
        QCOMPARE(withImage(lower + "RUN echo two >top", "code: .\ncommand: cat top"), u"two\n");
    }
};

TD_TEST_CLASS(ClusterTest);
#include "ClusterTest.moc"

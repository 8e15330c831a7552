#include "core/gpu/GpuQuery.h"
#include "core/launch/Launch.h"
#include "core/run/RunActions.h"
#include "core/run/RunList.h"
#include "tests/support/SimulatedGpus.h"

#include <future>

using namespace td;
using namespace td::test;

namespace {

constexpr int kGpuPatienceMs = 60'000;

/// dockerd takes in a changed list of runtimes on SIGHUP.
void setLabRuntimes(const QString &runtimes)
{
    lab::onServer(uR"sh(config=/etc/docker/daemon.json
cp $config /run/daemon.json
sed -i '1a "runtimes": {%1},' $config
kill -HUP "$(cat /var/run/docker.pid)"
for _ in $(seq 300); do
    [ "$(docker info --format '{{json .Runtimes}}' | grep -c nvidia)" = %2 ] && break
    sleep 0.1
done
mv /run/daemon.json $config)sh"_s.arg(runtimes, runtimes.isEmpty() ? u"0"_s : u"1"_s));
}

const QString kNvidiaRuntime = uR"("nvidia": {"path": "/usr/bin/nvidia-container-runtime"})"_s;

} // namespace

class GpusTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;
    std::optional<SimulatedGpus> m_gpus;
    std::shared_ptr<Machine> m_server;

    /// The run prints what it has been given, and stays until it is stopped.
    QString project(const QByteArray &gpus)
    {
        const QString folder = m_folder.filePath(randomHex(8));
        lab::writeProject(folder, "name: job\ngpus: " + gpus +
                                      "\ncommand: echo got $NVIDIA_VISIBLE_DEVICES "
                                      "$CUDA_VISIBLE_DEVICES; nvidia-smi -L; sleep 900");
        return folder;
    }

    Result<Run> start(const QByteArray &gpus, Machine &server, bool waits = false)
    {
        TD_TRY(loaded, loadProject(project(gpus)));
        return launch({.project = loaded, .waitsForGpus = waits}, *Machine::local(), server, {});
    }

    Result<GpuAllocation> allocation(int count)
    {
        return allocateGpus(*m_server, {{GpuRequest::Kind::Count, count}}, {});
    }

    static QString logOf(const QString &container)
    {
        return lab::onServer(u"docker logs %1 2>&1"_s.arg(container));
    }

    static QString startedBy(const QString &owner)
    {
        return lab::onServer(u"docker ps -qf label=traindock.owner="_s + owner);
    }

    static QString statesOn(const char *alias = "lab-server")
    {
        const auto result = lab::runCli({u"gpus"_s, u"--json"_s, QString::fromLatin1(alias)});
        const Json status = parseJson(result.out.toUtf8());
        QStringList states;
        for (const Json &gpu : member(status, "gpus"))
            states.append(textOf(member(gpu, "state")));
        return result.code == 0 ? states.join(u' ') : result.err;
    }

private slots:
    void initTestCase() { REQUIRE_LAB(); }

    void init()
    {
        m_gpus.emplace();
        m_server = lab::machine();
    }

    void cleanup()
    {
        lab::clearRuns();
        m_gpus.reset();
    }

    void oddCellsAndALostCardLeaveTheOthersListed()
    {
        m_gpus->setCards("bulim");
        QCOMPARE(statesOn(), u"busy unknown lost idle mig");
        QCOMPARE(allocation(1)->indexes, QList{3});
        QCOMPARE(allocation(2).error().code, ErrorCode::GpusBusy);

        // This driver knows nothing of MIG, and answers no query that includes a lost card.
        m_gpus->setCards("ilbli", u"418.43"_s);
        m_gpus->useAsAccount(4, u"visitor"_s);
        QCOMPARE(statesOn(), u"idle lost busy lost busy");
        const QString table = lab::runCli({u"gpus"_s, u"lab-server"_s}).out.simplified();
        VERIFY_HAS(table, u"2 Simulated GPU Busy 97% 20.0/24 GiB 78 °C 312/350 W"_s);
        VERIFY_HAS(table, u"visitor (python3, process "_s);
        QCOMPARE(statesOn("lab-bare"), QString());
    }

    void xmlIsReadWhereTheQueryIsRefused()
    {
        m_gpus->setFault(
            u"[ $1 = -q ] || exit 2; echo '<nvidia_smi_log><gpu><uuid>GPU-1</uuid><utilization>"
            u"<gpu_util>55 %</gpu_util></utilization></gpu></nvidia_smi_log>'; exit"_s);
        const auto gpus = readGpus(m_server->host(), {});
        VERIFY_OK(gpus);
        QCOMPARE(gpus->value(0).load, 55);
    }

    void aDriverFaultIsNotZeroGpusAndEndsNoRun()
    {
        const auto run = start("1", *m_server);
        VERIFY_OK(run);
        m_gpus->setFault(
            u"echo 'Failed to initialize NVML: Driver/library version mismatch'; exit 18"_s);
        VERIFY_HAS(statesOn(), u"the old one is still loaded"_s);
        VERIFY_FAILS(start("1", *m_server, true), "the old one is still loaded");
        QCOMPARE(findRun(*m_server, run->record.id, {})->state(), RunState::Running);

        VERIFY_OK(deleteRun(*m_server, *run, {})); // Its supervisor would call nvidia-smi too.
        m_gpus->setFault(u"exec sleep 987"_s);
        VERIFY_FAILS(readGpuStatus(m_server->host(), *m_server->docker({}), {}, Milliseconds(500)),
                     "nvidia-smi hangs");
        QTRY_COMPARE_WITH_TIMEOUT(lab::serverProcesses(u"^sleep 987"_s), 0, kGpuPatienceMs);
    }

    void holdersAreNamedAndAvoided()
    {
        m_gpus->setCards("iiii");
        m_gpus->useAsAccount(0, u"visitor"_s);
        const auto colleague = start("[1]", *lab::machine("lab-noforward"));
        VERIFY_OK(colleague);
        m_gpus->useFromContainer(1, colleague->training->id);
        lab::onServer(
            u"docker run -d --name notebook --gpus all -v /home/plain:/w %1 sleep 900"_s.arg(
                colleague->record.imageId));
        QCOMPARE(allocation(2)->indexes, (QList{2, 3}));
        m_gpus->useFromContainer(2, u"notebook"_s);

        QCOMPARE(allocation(1)->indexes, QList{3});
        const auto refused = allocation(2);
        VERIFY_FAILS(refused, "GPU 0: visitor (python3, process ");
        VERIFY_FAILS(refused, "GPU 1: noforward (run job-1)");
        VERIFY_FAILS(refused, "GPU 2: probably plain (container notebook)");
        VERIFY_HAS(lab::runCli({u"gpus"_s, u"lab-sudo-docker"_s}).out, u"noforward (run job-1)"_s);
        const QString withoutDocker = lab::runCli({u"gpus"_s, u"lab-visitor"_s}).out;
        VERIFY_HAS(withoutDocker,
                   u"noforward (container %1)"_s.arg(colleague->training->id.left(12)));
        VERIFY_HAS(withoutDocker, u"Docker cannot be asked"_s);
    }

    void tenGpusAreRefusedAtOnceAndNotQueued()
    {
        m_gpus->setCards("bbbbiiii");
        VERIFY_FAILS(start("10", *m_server, true), "asks for 10 GPUs, but lab-server has 8");
        QCOMPARE(lab::onServer(u"docker ps -aq"_s), QString());
    }

    void twoLaunchesAtOnceGetDifferentCards()
    {
        // The first look of each launch waits for the other's, so both see the same idle cards.
        m_gpus->setCards("biiii");
        m_gpus->setFault(
            u"case $1 in --query-compute-apps*) echo >>/tmp/gpu-looks\n"
            u"for _ in $(seq 200); do [ $(wc -l </tmp/gpu-looks) -gt 1 ] && break; sleep 0.1; done; esac"_s);
        lab::onServer(u"install -m 666 /dev/null /tmp/gpu-looks"_s);
        const auto other = lab::machine("lab-noforward");
        auto launching = std::async(std::launch::async, [&] { return start("2", *other); });
        const auto mine = start("2", *m_server);
        const auto theirs = launching.get();
        VERIFY_OK(mine);
        VERIFY_OK(theirs);
        QList<int> cards = mine->gpus() + theirs->gpus();
        std::ranges::sort(cards);
        QCOMPARE(cards, (QList{1, 2, 3, 4}));
        QCOMPARE(lab::onServer(u"docker ps -aq | wc -l"_s), u"2");

        // A container that is only created so far counts, for both questions.
        m_gpus->setCards("biiiii");
        const auto last = allocation(1);
        const QString create = u"docker create --gpus device=5 %1 true"_s.arg(mine->record.imageId);
        const QString first = lab::onServer(create);
        QVERIFY(*isSoleClaimant(*m_server, *last, first, {}));
        QCOMPARE(allocation(1).error().code, ErrorCode::GpusBusy);
        const QString second = lab::onServer(create);
        QVERIFY(!*isSoleClaimant(*m_server, *last, first, {}));
        QVERIFY(!*isSoleClaimant(*m_server, *last, second, {}));
    }

    void twoRunsWaitWithNobodyConnectedAndTakeTurns()
    {
        // GPU 1 shows no use at any time, but a run has it.
        m_gpus->setCards("bib");
        m_gpus->setFault(u"[ $etc = /etc ] || echo >>/tmp/looks"_s);
        VERIFY_OK(start("1", *lab::machine("lab-plain")));
        for (const QString &alias : {u"lab-server"_s, u"lab-noforward"_s}) {
            const auto queued = lab::runCli({u"run"_s, project("1"), alias, u"--when-free"_s});
            QVERIFY2(queued.code == 0, qPrintable(queued.err));
        }
        const QStringList waiters{startedBy(u"trainer"_s), startedBy(u"noforward"_s)};
        VERIFY_HAS(lab::runCli({u"gpus"_s, u"lab-server"_s}).out,
                   u"trainer (run job-1) waits for a GPU.\nnoforward (run job-1) waits"_s);
        QTRY_COMPARE_WITH_TIMEOUT(lab::serverProcesses(u"^sshd: (trainer|noforward)"_s), 0,
                                  kGpuPatienceMs);

        m_gpus->setCards("bii");
        const auto hasStarted = [&](int which) { return logOf(waiters[which]).contains(u"got"); };
        QTRY_VERIFY_WITH_TIMEOUT(hasStarted(0), kGpuPatienceMs);
        VERIFY_HAS(logOf(waiters[0]), u"starting on GPU 2.\ngot 0,1,2 "_s + SimulatedGpus::uuid(2));
        const auto looks = [&] {
            return lab::onServer(u"docker exec %1 cat /tmp/looks | wc -l"_s.arg(waiters[1]))
                .toInt();
        };
        const int afterAWholeRound = looks() + 3;
        QCOMPARE(statesOn(), u"busy busy busy");
        QTRY_VERIFY_WITH_TIMEOUT(looks() >= afterAWholeRound, kGpuPatienceMs);
        QVERIFY(!hasStarted(1));

        // The second one gets the first card that is really given up, however that comes about.
        lab::onServer(u"docker kill "_s + startedBy(u"plain"_s));
        QTRY_VERIFY_WITH_TIMEOUT(hasStarted(1), kGpuPatienceMs);
        VERIFY_HAS(logOf(waiters[1]), u"starting on GPU 1."_s);
        const auto run = findRun(*m_server, u"job-1"_s, {});
        QCOMPARE(run->state(), RunState::Running);
        QCOMPARE(run->gpus(), QList{run->training->id.startsWith(waiters[0]) ? 2 : 1});
    }

    void aWaitingRunIsNotOvertakenAndStops()
    {
        const auto run = start("4", *m_server, true);
        VERIFY_OK(run);
        QCOMPARE(run->state(), RunState::Waiting);
        QCOMPARE(statesOn(), u"busy idle idle idle");
        VERIFY_FAILS(allocation(1), "Kept for trainer (run job-1)");
        QTRY_VERIFY_WITH_TIMEOUT(logOf(run->training->id).contains(u"waiting"), kGpuPatienceMs);
        VERIFY_OK(stopRun(*m_server, *run, {}));
        const auto stopped = findRun(*m_server, run->record.id, {});
        QCOMPARE(stopped->state(), RunState::Stopped);
        QCOMPARE(stopped->exitCode(), 143); // Not killed at the end of its grace.
        QVERIFY(!logOf(run->training->id).contains(u"got"));
    }

    void theServersOwnWayToHandOutGpusIsUsed()
    {
        const QString hook = u"/usr/bin/nvidia-container-runtime-hook"_s;
        const auto undo = qScopeGuard([&] {
            lab::onServer(u"[ -e %1 ] || mv /opt/hook %1; chmod 755 %1"_s.arg(hook));
            setLabRuntimes({});
        });
        const QString images = lab::onServer(u"docker images -aq; chmod 700 "_s + hook);
        QCOMPARE(*(*m_server->runtime({}))->findGpuPassthrough({}), GpuPassthrough::Flag);

        lab::onServer(u"mv %1 /opt/hook"_s.arg(hook));
        VERIFY_FAILS(start("1", *m_server), "nvidia-container-toolkit");
        QCOMPARE(lab::onServer(u"docker images -aq; docker ps -aq; mv /opt/hook "_s + hook),
                 images);

        setLabRuntimes(kNvidiaRuntime);
        m_server = lab::machine();
        const auto run = start("[2, 3]", *m_server);
        VERIFY_OK(run);
        const QString id = run->training->id;
        QCOMPARE(lab::onServer(u"docker inspect -f '{{.HostConfig.Runtime}}' "_s + id), u"nvidia");
        QTRY_COMPARE_WITH_TIMEOUT(logOf(id).count(u"UUID"), 2, kGpuPatienceMs);
        VERIFY_HAS(logOf(id), u"got 2,3\nGPU 0: Simulated GPU (UUID: "_s + SimulatedGpus::uuid(2));
        QCOMPARE(statesOn(), u"busy idle busy busy");
        VERIFY_OK(deleteRun(*m_server, *run, {}));
    }
};

TD_TEST_CLASS(GpusTest);
#include "GpusTest.moc"

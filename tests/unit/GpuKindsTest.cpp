#include "core/gpu/Capability.h"
#include "core/gpu/Holders.h"
#include "core/gpu/Picking.h"
#include "core/project/SpecRules.h"
#include "core/runtime/docker/Passthrough.h"
#include "core/runtime/docker/Render.h"
#include "tests/support/Testing.h"

using namespace td;
using namespace td::test;

/// Cards and engines that are not like the lab's.
class GpuKindsTest : public QObject
{
    Q_OBJECT

    static Result<GpuAllocation> pick(const char *request, const QList<Gpu> &gpus,
                                      bool waits = false)
    {
        return pickGpus({*parseGpuRequest(QString::fromUtf8(request)), waits}, gpus, u"box"_s,
                        Reporter::silent());
    }

private slots:
    void aBuildIsComparedWithTheCards()
    {
        const auto fits = [](const FrameworkBuild &build, const char *name,
                             const char *reported = "") {
            const QByteArray table = "index, compute_cap, name\n0, "_ba + reported + ", " + name;
            return !judgeCapability(build, parseGpuTable(table), u"box"_s);
        };
        const FrameworkBuild older{{11, 8}, {u"sm_50"_s, u"sm_80"_s, u"sm_90"_s}};
        QVERIFY(fits(older, "Any", "8.9") && fits(older, "Any") && !fits(older, "Any", "12.0"));
        QVERIFY(!fits(older, "Tesla T4") && fits({{}, {u"sm_80"_s, u"compute_80"_s}}, "B200"));
        QVERIFY(!fits({{11, 8}}, "NVIDIA GeForce RTX 5090") && fits({{12, 8}}, "NVIDIA B200"));
        for (const char *old : {"Tesla V100-SXM2-32GB", "Tesla P100-PCIE", "GeForce GTX 1080 Ti"})
            QVERIFY(!fits({{13, 0}}, old) && fits({{12, 6}}, old));
    }

    void aCardWithNoMemoryOfItsOwnIsJudgedByItsProcesses()
    {
        const QList<Gpu> cards =
            parseGpuTable("index, uuid, memory.total, memory.used, utilization.gpu, name\n"
                          "0, GPU-0, [N/A], [N/A], 0, NVIDIA GB10");
        QCOMPARE(pick("1", cards)->indexes, QList{0});
        const GpuStatus used = findHolders({cards, {{u"GPU-0"_s, 7}}}, {});
        QCOMPARE(pick("1", used.gpus).error().code, ErrorCode::GpusBusy);
    }

    void migInstancesAreListedAndHandedOut()
    {
        SmiReadings readings{parseGpuTable("index, uuid, mig.mode.current\n0, GPU-0, Enabled"), {}};
        readings.gpus += parseInstances("GPU 0: H100 (UUID: GPU-0)\n"
                                        "  MIG 3g.40gb     Device  0: (UUID: MIG-a)\n"
                                        "  MIG 1g.10gb+me  Device  1: (UUID: MIG-GPU-0/7/0)\n",
                                        readings.gpus);
        QCOMPARE(readings.gpus.last().name, u"MIG 1g.10gb+me (0:1)");
        QCOMPARE(findHolders(readings, {}).summary(), u"2 of 2 idle");
        VERIFY_FAILS(pick("[0]", readings.gpus), "Choose from 1, 2");
        VERIFY_FAILS(pick("2", readings.gpus), "0 to pick from");

        Task other;
        other.id = QString(64, u'a');
        other.state = TaskState::Running;
        other.gpuDevices = {u"0:0"_s};
        readings.processes = {{u"GPU-0"_s, 7}};
        const HolderFacts facts{
            {}, QList{other}, {}, "/proc/7/cgroup:0::/docker/" + other.id.toLatin1()};
        const auto free = pick("1", findHolders(readings, facts).gpus);
        VERIFY_OK(free);
        QCOMPARE(gpuOptions(free->access()).arguments().last(), u"\"device=0:1\"");

        // A process outside any container may be on either instance.
        const QList<Gpu> unknown = findHolders(readings, {}).gpus;
        QCOMPARE(pick("1", unknown).error().code, ErrorCode::GpusBusy);
        VERIFY_FAILS(pick("[1]", unknown, true), "cannot tell when");
    }

    void theWayThatWorksIsPreferred()
    {
        Engine engine{.version = u"28.2.1"_s, .architecture = {}, .runtimes = {u"nvidia"_s}};
        QCOMPARE(chooseGpuPassthrough(engine, {.hasHook = true, .refusesHook = true}),
                 GpuPassthrough::Runtime);
        engine.root = u"/var/snap/docker/common/var-lib-docker"_s;
        QCOMPARE(chooseGpuPassthrough(engine, {.hasHook = true}), GpuPassthrough::Runtime);
        engine.cdiFolders = {u"/etc/cdi"_s};
        QCOMPARE(chooseGpuPassthrough(engine, {.hasHook = true, .hasCdiSpec = true}),
                 GpuPassthrough::Cdi);
    }
};

TD_TEST_CLASS(GpuKindsTest);
#include "GpuKindsTest.moc"

#include "core/base/Units.h"
#include "core/gpu/Holders.h"
#include "core/gpu/Picking.h"
#include "core/plan/Supervision.h"
#include "core/project/SpecRules.h"
#include "core/runtime/docker/Objects.h"
#include "core/runtime/docker/Passthrough.h"
#include "core/runtime/docker/Render.h"
#include "tests/support/Testing.h"

using namespace td;
using namespace td::test;

namespace {

const QByteArray kMixedCards =
    "index, uuid, name, memory.used [MiB], memory.total [MiB], utilization.gpu [%], "
    "power.draw [W], mig.mode.current\n"
    "0, GPU-a0, A, rev 2, 9000 MiB, 16000 MiB, 99 %, 250.50 W, [N/A]\n"
    "Unable to determine the device handle for GPU 0000:3B:00.0: GPU is lost.  Reboot the system\n"
    "2, GPU-a2, B, [N/A], [N/A], [Unknown Error], [Not Supported], Disabled\r\n"
    "3, GPU-a3, C, 400, 16000, 0, [N/A], Disabled\n"
    "4, GPU-a4, C, 0, 16000, 0, 30.1, Disabled\n"
    "5, GPU-a5, D, 50, 80000, [N/A], 60, Enabled\n"
    "6, GPU-a6, E, [GPU requires reset], 16000, [GPU requires reset], ERR!, Disabled\n"
    "Unable to determine the device handle for gpu 00000000:3b:00.0: GPU is lost.\n"
    "Unable to determine the device handle for GPU8: 0000:AF:00.0: Unknown Error\n";

QByteArray smiXmlWith(const QByteArray &power)
{
    return "<?xml version='1.0' ?>\n<!DOCTYPE nvidia_smi_log SYSTEM 'nvsmi_device_v12.dtd'>\n"
           "<nvidia_smi_log><driver_version>535.1</driver_version><gpu id='0'>"
           "<product_name>X</product_name><mig_devices><mig_device><fb_memory_usage>"
           "<used>1 MiB</used></fb_memory_usage></mig_device></mig_devices><uuid>GPU-b0</uuid>"
           "<fb_memory_usage><total>8000 MiB</total><used>2000 MiB</used></fb_memory_usage>"
           "<bar1_memory_usage><used>2 MiB</used></bar1_memory_usage>"
           "<utilization><gpu_util>N/A</gpu_util></utilization>"
           "<temperature><gpu_temp>41 C</gpu_temp></temperature>" +
           power +
           "<module_power_readings><power_draw>900 W</power_draw></module_power_readings>"
           "<processes><process_info><pid>5</pid><type>G</type></process_info>"
           "<process_info><pid>6</pid><type>C</type><process_name>/bin/python</process_name>"
           "<used_memory>1900 MiB</used_memory></process_info></processes></gpu></nvidia_smi_log>";
}

Json containerAsking(char id, const char *device, const Json &config = Json::object())
{
    return {{"Id", std::string(64, id)},
            {"Name", std::string("/box-") + id},
            {"Created", "2025-01-01T12:00:00Z"},
            {"State", {{"Status", "running"}}},
            {"Config", config},
            {"HostConfig",
             {{"DeviceRequests", Json::array({Json{{"DeviceIDs", Json::array({device})}}})}}}};
}

QList<GpuState> gpuStatesOf(const QList<Gpu> &gpus)
{
    QList<GpuState> states;
    for (const Gpu &gpu : gpus)
        states.append(gpu.state());
    return states;
}

} // namespace

class GpuReadingsTest : public QObject
{
    Q_OBJECT

    Recorder m_recorder;

    Result<GpuAllocation> pick(const char *request, bool waits = false, bool namesCards = false)
    {
        m_recorder = {};
        return pickGpus({*parseGpuRequest(QString::fromUtf8(request)), waits, namesCards},
                        parseGpuTable(kMixedCards), u"s"_s, m_recorder);
    }

private slots:
    void oddCellsAreUnknownAndLostCardsHideNoOthers()
    {
        using enum GpuState;
        const QList<Gpu> gpus = parseGpuTable(kMixedCards);
        QCOMPARE(gpuStatesOf(gpus), (QList{Busy, Lost, Unknown, Idle, Idle, Mig, Lost, Lost}));
        QCOMPARE(gpus.last().index, 8);
        const QByteArray lost = "\nUnable to determine the device handle for GPU0000:";
        QCOMPARE(parseGpuTable("index" + lost + "02:00.0: X" + lost + "04:00.0: X").size(), 2);
        QCOMPARE(gpus[0].name, u"A, rev 2");
        QCOMPARE(gpus[0].memoryUsed, 9000 * kMiB);
        QCOMPARE(gpus[0].power, 250.5);
        QVERIFY(!gpus[2].memoryUsed && !gpus[2].load && !gpus[2].power && !gpus[0].temperature);
    }

    void xmlOfEachEraIsRead()
    {
        for (const char *power :
             {"<power_readings><power_draw>70.5 W</power_draw></power_readings>",
              "<gpu_power_readings><power_draw>70.5 W</power_draw></gpu_power_readings>",
              "<gpu_power_readings><average_power_draw>N/A</average_power_draw>"
              "<instant_power_draw>70.5 W</instant_power_draw></gpu_power_readings>"}) {
            const SmiReadings readings = parseSmiXml(smiXmlWith(power));
            QCOMPARE(readings.gpus.size(), 1);
            const Gpu &gpu = readings.gpus[0];
            QCOMPARE(gpu.power, 70.5);
            QCOMPARE(gpu.memoryUsed, 2000 * kMiB);
            QCOMPARE(gpu.temperature, 41);
            QCOMPARE(gpu.driver, u"535.1");
            QVERIFY(!gpu.load);
            QCOMPARE(readings.processes.size(), 1);
            QCOMPARE(readings.processes[0].program, u"python");
            QCOMPARE(readings.processes[0].uuid, gpu.uuid);
        }
    }

    void damagedOutputNeverMakesACardIdle()
    {
        std::mt19937 random(5);
        const QByteArray xml = smiXmlWith({});
        for (int round = 0; round < 300; ++round) {
            const QByteArray noise = '[' + awkwardText(random).toUtf8();
            for (const Gpu &gpu : parseGpuTable(
                     "index, uuid, memory.used, utilization.gpu, name\n0, GPU-a, 0, " + noise +
                     ", A\n1, GPU-b, " + noise + ", 0, B\n2, GPU-c$(x), 0, 0, " + noise)) {
                QVERIFY2(gpu.state() == GpuState::Unknown, noise.constData());
                QVERIFY(!gpu.name.contains(u'\n'));
            }
            const qsizetype cut = qsizetype(random() % size_t(xml.indexOf("</gpu>")));
            QVERIFY(parseSmiXml(xml.left(cut)).gpus.isEmpty());
            QVERIFY(parseSmiXml(xml.left(cut) + "<<" + noise + xml.mid(cut)).gpus.isEmpty());
        }
        QCOMPARE(parseTakenGpus("1,x,-3,2\n"), (QList{1, 2}));
        QVERIFY(parseTakenGpus({}).isEmpty());
    }

    void driverFaultsAreToldApart()
    {
        const auto fault = [](const char *output, int code) {
            return Result<>(driverFault(output, code, u"s"_s));
        };
        VERIFY_FAILS(fault("Failed to initialize NVML: Driver/library version mismatch", 255),
                     "the old one is still loaded");
        VERIFY_FAILS(fault("", 9), "is not loaded");
        VERIFY_FAILS(fault("No devices were found", 6), "finds no card");
        VERIFY_FAILS(fault("Segmentation fault", 139), "Segmentation fault");
    }

    void holdersAreProcessesAndContainersThatNameTheCard()
    {
        SmiReadings readings;
        for (int index = 0; index < 9; ++index)
            readings.gpus.append({.index = index, .uuid = u"GPU-%1abc"_s.arg(index)});
        readings.processes = parseProcessTable("gpu_uuid, pid, process_name, used_gpu_memory\n"
                                               "GPU-0abc, 10, /a, b/python, 100\n"
                                               "GPU-0abc, 11, python, 50\n"
                                               "GPU-1abc, 12, ./burn, [N/A]\n"
                                               "GPU-2abc, 13, [Not Found], 1\n");
        const Json waiter{{"Labels",
                           {{"traindock.owner", "ann"},
                            {"traindock.name", "net"},
                            {"traindock.gpus.wanted", "1"}}}};
        Json mounting = containerAsking('a', "all");
        mounting["Mounts"] = Json::array({Json{{"Type", "bind"}, {"Source", "/data/home/eve/x"}}});
        Json fresh = containerAsking('d', "6");
        fresh["State"]["Status"] = "created";
        Json stale = containerAsking('e', "7");
        stale["State"]["Status"] = "created";
        stale["Created"] = "2025-01-01T11:00:00Z";
        const QByteArray outer(64, '9');
        const QByteArray inner(64, 'a');
        const HolderFacts facts{
            QDateTime::fromString(u"2025-01-01T12:00:05Z"_s, Qt::ISODate),
            tasksFromInspect(jsonText(
                Json::array({mounting, containerAsking('b', "GPU-3a", {{"User", "1001:1001"}}),
                             containerAsking('c', "4", waiter), fresh, stale,
                             containerAsking('f', "8", waiter)}))),
            {{QString(64, u'c'), {5}}},
            "/proc/self/cgroup:0::/docker/" + outer + "\n/proc/10/status:Uid:\t0\t0\n" +
                "/proc/10/cgroup:0::/system.slice/docker-" + inner + ".scope\n" +
                "/proc/11/cgroup:4:memory:/docker/" + outer + "/docker/" + inner + '\n' +
                "/proc/12/status:Uid:\t0\t0\n/proc/12/loginuid:1001\n/proc/12/cgroup:0::/" + outer,
            "root:0\nbob:1001\n"};
        const GpuStatus status = findHolders(readings, facts);
        QStringList holders;
        for (const Gpu &gpu : status.gpus)
            holders.append(gpu.holders.isEmpty() ? QString() : gpu.occupancy());
        QCOMPARE(holders, (QStringList{u"probably eve (container box-a)"_s,
                                       u"bob (burn, process 12)"_s, u"someone (process 13)"_s,
                                       u"bob (container box-b)"_s, QString(), u"ann (run net)"_s,
                                       u"someone (container box-d)"_s, QString(), QString()}));
        QCOMPARE(status.gpus[0].holders[0].memory, 150 * kMiB);
        QCOMPARE(status.notes(), QStringList{u"ann (run net) waits for a GPU."_s});
    }

    void aCountTakesOnlyIdleCards()
    {
        QCOMPARE(pick("1")->indexes, QList{4});
        QCOMPARE(pick("2")->uuids, (QStringList{u"GPU-a3"_s, u"GPU-a4"_s}));
        QVERIFY(pick("2")->isPicked);
        QCOMPARE(pick("3").error().code, ErrorCode::GpusBusy);
        VERIFY_FAILS(pick("3"), "--when-free");
        for (const bool waits : {false, true}) {
            VERIFY_FAILS(pick("4", waits), "has 3 to pick from");
            VERIFY_FAILS(pick("10", waits), "asks for 10 GPUs, but s has 8");
        }
    }

    void chosenCardsThatAreBusyOnlyWarn()
    {
        QCOMPARE(pick("[4, 3]")->indexes, (QList{4, 3}));
        QVERIFY(m_recorder.warnings.isEmpty());
        QVERIFY(!pick("[0, 3]")->isPicked);
        VERIFY_HAS(m_recorder.warnings.value(0).message, u"GPU 0: "_s);
        QCOMPARE(pick("all")->indexes, (QList{0, 2, 3, 4}));
        QCOMPARE(m_recorder.warnings.size(), 2);
        VERIFY_FAILS(pick("[1]"), "has lost GPU 1");
        VERIFY_FAILS(pick("[7]"), "has no GPU 7");
    }

    void aRunWaitsOnlyIfItHasTo()
    {
        QVERIFY(!pick("2", true)->waits && pick("[3]", true)->isPicked);
        QVERIFY(pick("3", true)->waits && !pick("3", true)->isPicked && pick("[0]", true)->waits);
        VERIFY_FAILS(pick("[2]", true), "cannot tell when");

        const QList<Gpu> busy = parseGpuTable("index, uuid, memory.used, utilization.gpu\n"
                                              "0, GPU-0, 9000, 99\n1, GPU-1, 2000, 99\n");
        const GpuRequest one{GpuRequest::Kind::Count, 1};
        const auto any = pickGpus({one, true}, busy, {}, m_recorder);
        QCOMPARE(any->indexes, (QList{0, 1}));
        VERIFY_HAS(gpuClaimOptions(*any).toShell(),
                   u"--claim 'wait 1' --cards '0=GPU-0 1=GPU-1'"_s);
        QCOMPARE(pickGpus({one, true, true}, busy, {}, m_recorder)->indexes, QList{1});
    }

    void theMethodIsTheOneThatTheServerHas()
    {
        Engine engine{u"18.09.7"_s, {}};
        QVERIFY(!chooseGpuPassthrough(engine, {true, true}));
        engine.runtimes = {u"runc"_s, u"nvidia"_s};
        QCOMPARE(chooseGpuPassthrough(engine, {true, false}), GpuPassthrough::Runtime);
        engine.version = u"28.2.1"_s;
        QCOMPARE(chooseGpuPassthrough(engine, {true, false}), GpuPassthrough::Flag);
        engine.runtimes.clear();
        engine.cdiFolders = {u"/etc/cdi"_s};
        QVERIFY(!chooseGpuPassthrough(engine, {}));
        QCOMPARE(chooseGpuPassthrough(engine, {false, true}), GpuPassthrough::Cdi);
        QCOMPARE(gpuOptions({{2, 3}, GpuPassthrough::Cdi}).toShell(),
                 u"--env NVIDIA_VISIBLE_DEVICES=void --device nvidia.com/gpu=2 "
                 u"--device nvidia.com/gpu=3");

        Json container = containerAsking('a', "nvidia.com/gpu=2");
        container["HostConfig"]["DeviceRequests"][0]["Driver"] = "cdi";
        QVERIFY(claimsGpu(taskFromJson(container), {.index = 2}, {}));
    }
};

TD_TEST_CLASS(GpuReadingsTest);
#include "GpuReadingsTest.moc"

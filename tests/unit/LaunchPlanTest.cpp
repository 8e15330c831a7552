#include "core/run/LaunchPlan.h"
#include "core/base/Units.h"
#include "core/gpu/Gpus.h"
#include "core/project/SpecReader.h"
#include "core/project/SpecRules.h"
#include "tests/support/Testing.h"

using namespace td;
using namespace td::test;

namespace {

LaunchFacts factsFor(const char *yaml)
{
    LaunchFacts facts{};
    facts.spec = *parseSpec(QString::fromUtf8(yaml), u"net"_s);
    facts.account = {u"me"_s, 1001, 1002, u"/home/me"_s, u"host"_s, u"/runs"_s};
    facts.image.workDir = u"/app"_s;
    facts.imageReference = u"img"_s;
    facts.runId = u"net-1-abc"_s;
    for (const Dataset &dataset : facts.spec.datasets)
        facts.datasetSources.append(dataset.path);
    return facts;
}

QString lineFor(const LaunchFacts &facts)
{
    const auto plan = planLaunch(facts);
    return plan ? plan->createArguments.arguments().join(u' ') : plan.error().toText();
}

} // namespace

class LaunchPlanTest : public QObject
{
    Q_OBJECT

private slots:
    void getsTheUsualMistakesRight()
    {
        LaunchFacts facts =
            factsFor("{command: train, datasets: {server: '/d/a,\"b', at: ../data}}");
        facts.gpus = {1, 0};
        const QString line = lineFor(facts);
        VERIFY_HAS(line, u"--user 1001:1002 --gpus \"device=1,0\" --shm-size 8g"_s);
        VERIFY_HAS(line, u"type=bind,source=/runs/net-1-abc/outputs,target=/app/runs "_s);
        VERIFY_HAS(line, u"type=bind,\"source=/d/a,\"\"b\",target=/data,readonly"_s);
        QVERIFY(!line.contains(u"--publish"));
    }

    void rootlessDockerNeedsNoAccount()
    {
        LaunchFacts facts = factsFor("{command: train, user: root}");
        VERIFY_HAS(lineFor(facts), u"chown -hR 1001:1002 /app/runs"_s);
        facts.engine.rootless = true;
        QVERIFY(!lineFor(facts).contains(u"chown"));
        facts.spec.user = ContainerUser::Me;
        VERIFY_HAS(lineFor(facts), u"--user 0:0"_s);
    }

    void refusesWhatOnlyTheImageReveals()
    {
        VERIFY_FAILS(planLaunch(factsFor("{command: a, outputs: /app}")), "hide the image's code");
        VERIFY_FAILS(
            planLaunch(factsFor("{command: a, outputs: d/o, datasets: {server: /d, at: d}}")),
            "read-only");
        LaunchFacts facts = factsFor("");
        facts.image.command = {u"/bin/bash"_s};
        VERIFY_FAILS(planLaunch(facts), "what to run");
    }

    void keepsOnlyAnEntrypointThatPassesOn()
    {
        LaunchFacts facts = factsFor("command: train");
        facts.image.entrypoint = {u"/opt/nvidia/nvidia_entrypoint.sh"_s};
        VERIFY_HAS(lineFor(facts), u"runs img sh -c"_s);
        facts.image.entrypoint = {u"python"_s, u"my app.py"_s};
        VERIFY_HAS(lineFor(facts), u"--entrypoint sh img -c"_s);
        facts.spec.command.clear();
        QVERIFY(lineFor(facts).endsWith(u"\npython 'my app.py'"));
    }

    void launchersFollowTheGpus()
    {
        Spec spec{.name = {}, .command = u"python prep.py && python3 -u t.py --x"_s};
        const auto with = [&spec](Launcher launcher) {
            spec.launcher = launcher;
            return launcherCommand(spec, 4)->remove(u"python prep.py && "_s);
        };
        QCOMPARE(with(Launcher::Torchrun), u"torchrun --standalone --nproc_per_node=4 t.py --x");
        QCOMPARE(with(Launcher::TorchDistributedLaunch),
                 u"python3 -m torch.distributed.launch --nproc_per_node=4 t.py --x");
        QCOMPARE(with(Launcher::Mpirun), u"mpirun --allow-run-as-root -n 4 python3 -u t.py --x");
        spec.command = u"./train.sh"_s;
        VERIFY_FAILS(launcherCommand(spec, 1), "needs a command like");
    }

    void picksGpusAndNeverTakesUnknownForIdle()
    {
        const QList<Gpu> gpus =
            parseGpuTable("0, 9000, 16000, 99, A, rev 2\n"
                          "Unable to determine the device handle for GPU1\n"
                          "2, [N/A], [N/A], [Unknown Error], B\r\n3, 0, 16000, 0, C\n");
        QCOMPARE(gpus.size(), 3);
        QCOMPARE(gpus[0].name, u"A, rev 2");
        QVERIFY(!gpus[1].memoryUsed && !gpus[1].load);
        const auto pick = [&gpus](const char *text) {
            return pickGpus(*parseGpuRequest(QString::fromUtf8(text)), gpus, u"s"_s);
        };
        QCOMPARE(*pick("1"), QList{3});
        QCOMPARE(*pick("2"), (QList{0, 3}));
        QCOMPARE(*pick("All"), (QList{0, 2, 3}));
        VERIFY_FAILS(pick("10"), "asks for 10 GPUs, but s has 3");
        VERIFY_FAILS(pick("[1]"), "has no GPU 1");
    }

    void fingerprintsIgnoreHowAnEngineSpellsThings()
    {
        const auto print = [](const char *json) {
            return imageFromJson(parseJson(json)).fingerprint;
        };
        const QString one = print(R"({"Id": "a", "RootFS": {"Layers": ["x"]},
            "Config": {"Cmd": ["c"], "User": "", "Labels": null}})");
        QCOMPARE(
            print(
                R"({"Id": "b", "Config": {"Labels": {}, "Cmd": ["c"]}, "RootFS": {"Layers": ["x"]}})"),
            one);
        QVERIFY(print(R"({"RootFS": {"Layers": ["x"]}, "Config": {"Cmd": ["d"]}})") != one);
        QVERIFY(print(R"({"RootFS": {"Layers": ["y"]}, "Config": {"Cmd": ["c"]}})") != one);
    }
};

TD_TEST_CLASS(LaunchPlanTest);
#include "LaunchPlanTest.moc"

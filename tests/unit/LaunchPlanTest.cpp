#include "core/plan/LaunchPlan.h"
#include "core/base/Units.h"

#include "core/project/SpecReader.h"
#include "core/project/SpecRules.h"
#include "core/run/Purpose.h"
#include "core/runtime/docker/Objects.h"
#include "core/runtime/docker/Render.h"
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
    for (const Mount &dataset : facts.spec.datasets)
        facts.datasetSources.append(dataset.path);
    return facts;
}

QString lineFor(const LaunchFacts &facts)
{
    const auto plan = planLaunch(facts);
    return plan ? dockerArguments(plan->workload).arguments().join(u' ') : plan.error().toText();
}

} // namespace

class LaunchPlanTest : public QObject
{
    Q_OBJECT

private slots:
    void modelsGoWhereTheLibrariesLook()
    {
        LaunchFacts facts = factsFor("command: t\nmodels: [a/b]\nenv: {TORCH_HOME: torch}");
        facts.pretrained = {{u"/m"_s, {}, u"models--a--b"_s, true},
                            {u"/d"_s, u"file"_s, u"~/.cache/torch/hub/w"_s}};
        for (const char *part :
             {"source=/m,target=/home/traindock/.cache/huggingface/hub/models--a--b,readonly",
              "source=/d/file,target=/app/torch/hub/w,readonly", "HF_HUB_OFFLINE=1"})
            VERIFY_HAS(lineFor(facts), QString::fromUtf8(part));
        facts.image.environment = {u"HF_HOME=/hf"_s};
        VERIFY_HAS(lineFor(facts), u"target=/hf/hub/models--a--b"_s);
    }

    void theServersWaysAreMet()
    {
        LaunchFacts facts = factsFor("command: t");
        facts.infiniBand = {u"/dev/infiniband/uverbs0"_s};
        QVERIFY(!lineFor(facts).contains(u"--device"));
        facts.rendezvous.nodes = 2;
        facts.spec.launcher = Launcher::Torchrun;
        facts.spec.command = u"python t.py"_s;
        VERIFY_HAS(lineFor(facts), u"--device /dev/infiniband/uverbs0"_s);
        const Engine confined{.version = {}, .architecture = {}, .usesSelinux = true};
        VERIFY_HAS(dockerArguments(planLaunch(facts)->workload, confined).toShell(),
                   u"label=disable"_s);
    }

    void getsTheUsualMistakesRight()
    {
        LaunchFacts facts =
            factsFor("{command: train, datasets: {server: '/d/a,\"b', at: ../data}}");
        facts.gpus = {{1, 0}, 2, 2};
        const QString line = lineFor(facts);
        VERIFY_HAS(line, u"--user 1001:1002 --gpus \"device=1,0\" --shm-size 8g"_s);
        VERIFY_HAS(line, u"type=bind,source=/runs/net-1-abc/outputs,target=/app/runs "_s);
        VERIFY_HAS(line, u"type=bind,\"source=/d/a,\"\"b\",target=/data,readonly"_s);
        QVERIFY(!line.contains(u"--publish"));
    }

    void rootlessDockerNeedsNoAccount()
    {
        LaunchFacts facts = factsFor("{command: train, user: root}");
        VERIFY_HAS(lineFor(facts), u"--outputs /app/runs "_s);
        VERIFY_HAS(lineFor(facts), u"--owner 1001:1002"_s);
        facts.engine.rootless = true;
        QVERIFY(!lineFor(facts).contains(u"--owner"));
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
        VERIFY_HAS(lineFor(facts), u"--through /opt/nvidia/nvidia_entrypoint.sh "_s);
        facts.image.entrypoint = {u"python"_s, u"my app.py"_s};
        VERIFY_HAS(lineFor(facts), u"--entrypoint sh img /traindock/scripts/supervisor.sh"_s);
        QVERIFY(!lineFor(facts).contains(u"--through"));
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
        QCOMPARE(with(Launcher::Mpirun), u"setsid mpirun --allow-run-as-root --oversubscribe "
                                         u"--bind-to none -n 4 python3 -u t.py --x");
        spec.command = u"./train.sh"_s;
        VERIFY_FAILS(launcherCommand(spec, 1), "needs a command like");
    }

    void theLauncherSuitsTheImage()
    {
        Spec spec{
            .name = {}, .command = u"cd x && A=1 python t.py"_s, .launcher = Launcher::Torchrun};
        const auto with = [&spec](const LauncherTools &tools, const Rendezvous &meeting = {}) {
            return launcherCommand(spec, 2, tools, meeting)->remove(u"cd x && A=1 "_s);
        };
        QCOMPARE(with({QVersionNumber(1, 7, 1), false}),
                 u"python -m torch.distributed.launch --use_env --nproc_per_node=2 t.py");
        QCOMPARE(with({QVersionNumber(1, 9, 0), false}),
                 u"python -m torch.distributed.run --standalone --nproc_per_node=2 t.py");
        QCOMPARE(with({}, {20001, u"10.0.0.1"_s, 3, 2}),
                 u"torchrun --nproc_per_node=2 --nnodes=3 --node_rank=2 --master_addr=10.0.0.1 "
                 u"--master_port=20001 t.py");
        spec.launcher = Launcher::TorchDistributedLaunch;
        const QString plain = u"python -m torch.distributed.launch --nproc_per_node=2 t.py"_s;
        QCOMPARE(with({QVersionNumber(1, 13)}), plain);
        QCOMPARE(with({.torch = QVersionNumber(2, 0), .takesDashRank = true}), plain);
        VERIFY_HAS(with({QVersionNumber(2, 0)}), u"--local_rank="_s);
        spec.launcher = Launcher::Mpirun;
        QCOMPARE(with({.hasOtherMpi = true}), u"mpirun -n 2 python t.py");
        VERIFY_FAILS(launcherCommand(spec, 1, {}, {.nodes = 2}), "or nodes needs");
    }

    void defaultsFollowTheServerAndYieldToTheUser()
    {
        LaunchFacts facts = factsFor("command: train");
        facts.engine.cpus = 96;
        facts.gpus = {{0, 1, 2, 3}, 4, 8};
        VERIFY_HAS(lineFor(facts), u"--shm-size 16g --ulimit memlock=-1 --ulimit stack=67108864"_s);
        VERIFY_HAS(lineFor(facts), u"OMP_NUM_THREADS=12 "_s);
        facts.spec.cpus = 200;
        VERIFY_HAS(lineFor(facts), u"--cpus 96 "_s);
        facts.spec.cpus = 9;
        VERIFY_HAS(lineFor(facts), u"OMP_NUM_THREADS=2 "_s);
        facts.image.environment = {u"OMP_NUM_THREADS=1"_s};
        facts.engine.rootless = true;
        QVERIFY(!lineFor(facts).contains(u"OMP_NUM") && !lineFor(facts).contains(u"memlock"));
        facts.spec.env = {{u"PYTHONUNBUFFERED"_s, {}}};
        QCOMPARE(lineFor(facts).count(u"PYTHONUNBUFFERED"_s), 1);
    }

    void anEvaluationIsOneProcessOnOneGpu()
    {
        const Spec spec = factsFor("{command: python t.py, launcher: torchrun, gpus: 8, ports: 80,"
                                   " evaluate: 'python v.py {checkpoint}'}")
                              .spec;
        const auto evaluation = specFor(Purpose::Evaluate, spec);
        QCOMPARE(evaluation->gpus.count, 1);
        QCOMPARE(*launcherCommand(*evaluation, 1), u"python v.py {checkpoint}");
        QVERIFY(evaluation->ports.isEmpty() && evaluation->dashboard == DashboardKind::None);
        QCOMPARE(specFor(Purpose::Resume, spec)->command, u"python t.py --resume {checkpoint}");
        VERIFY_FAILS(specFor(Purpose::Evaluate, Spec{}), "no evaluation command");

        QCOMPARE(evaluationFromLog("torch 2.6.0\n 10%\r   all  16  0.52  0.31\r\nSpeed: 1.2ms\n"
                                   "\x1b[1mSaved to runs/val\x1b[0m at 12:00:01.5\n")
                     .result,
                 u"all 16 0.52 0.31");
        QCOMPARE(evaluationFromLog("loading\n9 of 10 right\n\n").result, u"9 of 10 right");
        QCOMPARE(evaluationFromLog("  all 8 0.5\n  red 4 0.6\n green 4 0.4\n").result,
                 u"all 8 0.5");
        QCOMPARE(evaluationFromLog({}).result, QString());
    }

    void aRunsRecordSurvivesItsFile()
    {
        LaunchFacts facts = factsFor("{command: python t.py, launcher: torchrun, ports: [80, 81],"
                                     " datasets: {local: d, at: d}}");
        facts.purpose = Purpose::Resume;
        facts.checkpoint = FoundCheckpoint{{u"old"_s, u"w/last one.pt"_s, 7}, {}, {}};
        facts.group = Group{u"g"_s, 1, {u"a"_s, u"b"_s}};
        facts.datasetSources = {u"/runs/.datasets/d"_s};
        facts.imageReference = u"traindock/net:abc"_s;
        const Run run = planLaunch(facts)->run;
        QVERIFY(run.record.command.endsWith(u"t.py --resume '/app/runs/w/last one.pt'"));
        const Json json = recordToJson(run.record);
        QCOMPARE(jsonText(recordToJson(recordFromJson(json).value_or(RunRecord()))),
                 jsonText(json));

        // On another desktop, the image and the uploaded data are those on the server.
        const Spec again = projectOf(run)->spec;
        QCOMPARE(again.image, (ImageSource{ImageSource::Kind::Use, facts.imageReference}));
        QCOMPARE(again.datasets,
                 (QList{Mount{Mount::Origin::Server, u"/runs/.datasets/d"_s, u"d"_s}}));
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

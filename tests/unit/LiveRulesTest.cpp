#include "core/live/Actions.h"
#include "core/live/Arrival.h"
#include "core/live/Messages.h"
#include "core/plan/LivePlan.h"
#include "core/results/SourcePlace.h"
#include "core/snapshot/FileDigest.h"
#include "core/snapshot/SourceFiles.h"
#include "core/usage/Stacks.h"
#include "tests/support/ProjectFolder.h"

using namespace td;
using namespace td::test;

class LiveRulesTest : public QObject, ProjectFolder
{
    Q_OBJECT

private slots:
    void init() { startFolder(); }

    void whichFilesAreSource()
    {
        const auto hasFileLike = [](const QByteArray &folder, const QByteArray &) {
            return folder == "configs" || folder == "src/results";
        };
        for (const char *name : {"train.py", "new/模型.py", "a.ipynb", "csrc/op.cu",
                                 "configs/a.yaml", "configs/b.json", "src/results/plot.py"})
            QVERIFY2(isSourceFile(name, hasFileLike), name);
        for (const char *name :
             {"model.pt", "py", "hparams.yaml", "src/results/scores.json",
              "wandb/run/files/train.py", "runs/1/code/a.py", "lightning_logs/a.py",
              ".git/hooks/x.sh", ".hidden.py", "configs/traindock.yaml", "Dockerfile"})
            QVERIFY2(!isSourceFile(name, hasFileLike), name);
    }

    void whatAServerNamesStaysInTheProject()
    {
        const QTemporaryDir outside;
        put("train.py");
        put(".dockerignore", "private");
        QVERIFY(QFile::link(outside.path(), path("link")));
        Project project = newProject(path());
        project.spec.code = u"."_s;
        live::LocalCode code(project, {u"data"_s}, 10);
        std::ignore = code.update(live::LocalCode::Pace::AtOnce, {});
        QVERIFY(code.takesBack("new/a.py"));
        for (const char *name :
             {"../a.py", "/tmp/a.py", "a//b.py", "private/a.py", "data/a.py", "__pycache__/a.py"})
            QVERIFY2(!code.takesBack(name), name);
        QVERIFY(!live::receiveFile(code.root(), "link/a.py", {}, "x", {}));
        QVERIFY(QDir(outside.path()).isEmpty());
    }

    void aFileFromLiveReplacesOnlyTheBase()
    {
        const QByteArray root = QFile::encodeName(path());
        const live::Version base = live::fileVersion(0755, fileDigest("old"));
        put("a.py", "edited");
        for (const live::Version &expected : {base, live::Version()})
            QCOMPARE(live::receiveFile(root, "a.py", expected, "new", {}).error().reason,
                     Reason::SourceChanged);
        QCOMPARE(readFile(path("a.py")), "edited");
        put("a.py", "old");
        VERIFY_OK(live::receiveFile(root, "a.py", base, "new", {}));
        QCOMPARE(readFile(path("a.py")), "new");
        QVERIFY(QFileInfo(path("a.py")).isExecutable());
        QCOMPARE(QDir(path()).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot),
                 QStringList{u"a.py"_s});
    }

    void messagesSurviveAnySplit()
    {
        std::mt19937 random(20); // NOLINT(cert-msc*): the test is to be repeatable.
        QList<live::Message> sent;
        QByteArray bytes;
        for (int index = 0; index < 200; ++index) {
            const QByteArray name = awkwardText(random).toUtf8() + '\xff';
            sent.append({{{"path", live::encodedPath(name)}}, name});
            bytes += sent.last().encoded();
        }
        live::MessageReader reader;
        for (qsizetype size = 0; !bytes.isEmpty(); bytes.remove(0, size)) {
            reader.add(bytes.left(size = qsizetype(random() % 90)));
            while (const auto message = reader.next().value_or(std::nullopt)) {
                QCOMPARE(message->body, sent.takeFirst().body);
                QCOMPARE(message->path(), message->body);
            }
        }
        QVERIFY(sent.isEmpty());
        reader.add("Welcome to the cluster!\n");
        VERIFY_FAILS(reader.next(), "Welcome");
    }

    void placesInOutputAreFound_data()
    {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("found");
        QTest::newRow("traceback")
            << u"  File \"/work/我的 lib.py\", line 12, in f"_s << u"/work/我的 lib.py 12"_s;
        QTest::newRow("rank") << u"[rank1]:   File \"train.py\", line 3 in <module>"_s
                              << u"train.py 3"_s;
        QTest::newRow("pdb") << u"> /work/train.py(7)<module>()"_s << u"/work/train.py 7"_s;
        QTest::newRow("warning") << u"/work/a.py:5: UserWarning: see b.py:6"_s
                                 << u"/work/a.py 5/b.py 6"_s;
        QTest::newRow("no file") << u"  File \"<string>\", line 1, or train.py alone"_s
                                 << QString();
    }

    void placesInOutputAreFound()
    {
        QFETCH(const QString, line);
        QStringList places;
        for (const auto &[place, start, length] : findSourceMentions(line)) {
            QVERIFY(line.mid(start, length).startsWith(place.path));
            places.append(u"%1 %2"_s.arg(place.path).arg(place.line));
        }
        QTEST(places.join(u'/'), "found");
    }

    void aPlaceIsInTheCodeOnlyBelowTheWorkingFolder()
    {
        Run run{{}, u"/home/me/runs/job-1-abc"_s};
        run.record.code = {{}, u"/work"_s};
        QCOMPARE(pathInCode(run, u"/work/./src/a.py"_s), u"src/a.py");
        QCOMPARE(pathInCode(run, u"./a.py"_s), u"a.py");
        for (const QString &outside : {u"/workspace/a.py"_s, u"/work/../etc/a.py"_s, u"../a.py"_s})
            QCOMPARE(pathInCode(run, outside), QString());
        run.record.runtime = RuntimeKind::Host;
        QCOMPARE(pathInCode(run, u"/mnt/disk/runs/job-1-abc/project/a.py"_s), u"a.py");
    }

    void stacksOfSeveralNodesAreToldApart()
    {
        const QList<PythonProcess> processes =
            parseStacks("0 process 5 a\n1 process 5 b\n1 rank 1\n0 rank 0\n1 stack two\n0 stack "
                        "one\nsrun: noise\n");
        QCOMPARE(processes.size(), 2);
        QCOMPARE(processes[0].host + processes[0].stacks + processes[1].host + processes[1].stacks,
                 u"aonebtwo");
        QCOMPARE(processes[1].rank, 1);
    }

    void aTryGetsTheLauncherAndTheParametersOfARun()
    {
        LaunchFacts facts{.spec = {}, .purpose = Purpose::Live};
        facts.spec.command = u"python train.py --lr {lr}"_s;
        facts.spec.params = {{u"lr"_s, u"a b"_s}};
        facts.spec.launcher = Launcher::Torchrun;
        facts.spec.time = 60;
        facts.gpus.count = 2;
        facts.runId = u"job-abc"_s;
        facts.image.workDir = u"/work"_s;
        const Result<LaunchPlan> live = planLaunch(facts);
        facts.purpose = Purpose::Train;
        const Result<LaunchPlan> training = planLaunch(facts);
        VERIFY_OK(live);
        VERIFY_OK(training);
        const RunRecord stored =
            recordFromJson(recordToJson(live->run.record)).value_or(RunRecord());
        QCOMPARE(liveCommand(stored, facts.spec).value_or(QString()), training->run.record.command);
        QVERIFY(!live->workload.command.arguments().contains(u"--time"));
    }

    void aResumedRunIsDebuggedFromItsOwnCheckpoint()
    {
        Run run;
        run.record.id = u"job-2-abc"_s;
        run.record.purpose = Purpose::Resume;
        run.record.checkpoint = {u"job-1-abc"_s, u"last.pt"_s};
        run.record.code = RunCode();
        Project project = newProject(path());
        project.spec.resume = u"python train.py --from {checkpoint}"_s;
        const LaunchRequest request = live::debugRequest({nullptr, run}, project);
        QCOMPARE(request.project.spec.command, project.spec.resume);
        QCOMPARE(request.checkpoint.value_or(Checkpoint()).run, run.record.id);
        QVERIFY(request.repeated);
    }
};

TD_TEST_CLASS(LiveRulesTest);
#include "LiveRulesTest.moc"

#include "core/plan/LaunchPlan.h"
#include "core/project/SpecReader.h"
#include "core/project/Trust.h"
#include "core/snapshot/CodeFolder.h"
#include "core/snapshot/ImageInputs.h"
#include "tests/support/Testing.h"

using namespace td;
using namespace td::test;

/// What a snapshot takes, and what an image depends on.
class CodeRulesTest : public QObject
{
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;

    void put(const char *paths, const QByteArray &contents = "x")
    {
        for (const QString &path : QString::fromUtf8(paths).split(u' '))
            writeFile(m_folder->filePath(path), contents);
    }

    [[nodiscard]] Project project(const char *yaml = "") const
    {
        return {m_folder->path(), *parseSpec(u"code: .\n"_s + QString::fromUtf8(yaml), u"p"_s)};
    }

    static QByteArray filesOf(const Snapshot &snapshot)
    {
        QByteArrayList paths;
        for (const SnapshotEntry &entry : snapshot.entries()) {
            if (entry.type != FileEntry::Type::Folder)
                paths.append(entry.path);
        }
        return paths.join(' ');
    }

    static ImageInputs inputsOf(const Project &project)
    {
        return *readImageInputs(project, *readDockerfile(project), {});
    }

private slots:
    void init() { m_folder.emplace(); }

    void outputsAreOptionalOnlyWithCode()
    {
        QCOMPARE(project().spec.outputs, u"");
        QCOMPARE(project("outputs: out").spec.outputs, u"out");
        QCOMPARE(parseSpec(u"name: a"_s, {})->outputs, u"runs");
        VERIFY_FAILS(parseSpec(u"outputs: ''"_s, u"p"_s), "missing");
        VERIFY_FAILS(parseSpec(u"image: {builder: cloud}"_s, u"p"_s), "not a value");
        VERIFY_FAILS(parseSpec(u"image: {watch: ../x}"_s, u"p"_s), "not a pattern");
        const Spec spec = project("image: {watch: [csrc/**], builder: server}").spec;
        QCOMPARE(*parseSpec(freshSpecText(spec), {}), spec);
        QVERIFY(!freshSpecText(spec).contains(u"outputs"));
    }

    void theSwitchKeepsTheOutputsAndTheComments()
    {
        const QString text = u"# Mine.\ncommand: a # Here.\n"_s;
        const Spec before = *parseSpec(text, u"p"_s);
        Spec after = before;
        after.code = u"."_s;
        QCOMPARE(*editSpecText(text, u"p"_s, before, after), text + u"code: .\noutputs: runs\n"_s);
    }

    void codeOutsideTheProjectNeedsTrust()
    {
        Project outside = project();
        QVERIFY(privilegesOf(outside).digest.isEmpty());
        outside.spec.code = u".."_s;
        VERIFY_HAS(privilegesOf(outside).descriptions.value(0), u"outside the project"_s);
    }

    void aSnapshotLeavesOutWhatIsNoCode()
    {
        put("train.py .hidden pkg/a.py pkg/data/b.py logs/keep.txt .git/HEAD sub/.git .env "
            "pkg/.env pkg/__pycache__/a.pyc "
            "env/pyvenv.cfg env/bin/python conda/conda-meta/x set/1.jpg data/1.jpg out/last.pt "
            "logs/old.txt a.ckpt "
            "tb/events.out.tfevents.1");
        put(".dockerignore", "\xef\xbb\xbf*.ckpt\r\nlogs\r\n!logs/keep.txt\r\n.dockerignore\r\n");
        const auto code =
            snapshotCode(project("outputs: out\ndatasets: {local: set, at: data}"), {});
        QCOMPARE(filesOf(code->snapshot), ".hidden logs/keep.txt pkg/a.py pkg/data/b.py train.py");
        put(".dockerignore", QByteArray("\xff\xfe"
                                        "a\0",
                                        4));
        VERIFY_FAILS(snapshotCode(project(), {}), "not UTF-8");
    }

    void codePastTheLimitIsRefusedWithItsLargestFolder()
    {
        put("train.py weights/a.pt");
        QVERIFY(QFile::resize(m_folder->filePath(u"weights/a.pt"_s), kLargestCode));
        VERIFY_FAILS(snapshotCode(project(), {}), "most of all in “weights”");
        VERIFY_OK(addToDockerignore(m_folder->filePath(u".dockerignore"_s), {u"weights"_s}));
        QCOMPARE(filesOf(snapshotCode(project(), {})->snapshot), ".dockerignore train.py");
    }

    void aLinkThatLeadsOutIsWarnedOf()
    {
        put("a/b");
        QFile::link(u"../a/b"_s, m_folder->filePath(u"a/inside"_s));
        Recorder recorder;
        VERIFY_OK(snapshotCode(project(), {.report = &recorder}));
        QVERIFY(recorder.warnings.isEmpty());
        QFile::link(u"../../elsewhere"_s, m_folder->filePath(u"a/outside"_s));
        VERIFY_OK(snapshotCode(project(), {.report = &recorder}));
        VERIFY_HAS(recorder.warnings.value(0).message, u"a/outside → ../../elsewhere leads out"_s);
    }

    void aManifestCannotLeadOutOfItsFolder()
    {
        const QByteArray file = "f 644 1 " + QByteArray(32, 'a') + "-644 ";
        QVERIFY(Snapshot::fromManifest("d 755 0  a\n" + file + "a/b\n"));
        for (const QByteArray &bad : QByteArrayList{
                 file + "../b", file + "/b", file + "a/b", "l 777 0 /etc a\n" + file + "a/b",
                 file + "b\n" + file + "b", "f 644 1 ../x b", file + "%2E%2E", "x"})
            QVERIFY2(!Snapshot::fromManifest(bad), bad.constData());
    }

    void whatADockerfileUses_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("files");
        QTest::addColumn<bool>("copiesCode");
        const auto row = [](const char *name, const char *steps, const char *files,
                            bool copiesCode) {
            QTest::newRow(name) << u"FROM a\nWORKDIR /app\n"_s + QString::fromUtf8(steps)
                                << QString::fromUtf8(files) << copiesCode;
        };
        row("by name",
            "copy --chown=1 a.txt \\\r\n# A note.\r\n  b/*.whl /x/\r\nADD [\"c d\", \".\"]",
            "a.txt,b/*.whl,c d", false);
        row("variables", "ARG R=base\nARG GIVEN=no\nCOPY ${R}.txt $GIVEN ${NONE:-z} /x/",
            "base.txt,yes,z", false);
        row("not the context",
            "COPY --from=b /a /a\nADD https://example.invalid/a /a\nCOPY <<END /a\nEND", "", false);
        row("all", "COPY . .\nRUN pip install -r requirements.txt && pip install -e .", "", true);
        row("all, spelt out", "COPY ./ /app/\nRUN pip install --editable .[dev]", "", true);
        row("all, elsewhere", "COPY . /src", "**", false);
        row("all, installed", "COPY . .\nRUN pip install --no-cache-dir .", "**", false);
        row("all, installed with extras", "COPY . .\nRUN pip install -r r.txt \".[dev]\"", "**",
            false);
        row("all, in an earlier stage", "COPY . .\nFROM b\nCOPY --from=0 /app /app", "**", false);
        row("mounts",
            "RUN --mount=type=bind,source=uv.lock,target=/l --mount=type=cache,target=/c true",
            "uv.lock", false);
    }

    void whatADockerfileUses()
    {
        QFETCH(QString, text);
        const DockerfileUses uses = parseDockerfile(text, {{u"GIVEN"_s, u"yes"_s}});
        QTEST(uses.files.join(u','), "files");
        QTEST(uses.copiesCode, "copiesCode");
    }

    void theBaseIsThatOfTheLastStage()
    {
        const DockerfileUses uses = parseDockerfile(
            u"ARG BASE=old\nFROM --platform=linux/amd64 ${BASE} AS env\nFROM tools\nFROM env\nRUN pip install x"_s,
            {{u"BASE"_s, u"new:1"_s}});
        QCOMPARE(uses.images, (QStringList{u"new:1"_s, u"tools"_s}));
        QCOMPARE(uses.base, u"new:1");
        QVERIFY(uses.downloads);
    }

    void anyTextCanBeReadAsADockerfile()
    {
        std::mt19937 random(15);
        for (int round = 0; round < 300; ++round) {
            const QString name = awkwardText(random).remove(u'$').simplified() + u'x';
            const QString copy =
                QString::fromStdString("COPY " + Json(QStringList{name, u"/x"_s}).dump());
            const QStringList files =
                parseDockerfile(awkwardText(random) + u"\n.\n"_s + copy, {}).files;
            QVERIFY2(files.contains(name) || name.startsWith(u"<<"), qPrintable(copy));
        }
    }

    void onlyItsInputsRebuildAnImage()
    {
        put("train.py requirements.txt tools/setup.sh csrc/deep/a.cu");
        put("Dockerfile", "FROM a\nWORKDIR /app\nCOPY tools /opt\nCOPY . .");
        const Project watching = project("image: {watch: csrc/**/*.cu}");
        const ImageInputs before = inputsOf(watching);
        QCOMPARE(filesOf(before.files), "csrc/deep/a.cu requirements.txt tools/setup.sh");
        put("train.py tools/__pycache__/a.pyc csrc/notes.md", "y");
        QCOMPARE(inputsOf(watching).changeSince(before), u"");
        put("csrc/deep/a.cu", "y");
        QCOMPARE(inputsOf(watching).changeSince(before), u"csrc/deep/a.cu has changed");
        QCOMPARE(inputsOf(project("image: {args: {A: b}}")).changeSince(before),
                 u"its settings have changed");
        // The snapshot does not cover the copy in /app, which the run could then use.
        VERIFY_HAS(filesOf(inputsOf(project("workdir: /other")).files), u"train.py"_s);
        put("Dockerfile", "FROM b");
        QCOMPARE(inputsOf(watching).changeSince(before), u"the Dockerfile has changed");
    }

    void theWorkingFolderIsNeverTheRoot()
    {
        LaunchFacts facts{project("command: a\nmounts: {server: /x, at: deep/er}").spec};
        facts.account.runRoot = u"/runs"_s;
        facts.runId = u"a"_s;
        facts.mountSources = {u"/x"_s};
        facts.code = CodeFacts{Snapshot::of({}, Sharing::All)};
        const LaunchPlan plan = *planLaunch(facts);
        QCOMPARE(plan.workload.workDir, u"/workspace");
        QCOMPARE(plan.workload.mounts.first().source, u"/runs/a/project");
        QCOMPARE(plan.run.outputsFolder(), u"/runs/a/project");
        QVERIFY(std::ranges::count(plan.files, u"project/deep"_s, &TarItem::path) == 1);
        QCOMPARE(recordFromJson(recordToJson(plan.run.record))->code->mountPoints,
                 QStringList{u"deep/er"_s});
    }
};

TD_TEST_CLASS(CodeRulesTest);
#include "CodeRulesTest.moc"

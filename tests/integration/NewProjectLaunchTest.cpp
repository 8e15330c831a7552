#include "core/import/Import.h"
#include "core/launch/Launch.h"
#include "core/project/Proposal.h"
#include "core/project/Trust.h"
#include "core/run/RunList.h"
#include "tests/support/Lab.h"

using namespace td;
using namespace td::test;

class NewProjectLaunchTest : public QObject
{
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;
    std::shared_ptr<Machine> m_server;

    void put(const char *name, const QByteArray &contents = "x") const
    {
        writeFile(m_folder->filePath(QString::fromUtf8(name)), contents);
    }

    /// What the checks before a launch warn of.
    QString warningsFor(const QByteArray &yaml, const QByteArray &steps = "COPY data data")
    {
        lab::writeProject(m_folder->path(), yaml, steps);
        const auto project = loadProject(m_folder->path());
        Recorder recorder;
        const auto commands = project
                                  ? previewLaunch({*project, {}, privilegesOf(*project).digest},
                                                  *Machine::local(), {&*m_server}, {{}, &recorder})
                                  : project.error();
        QString text = commands ? QString() : u"Failed: "_s + commands.error().toText();
        for (const Error &warning : std::as_const(recorder.warnings))
            text += warning.toText();
        return text;
    }

    /// The warnings of a launch, and then its log.
    static QString runToItsEnd(const Project &project, Machine &server)
    {
        Recorder recorder;
        Recorder log;
        const auto run = launch({project, {}, privilegesOf(project).digest}, *Machine::local(),
                                server, {{}, &recorder});
        const Result<> read = run ? readLog(server, *run, {true}, {{}, &log}) : run.error();
        QString text;
        for (const Error &warning : std::as_const(recorder.warnings))
            text += warning.toText();
        return text + (read ? QString::fromUtf8(log.text).trimmed() : read.error().toText());
    }

private slots:
    void initTestCase()
    {
        REQUIRE_LAB();
        m_server = lab::machine();
    }

    void init() { m_folder.emplace(); }
    void cleanupTestCase()
    {
        if (m_server)
            lab::clear();
    }

    void yoloDataInTheImageIsCheckedAgainstTheMounts()
    {
        lab::onServer(u"mkdir -p /data/宠物/images/train /data/宠物/images/val"_s);
        // Longer than the end of a log, and than one of its lines.
        put("data/pets.yaml", "path: ../datasets/pets\ntrain: [images/train]\nval: images/val\n"
                              "download: https://example.invalid/pets.zip\nnames:\n" +
                                  QByteArray("  - a kind of cat\n").repeated(1000));
        const QByteArray command = "command: python train.py --data pets.yaml\n";
        QCOMPARE(warningsFor(command + "datasets: [{server: /data/宠物, at: ../datasets/pets}]"),
                 QString());

        const QString unmounted =
            warningsFor(command + "datasets: [{server: /data/宠物, at: pets}]");
        VERIFY_HAS(unmounted, u"train path of pets.yaml, /datasets/pets/images/train, will not"_s);
        VERIFY_HAS(unmounted, u"Mount the dataset at /datasets/pets"_s);
        VERIFY_HAS(unmounted, u"no internet"_s);
        VERIFY_HAS(warningsFor(command + "datasets: [{server: /data/宠物, at: /datasets}]"),
                   u"there is no /data/宠物/pets/images/val on lab-server"_s);
        VERIFY_HAS(warningsFor("command: python train.py --data data/pets.yaml", ""),
                   u"The data file /work/data/pets.yaml will not exist"_s);
    }

    void yoloDataInADatasetIsCheckedBeforeItsUpload()
    {
        put("set/d.yaml", "train: set/train\nval: /link/val\nnc: 1");
        const QByteArray yaml =
            "command: python train.py --data=set/d.yaml\ndatasets: [{local: set, at: set}]";
        const QByteArray link = "RUN ln -s /work/set /link";
        const QString warning = warningsFor(yaml, link);
        VERIFY_HAS(warning, m_folder->filePath(u"set/train on this computer"_s));
        QVERIFY2(!warning.contains(u"/link"), qPrintable(warning));
        put("set/train/1.jpg");
        QCOMPARE(warningsFor(yaml, link), QString());
    }

    void aTemplateBuildsAndRuns_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<bool>("hasRequirements");
        QTest::addColumn<QString>("log");
        QTest::newRow("pytorch") << u"pytorch"_s << false << u"sample None"_s;
        QTest::newRow("yolov5") << u"yolov5"_s << true << u"sample font"_s;
    }

    void aTemplateBuildsAndRuns()
    {
        QFETCH(QString, name);
        QFETCH(bool, hasRequirements);
        QFETCH(QString, log);
        put("train.py",
            "import os, tensorboard\n"
            "assert os.getuid() and os.listdir('runs') == []\n"
            "config = os.getenv('YOLOV5_CONFIG_DIR')\n"
            "if config: open(config + '/settings', 'w')\n"
            "print(open('data/a').read(), config and open(config + '/Arial.ttf').read())");
        put("data/a", "sample");
        put("runs/old");
        put("Arial.ttf", "font");
        put(".dockerignore", ".dockerignore\n");
        if (hasRequirements)
            put("requirements.txt", "numpy\n");
        auto proposal = proposeProject(m_folder->path(), {});
        VERIFY_OK(proposal);
        Project &project = proposal->project;
        project.spec.outputs = u"runs"_s;
        VERIFY_OK(writeTemplate(project, *kImageTemplateNames.find(name)));
        project.spec.name = name;
        project.spec.image.arguments = {{u"BASE"_s, lab::image("python")}};
        project.spec.dashboard = DashboardKind::None;
        QCOMPARE(runToItsEnd(project, *m_server), log);
        QCOMPARE(lab::onDesktop(u"docker run --rm $(docker images -q traindock/%1 | head -n 1) "
                                "sh -c 'ls -d data runs train.py 2>/dev/null || true'"_s.arg(name)),
                 u"");
    }

    void anImportedLineRunsWithItsCodeMounted()
    {
        lab::onServer(u"install -d -m 775 -g trainer /data/code; "
                      "echo 'echo $PWD $A; touch runs/x' >/data/code/t.sh"_s);
        auto imported =
            importDockerRun(u"docker run -e A=1 -v /data/code:/code -w /code %1 sh t.sh"_s.arg(
                lab::image("busybox")));
        VERIFY_OK(imported);
        imported->spec.dashboard = DashboardKind::None;
        QCOMPARE(runToItsEnd({m_folder->path(), imported->spec}, *m_server), u"/code 1");
        QCOMPARE(lab::onServer(u"stat -c '%U %a' /data/code"_s), u"root 775");
    }
};

TD_TEST_CLASS(NewProjectLaunchTest);
#include "NewProjectLaunchTest.moc"

#include "core/diagnosis/Rescue.h"
#include "core/import/Import.h"
#include "core/launch/Launch.h"
#include "core/project/Trust.h"
#include "core/proposal/Proposal.h"
#include "core/run/RunList.h"
#include "tests/support/Lab.h"
#include "tests/support/LocalHub.h"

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

    /// From `init` to the fetched file `result`, with the lab's Python behind a registry mirror.
    QByteArray resultOfNewProject(const QString &argument = {})
    {
        const QString folder = m_folder->path();
        const QTemporaryDir fetched;
        const QString name = randomHex(8);
        lab::runCli({u"init"_s, folder});
        put("traindock.yaml",
            readFile(projectFilePath(folder)).replace("<CONFIG>", argument.toUtf8()));
        const auto run = lab::runCli(
            {u"run"_s, folder, u"lab-server"_s, u"--name"_s, name, u"--strict"_s, u"--wait"_s});
        lab::runCli({u"fetch"_s, u"lab-server"_s, name, fetched.path()});
        return run.code == 0 ? readFile(fetched.filePath(u"logs/result"_s))
                             : (run.out + run.err).toUtf8();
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
    void cleanup() { useMirrors({}); }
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
        VERIFY_OK(writeTemplate(project, {kImageTemplateNames.find(name)}, {}));
        project.spec.name = name;
        project.spec.image.arguments = {{u"BASE"_s, lab::image("python")}};
        project.spec.dashboard = DashboardKind::None;
        QCOMPARE(runToItsEnd(project, *m_server), log);
        QCOMPARE(lab::onDesktop(u"docker run --rm $(docker images -q traindock/%1 | head -n 1) "
                                "sh -c 'ls -d data runs train.py 2>/dev/null || true'"_s.arg(name)),
                 u"");
    }

    void dependenciesAreInstalledByTheirOwnTools()
    {
        const QString registry = lab::value("registry");
        const QString index = lab::serveMirror("index") + u"/simple"_s;
        lab::onDesktop(u"docker tag %1 %2 && docker push %2 && docker rmi %2"_s.arg(
            lab::image("python"), registry + u"/library/python:3.12-slim"_s));
        useMirrors({index, {}, u"http://"_s + registry});
        const QByteArray save = "open('logs/result', 'w').write(six.__version__ + demo.WORD)\n";
        put("logs/.gitkeep");
        put("requirements.txt", "-r requirements/runtime.txt\r\n");
        put("requirements/runtime.txt", "six\r\n");
        put("setup.py", "import setuptools\nsetuptools.setup(name='demo', package_dir={'': 'src'}, "
                        "packages=['demo'], "
                        "install_requires=['einops'])");
        put("src/demo/__init__.py", "import einops\nWORD = ' first'");
        put("tools/train.py", "import argparse, demo, six\np = argparse.ArgumentParser()\n"
                              "p.add_argument('config')\np.parse_args()\n" +
                                  save);
        QCOMPARE(resultOfNewProject(u"a.yaml"_s), "1.16.0 first");
        // The installed package is the snapshot, and not the copy in the image.
        put("traindock.yaml", "code: .\ndashboard: none\ncommand: python tools/train.py a");
        put("src/demo/__init__.py", "WORD = ' second'");
        QCOMPARE(resultOfNewProject(), "1.16.0 second");
        QVERIFY(!readFile(m_folder->filePath(u"Dockerfile"_s)).contains(index.toUtf8()));

        m_folder.emplace();
        put("logs/.gitkeep");
        put("pyproject.toml", "[project]\nname = 'demo'\nversion = '0'\nrequires-python = "
                              "'>=3.9'\ndependencies = ['six']");
        put("uv.lock", "version = 1\nrequires-python = '>=3.9'\n");
        put("demo.py", "import sys\nWORD = ' ' + sys.prefix");
        put("train.py", "import demo, six\n" + save);
        QCOMPARE(resultOfNewProject(), "1.16.0 /opt/env");
    }

    void whatWouldEndTheScriptAtOnceIsToldFirst()
    {
        put("train.py", "import numpy, lib.net\ntry:\n    import apex\nexcept ImportError: "
                        "pass\nopen('/ran', 'w')");
        put("lib/net.py", "import sklearn, made_by_build");
        put("start.sh", "sh scripts/inner.sh\n");
        put("scripts/inner.sh", "python train.py\r\n");
        const QByteArray steps =
            "FROM " + lab::image("python").toUtf8() + "\nWORKDIR /work\nRUN touch made_by_build.py";
        const QString missing = warningsFor("code: .\ncommand: python train.py", steps);
        VERIFY_HAS(missing, u"imports sklearn, which"_s);
        VERIFY_HAS(missing, u"scikit-learn"_s);
        VERIFY_HAS(missing, u"lib/net.py: import sklearn"_s);
        QCOMPARE(warningsFor("code: .\ncommand: pip install x && python train.py", steps),
                 QString());
        VERIFY_HAS(warningsFor("code: .\ncommand: bash start.sh", steps),
                   u"scripts/inner.sh has Windows line ends"_s);
        VERIFY_HAS(warningsFor("command: t", "FROM 127.0.0.1:1/base"),
                   u"name a mirror in the preferences"_s);
    }

    void anImagesOwnFilesAreOpenToTheRun()
    {
        lab::writeProject(m_folder->path(),
                          "command: ./t.sh\ndatasets: [{server: /data/set, at: set}]",
                          "COPY . .\nRUN mkdir -p logs set/old /root/.cache/hub && echo weights "
                          ">/root/.cache/hub/w.pt "
                          "&& chmod 700 t.sh && chmod -R o-rwx /work /root");
        put("t.sh", "cat ~/.cache/hub/w.pt lib/a set/a && echo 1 >logs/new && touch "
                    "~/.cache/hub/lock && echo done");
        put("lib/a", "code\n");
        put("start.pt");
        // Only a group of the account may read the dataset.
        lab::onServer(
            u"mkdir -p /data/set/old; echo data >/data/set/a; chgrp -R docker /data/set; chmod -R o= /data/set"_s);
        QCOMPARE(runToItsEnd(*loadProject(m_folder->path()), *m_server),
                 u"weights\ncode\ndata\ndone");
        QCOMPARE(lab::onServer(u"stat -c %U /data/set/old"_s), u"root");
        const auto runs = listRuns(*m_server, {});
        const auto strays =
            diagnosis::findStrays(*m_server, runs->first(), {}, diagnosis::StrayScope::All);
        VERIFY_OK(strays);
        QCOMPARE(strays->items.size(), 1);
        QCOMPARE(strays->items.first().path, u"/work/logs/new");
    }

    void modelsReachTheServerOnceAndTokensNever()
    {
        const LocalHub hub;
        const QByteArray weights = randomHex(2'000'000).toLatin1();
        hub.put("lab/net/model.safetensors", weights);
        hub.put("lab/net/PRIVATE");
        hub.put("files/w.pth", "torch\n");
        writeFile(hub.home() + u"/token"_s, "hf_secret");
        put("t.sh", "cd ~/.cache; m=huggingface/hub/models--lab--net; wc -c <$m/snapshots/$(cat "
                    "$m/refs/main)/model.safetensors\n"
                    "cat torch/hub/checkpoints/w.pth /work/weights/w; mkdir huggingface/hub/.locks "
                    "torch/hub/new; echo $HF_HUB_OFFLINE; ls /hf");
        lab::writeProject(
            m_folder->path(),
            u"code: .\ncommand: sh t.sh\nnetwork: none\nmodels: [lab/net]\ndatasets: [{local: "
            u"'%2', at: /hf}]\n"
            "downloads: [{url: '%1/files/w.pth'}, {url: '%1/files/w.pth', at: weights/w}]"_s
                .arg(hub.url(), m_folder->filePath(u"huggingface"_s))
                .toUtf8());
        put("huggingface/token", "hf_secret");
        put("huggingface/other");
        const Project project = *loadProject(m_folder->path());
        const QString first = runToItsEnd(project, *m_server);
        VERIFY_HAS(first, u"may hold a login"_s);
        QVERIFY2(first.endsWith(u"2000000\ntorch\ntorch\n1\nother"), qPrintable(first));
        const qint64 before = lab::linkBytes();
        QCOMPARE(runToItsEnd(project, *m_server), first);
        QCOMPARE_LT(lab::linkBytes() - before, 500'000);
        QCOMPARE(lab::onServer(u"grep -rl hf_secret /home/trainer || true"_s), QString());
        VERIFY_HAS(lab::runCli({u"storage"_s, u"lab-server"_s}).out, u"Models"_s);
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

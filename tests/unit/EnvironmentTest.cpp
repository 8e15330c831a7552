#include "core/environment/Templates.h"
#include "core/gpu/Capability.h"
#include "core/project/Dockerfile.h"
#include "core/ship/Mirrors.h"
#include "tests/support/ProjectFolder.h"

using namespace td;
using namespace td::test;

class EnvironmentTest : public QObject, ProjectFolder
{
    Q_OBJECT

    [[nodiscard]] ImageRecipe recipe(const TemplateChoice &choice = {},
                                     const char *script = "train.py") const
    {
        Project project = newProject(path());
        project.spec.command = u"python "_s + QString::fromUtf8(script);
        return planTemplate(project, choice, {}).value_or(ImageRecipe());
    }

    static TargetServer serverWith(const QString &card, const QString &driver)
    {
        return {u"box"_s, {{.name = card, .driver = driver, .capability = capabilityOfName(card)}}};
    }

private slots:
    void init() { startFolder(); }

    void versionsAreReadAsEachToolWritesThem()
    {
        const auto allows = [](const std::optional<Requirement> &asked, const char *version) {
            return asked && allowsVersion(asked->specifiers, QVersionNumber::fromString(version));
        };
        const auto pip = parseRequirement(u"Torch_X[a] >= 2.0, !=2.1.*,<3 ; os_name == 'posix'"_s);
        QCOMPARE(pip->name, u"torch-x");
        QVERIFY(allows(pip, "2") && allows(pip, "2.10.1") && !allows(pip, "2.1.2") &&
                !allows(pip, "3.0"));
        QVERIFY(allows(parseRequirement(u"torch==1.13.1+cu117"_s), "1.13.1"));
        QVERIFY(!allows(parseRequirement(u"torch~=2.1.0"_s), "2.2"));
        QCOMPARE(parseCondaPackage(u"pytorch::pytorch=1.13"_s)->text, u"torch==1.13.*");
        QCOMPARE(parseCondaPackage(u"numpy=1.21.2=py38h20f_0"_s)->text, u"numpy==1.21.2.*");
        QVERIFY(!parseCondaPackage(u"cudatoolkit=11.3"_s) &&
                !parseRequirement(u"git+https://h.test/a"_s));
        QCOMPARE(specifiersFromPoetry(u"^2.1"_s) + specifiersFromPoetry(u"^0.4.1"_s),
                 u">=2.1,<3>=0.4.1,<0.5");
    }

    void theBaseFollowsTheProjectAndTheCards_data()
    {
        QTest::addColumn<QByteArray>("requirements");
        QTest::addColumn<QString>("card");
        QTest::addColumn<QString>("driver");
        QTest::addColumn<QString>("base");
        QTest::addColumn<QString>("reason");
        const auto row = [](const char *list, const char *card, const char *driver,
                            const char *base, const char *why) {
            QTest::addRow("%s on %s %s", list, card, driver)
                << QByteArray(list) << QString::fromUtf8(card) << QString::fromUtf8(driver)
                << QString::fromUtf8(base) << QString::fromUtf8(why);
        };
        row("torch==2.1.2", "A100", "535.1", "2.1.2-cuda11.8-cudnn8-runtime",
            "asks for torch==2.1.2");
        row("torchvision==0.14.1", "A100", "535.1", "1.13.1-cuda11.6", "torchvision==0.14.1");
        row("torch", "GeForce RTX 5090", "575.1", "2.11.0-cuda12.8", "suits the GeForce RTX 5090");
        row("torch", "B200", "580.1", "2.13.0-cuda13.0", "suits");
        row("torch>=2.9", "Tesla V100", "580.1", "2.13.0-cuda12.6", "suits");
        row("torch", "GeForce GTX 1080", "470.1", "2.7.1-cuda11.8", "suits");
        row("torch<2", "GeForce RTX 5090", "575.1", "1.13.1", "does not suit");
        row("torch==1.10.2", "A100", "535.1", "python:3.9-slim", "pip installs it");
        row("torch\nflash_attn", "H100", "570.1", "cuda12.6-cudnn9-devel", "nvcc");
        row("torch\ntransformers==4.2.1", "A100", "535.1", "1.12.1-cuda11.3",
            "no build for a Python after 3.8");
        row("tensorflow", "A100", "535.1", "tensorflow:2.17.0-gpu", "suits");
        row("tensorflow==2.10.*", "A100", "535.1", "tensorflow:2.10.1-gpu", "asks for");
        row("flax", "A100", "535.1", "python:3.12-slim", "own CUDA");
        row("mindspore>=2", "A100", "535.1", "cuda11.6:2.2.14", "MindSpore 2.2.14");
    }

    void theBaseFollowsTheProjectAndTheCards()
    {
        QFETCH(QByteArray, requirements);
        QFETCH(QString, card);
        QFETCH(QString, driver);
        QFETCH(QString, base);
        QFETCH(QString, reason);
        put("requirements.txt", requirements);
        const ImageRecipe found = recipe({{}, serverWith(card, driver)});
        VERIFY_HAS(found.base, base);
        VERIFY_HAS(found.reasons.join(u' '), reason);
    }

    void codeThatLoadsPicklesKeepsAnOlderPyTorchWhereItCan()
    {
        put("train.py", "import torch, cv2, nobodys\nm = torch.compile(torch.load(f))");
        const ImageRecipe found = recipe();
        VERIFY_HAS(found.base, u"2.5.1-cuda11.8"_s);
        VERIFY_HAS(found.dockerfile, u"--no-cache-dir opencv-python-headless\n"_s);
        VERIFY_HAS(found.dockerfile, u"command -v g++"_s);
        VERIFY_HAS(recipe({{}, serverWith(u"B200"_s, u"570.1"_s)}).base, u"cuda12.8"_s);
        VERIFY_HAS(recipe({{}, {u"spark"_s, {}, u"arm64"_s}}).base, u"nvidia/pytorch"_s);
    }

    void whatTheCodeImportsAndCompilesChoosesTheBase()
    {
        put("train.py", "from torch._six import inf\nfrom torch.utils.cpp_extension import load");
        put("op/kernel.cu");
        const ImageRecipe found = recipe();
        VERIFY_HAS(found.base, u"1.13.1-cuda11.6-cudnn8-devel"_s);
        VERIFY_HAS(found.reasons.join(u' '), u"gone from PyTorch 2.0"_s);
        VERIFY_HAS(found.dockerfile, u"ninja"_s);
    }

    void aListThatCondaExportedGoesToConda()
    {
        put("requirements.txt", "# platform: linux-64\npython=3.9.1=h1\nnumpy=1.21.2=py39_0\n");
        VERIFY_HAS(recipe().dockerfile, u"/opt/env --file /opt/project/requirements.txt"_s);
        put("requirements.txt", "tqdm=4.1=pypi_0\n");
        VERIFY_HAS(recipe().reasons.join(u' '), u"conda env export"_s);
    }

    void includesAndLocalPathsAreInputsOfTheImage()
    {
        put("app/train.py");
        put("app/requirements.txt", "\xef\xbb\xbf-r ../req/a b.txt # why\r\n-c missing.txt\r\n");
        put("req/a b.txt",
            "-r ../app/requirements.txt\n./vendor/ops\n-e ./live\nx @ git+https://h.test/x\n");
        put("app/vendor/ops/setup.py");
        const ImageRecipe found = recipe({}, "app/train.py");
        const DockerfileUses uses = parseDockerfile(found.dockerfile, {});
        QCOMPARE(uses.files.join(u'|'), u"app/requirements.txt|req/a b.txt|app/vendor/ops");
        QVERIFY(uses.copiesCode);
        VERIFY_HAS(
            found.dockerfile,
            u"cd ./app \\\n    && python -m pip install --no-cache-dir -r requirements.txt"_s);
        VERIFY_HAS(found.dockerfile, u"command -v git"_s);
        VERIFY_HAS(found.reasons.join(u' '), u"names app/missing.txt, which is not"_s);
    }

    void eachListGetsItsOwnTool_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QByteArray>("contents");
        QTest::addColumn<QString>("step");
        const auto row = [](const char *file, const char *contents, const char *step) {
            QTest::newRow(step) << QString::fromUtf8(file) << QByteArray(contents)
                                << QString::fromUtf8(step);
        };
        row("pyproject.toml",
            "[project]\nname='a'\n[project.optional-dependencies]\ntrain=['b']\ndev=[]",
            "-r /opt/project/pyproject.toml --extra train");
        row("pyproject.toml", "[build-system]\n[project]\nname='a'",
            "pip install --no-cache-dir -e .\n");
        row("pyproject.toml",
            "[tool.poetry]\npackage-mode=false\n[tool.poetry.dependencies]\npython='^3.9'\na='^1."
            "2'",
            "--no-cache-dir 'a>=1.2,<2'\n");
        row("pyproject.toml", "[tool.ruff]", "if [ -f requirements.txt ]");
        row("setup.py",
            "import setuptools, torch\nsetuptools.setup(ext_modules=[CUDAExtension('a')])",
            "--no-build-isolation -e .");
        row("env/environment.yaml", "dependencies: [python=3.9, pip: [a]]",
            "--file /opt/project/env/environment.yaml");
        row("requirements/base.txt", "a",
            "cd /opt/project/ \\\n    && python -m pip install --no-cache-dir -r "
            "requirements/base.txt");
        row("Pipfile", "[packages]\na='*'\nb={version='==1'}", "--no-cache-dir a b==1\n");
    }

    void eachListGetsItsOwnTool()
    {
        QFETCH(QString, file);
        QFETCH(QByteArray, contents);
        QFETCH(QString, step);
        put(qPrintable(file), contents);
        VERIFY_HAS(recipe().dockerfile, step);
    }

    void aLockAndAnEnvironmentAreHonouredByAnyTemplate()
    {
        put("environment.yml",
            "dependencies: [python=3.10, pytorch=1.13, cudatoolkit, pip: [einops]]");
        VERIFY_HAS(recipe({{}, serverWith(u"A100"_s, u"525.1"_s)}).dockerfile,
                   u"CONDA_OVERRIDE_CUDA=12.0"_s);
        const ImageRecipe withPip = recipe({ImageTemplate::PyTorch});
        VERIFY_HAS(withPip.base, u":1.13.1-"_s);
        VERIFY_HAS(withPip.dockerfile, u"'torch==1.13.*' einops\n"_s);

        QFile::remove(path("environment.yml"));
        put("pyproject.toml", "[project]\nname='a'\nrequires-python='>=3.9,<3.12'");
        put("uv.lock", "version = 1");
        QCOMPARE(recipe().base, u"python:3.11-slim");
        VERIFY_HAS(recipe({ImageTemplate::PyTorch}).dockerfile, u"uv sync"_s);
    }

    void anyTextInTheListsStaysInOneInstruction()
    {
        std::mt19937 random(3);
        for (int round = 0; round < 60; ++round) {
            const QByteArray text = jsonText(u"git+"_s + awkwardText(random) + u"\nFROM other"_s);
            put("environment.yml", "dependencies: [a, pip: [" + text + "]]");
            put("pyproject.toml", awkwardText(random).toUtf8());
            QCOMPARE(parseDockerfile(recipe({ImageTemplate::Python}).dockerfile, {}).images,
                     QStringList{u"python:3.12-slim"_s});
        }
    }

    void everyTemplateIsComplete()
    {
        for (const QString &name : kImageTemplateNames.all()) {
            const ImageRecipe found = recipe({kImageTemplateNames.find(name)});
            QCOMPARE(parseDockerfile(found.dockerfile, {}).base, found.base);
            QVERIFY(!found.dockerfile.contains(u'@') && !found.dockerfile.contains(u"COPY . ."));
            const QString dashboard = kDashboardNames.name(found.dashboard);
            QCOMPARE(dashboard == u"mindinsight", name.startsWith(u"mindspore"));
            VERIFY_HAS(found.dockerfile, dashboard);
        }
        VERIFY_OK(writeTemplate({path(), {u"without-snapshots"_s}}, {}, {}));
        QVERIFY(readFile(path("Dockerfile")).endsWith("\nCOPY . .\n"));
    }

    void dockerignoreIsAddedTo()
    {
        put("requirements.txt");
        put("wandb/old/log");
        put("runs/start.sh");
        put(".dockerignore", "# Mine\r\n/.git/\r\n*.txt");
        Project project = newProject(path());
        project.spec.outputs = u"/workspace/out"_s;
        project.spec.datasets = {{Mount::Origin::Local, u"set[1]"_s, u"/data"_s},
                                 {Mount::Origin::Local, u"../far"_s, u"../far"_s},
                                 {Mount::Origin::Server, u"/srv"_s, u"./coco"_s}};
        VERIFY_OK(writeTemplate(project, {}, {}));
        const QByteArray ignored = readFile(path(".dockerignore"));
        QVERIFY(ignored.startsWith("# Mine\r\n/.git/\r\n*.txt\r\n**/__pycache__\r\n"));
        QCOMPARE(ignored.mid(ignored.indexOf("out")),
                 "out\r\nset\\[1\\]\r\ncoco\r\nwandb/*\r\n!requirements.txt\r\n");
        VERIFY_FAILS(writeTemplate(project, {}, {}), "exists already");
        QCOMPARE(readFile(path(".dockerignore")), ignored);
    }

    void aListThatCannotBeReadIsNamed()
    {
        writeFile(path("environment.yml"), "dependencies: [torch");
        writeFile(path("pyproject.toml"), "[project");
        const QString reasons = recipe().reasons.join(u' ');
        VERIFY_HAS(reasons, u"environment.yml is not valid YAML"_s);
        VERIFY_HAS(reasons, u"pyproject.toml is not valid TOML"_s);
    }

    void mirrorsReachEachStageAndOnlyDockerHub()
    {
        const Mirrors mirrors{
            *parseMirror(u" m.test/simple/ "_s), {}, *parseMirror(u"http://m.test:5000/"_s)};
        const QByteArray lines =
            "\nARG PIP_INDEX_URL=https://m.test/simple\nARG UV_DEFAULT_INDEX=https://m.test/simple";
        QCOMPARE(withMirrors("# \xff\nFROM a AS b\r\nRUN <<E\nfrom x import y\nE\nfrom b", mirrors),
                 "# \xff\nFROM a AS b\r" + lines + "\nRUN <<E\nfrom x import y\nE\nfrom b" + lines);
        QCOMPARE(mirroredName(u"python:3.12"_s, mirrors), u"m.test:5000/library/python:3.12");
        QCOMPARE(mirroredName(u"docker.io/a/b"_s, mirrors), u"m.test:5000/a/b");
        QCOMPARE(mirroredName(u"nvcr.io/a/b"_s, mirrors), QString());
        VERIFY_FAILS(parseMirror(u"https://me:secret@m.test"_s), "holds a login");
        VERIFY_FAILS(parseMirror(u"https://m.test/$(id)"_s), "not the address");
    }
};

TD_TEST_CLASS(EnvironmentTest);
#include "EnvironmentTest.moc"

#include "core/project/Project.h"
#include "tests/gui/WindowFixture.h"

#include <QDirIterator>
#include <QStandardPaths>

using namespace td;
using namespace td::test;

/// Real projects with no Dockerfile and no traindock.yaml, in the window. The server has no
/// network, and the desktop only its mirrors. It times nothing.
class ProjectsBench : public QObject, WindowFixture
{
    Q_OBJECT

    static void putInRegistry(const QString &image, const QString &name)
    {
        lab::onDesktop(u"docker tag %1 %2/%3 && docker push %2/%3 && docker rmi %2/%3"_s.arg(
            image, lab::value("registry"), name));
    }

    [[nodiscard]] QString copyOf(const char *workload) const
    {
        const QString name = QString::fromUtf8(workload);
        lab::onDesktop(
            u"cp -r '%1' '%2'"_s.arg(QFINDTESTDATA(u"../workloads/"_s + name), m_folder->path()));
        return m_folder->filePath(name);
    }

    /// Gives the size of the largest file of that name that has come to this computer.
    qint64 runAndFetch(const QString &name)
    {
        m_app->click("run");
        const auto hasEnded = [this] {
            return m_app->text("runState").contains(QRegularExpression(u"Finished|Failed"_s)) ||
                   !(m_app->text("launchBanner") + m_app->text("launchWarning")).isEmpty();
        };
        (void)QTest::qWaitFor(hasEnded, 1'200'000);
        m_app->screenshot(
            qPrintable(u"ended-"_s + QLatin1StringView(QTest::currentTestFunction())));
        if (m_app->text("runState") != u"Finished") {
            qWarning().noquote() << m_app->text("launchBanner") << m_app->text("launchWarning")
                                 << m_app->text("runLog");
            return 0;
        }
        m_app->clickTab(u"Files"_s);
        m_app->click("downloadAll");
        (void)QTest::qWaitFor(
            [this] { return m_app->text("downloadBanner").contains(u"Downloaded"); }, kPatienceMs);
        m_app->screenshot(
            qPrintable(u"fetched-"_s + QLatin1StringView(QTest::currentTestFunction())));
        qint64 largest = 0;
        for (QDirIterator files(QStandardPaths::writableLocation(QStandardPaths::DownloadLocation),
                                {name}, QDir::Files, QDirIterator::Subdirectories);
             files.hasNext();)
            largest = std::max(largest, files.nextFileInfo().size());
        return largest;
    }

private slots:
    void initTestCase()
    {
        REQUIRE_LAB();
        // Debian's PyTorch stands in for the official image. As in that, pip is not meant to
        // install.
        lab::onDesktop(uR"(docker build -t torch-base - <<END
FROM %1
COPY --from=%2 /srv/wheels/pip-*.whl /tmp/
RUN PYTHONPATH=\$(echo /tmp/pip-*.whl) python -m pip install --break-system-packages --no-index /tmp/pip-*.whl
END)"_s.arg(lab::addedImage("torch-cpu"), lab::addedImage("mirror")));
        putInRegistry(u"torch-base"_s, u"pytorch/pytorch:2.6.0-cuda11.8-cudnn9-runtime"_s);
        putInRegistry(lab::addedImage("conda"), u"condaforge/miniforge3:24.11.3-2"_s);
    }

    void init()
    {
        openWindow({{u"gpu"_s, {u"lab-server"_s}}});
        const QString mirror = lab::serveMirror("mirror");
        const Mirrors mirrors{mirror + u"/simple"_s, lab::serveMirror("conda"),
                              u"http://"_s + lab::value("registry"), mirror + u"/hub"_s};
        m_app->trigger("preferences");
        m_app->type("pythonMirror", mirrors.python);
        m_app->type("condaMirror", mirrors.conda);
        m_app->type("registryMirror", mirrors.registry);
        m_app->type("hubMirror", mirrors.hub);
        m_app->click("preferencesDialog/accept");
    }

    void cleanup() { m_app.reset(); }

    void aTrainerFineTunesAPublicModel()
    {
        m_app->openFolder(copyOf("fine-tune"));
        AWAIT_TEXT(*m_app, "proposalReasons",
                   u"seems to load sentence-transformers/all-MiniLM-L6-v2"_s);
        AWAIT_TEXT(*m_app, "templateAbout", u"asks for torch==2.6.0"_s);
        m_app->type("argument<STEPS>", u"3"_s);
        m_app->screenshot("fine-tune");
        QCOMPARE_GT(runAndFetch(u"model.safetensors"_s), 80'000'000);

        // Without the model the run fails, and its diagnosis brings it back.
        m_app->click("projectsPageButton");
        m_app->click("showMore");
        m_app->type("models", {});
        m_app->click("run");
        (void)QTest::qWaitFor([this] { return m_app->find("applyFix") != nullptr; }, 600'000);
        AWAIT_TEXT(*m_app, "applyFix", u"the model sentence-"_s);
        m_app->screenshot("model-missing");
        m_app->click("applyFix");
        AWAIT_TEXT(*m_app, "runsList", u"fine-tune-3"_s);
        AWAIT_TEXT(*m_app, "runState", u"Finished"_s);
        QCOMPARE(loadProject(m_folder->filePath(u"fine-tune"_s))->spec.models.size(), 1);
    }

    void lightningWithHydraReachesACheckpoint()
    {
        m_app->openFolder(copyOf("lightning-hydra"));
        AWAIT_TEXT(*m_app, "templateAbout", u"installs itself"_s);
        QCOMPARE_GT(runAndFetch(u"*.ckpt"_s), 1000);
    }

    void condaMakesTheEnvironment()
    {
        writeFile(m_folder->filePath(u"environment.yml"_s),
                  "name: demo\ndependencies:\n  - python=3.12\n  - einops\n  - pip\n  - pip:\n    "
                  "- tqdm\n");
        writeFile(m_folder->filePath(u"train.py"_s),
                  "import einops, tqdm, sys\nopen('last.pt', 'w').write(sys.prefix)");
        m_app->openFolder(m_folder->path());
        AWAIT_TEXT(*m_app, "templateAbout", u"conda makes the environment"_s);
        QCOMPARE(runAndFetch(u"last.pt"_s), qint64(strlen("/opt/env")));
    }
};

TD_TEST_CLASS(ProjectsBench);
#include "ProjectsBench.moc"

#include "core/project/Project.h"
#include "tests/gui/App.h"

#include <QDir>

using namespace td;
using namespace td::test;

class ProjectsPageTest : public QObject
{
    Q_OBJECT

private slots:
    void init() { App::resetSettings(); }

    void theFormAndTheFileStayInStep()
    {
        const QTemporaryDir root;
        const QString file = root.filePath(u"我的 项目/traindock.yaml"_s);
        writeFile(file, "# Mine\nshm: 1G  # plenty\nenv: {A: \"two\\nlines\"}\nname: net\n");
        App app;
        app.openFolder(QFileInfo(file).path());
        AWAIT_TEXT(app, "settingsInUse", u"sets: Outputs · Code · Variables · Shared memory"_s);
        QVERIFY(app.find("command") && app.find("gpuKind") && !app.find("shm") && !app.find("env"));
        app.click("showMore");
        AWAIT_TEXT(app, "shm", u"1g"_s);

        app.type("shm", u"lots"_s);
        AWAIT_TEXT(app, "shmFault", u"“lots” is not a size"_s);
        app.screenshot("form-fault");
        QVERIFY(readFile(file).contains("1G"));
        app.type("shm", u"2G"_s);
        app.pick("gpuKind", u"These"_s);
        app.type("gpuValue", u"2,3"_s);
        app.click("addDataset");
        app.type("datasetPath", u"/data/集"_s);
        app.type("datasetAt", u"data"_s);
        QTRY_COMPARE(readFile(file),
                     "# Mine\nshm: 2g  # plenty\nenv: {A: \"two\\nlines\"}\nname: net\n"
                     "gpus: [2, 3]\ndatasets:\n  - {server: /data/集, at: data}\n");
        QVERIFY(!app.find("shmFault"));
        app.screenshot("form");

        writeFile(file, "name: net\ngpus: [0,\n");
        AWAIT_TEXT(app, "fileBanner", u"traindock.yaml, line 3"_s);
        app.screenshot("broken-file");
        app.click("run");
        QCOMPARE(readFile(file), "name: net\ngpus: [0,\n");
        writeFile(file, "name: mended\n");
        AWAIT_TEXT(app, "projectName", u"mended"_s);
        QVERIFY(!app.find("fileBanner"));
    }

    void aFolderGetsItsFileWithTheFirstEditEvenOnQuitting()
    {
        const QTemporaryDir folder;
        std::optional<App> app(std::in_place, QString());
        app->openFolder(folder.path());
        QVERIFY(QDir(folder.path()).isEmpty());
        app->type("command", u"make train"_s);
        app.emplace(QString());
        QCOMPARE(loadProject(folder.path())->spec.command, u"make train");

        app->click("closeProject");
        QVERIFY(app->find("tryExample"));
        QVERIFY(QFile::exists(projectFilePath(folder.path())));
    }

    void unreadableSettingsAreReported()
    {
        writeFile(SettingsStore::defaultPath(), "{ broken");
        App app;
        AWAIT_TEXT(app, "windowBanner", u"settings.json.unreadable-"_s);
        app.screenshot("unreadable-settings");
    }
};

TD_TEST_CLASS(ProjectsPageTest);
#include "ProjectsPageTest.moc"

#include "core/project/Project.h"
#include "tests/gui/App.h"

#include <QComboBox>
#include <QLabel>

using namespace td;
using namespace td::test;

class NewProjectPageTest : public QObject
{
    Q_OBJECT

    static QString importNotes(const App &app)
    {
        QString text;
        if (const QWidget *notes = app.find("importNotes")) {
            for (const QLabel *label : notes->findChildren<QLabel *>())
                text += label->text() + u' ';
        }
        return text;
    }

private slots:
    void init() { App::resetSettings(); }

    void aFolderGetsAProposalAndADockerfile()
    {
        const QTemporaryDir root;
        const QString folder = root.filePath(u"resnet"_s);
        writeFile(folder + u"/train.py"_s, "from mindspore.communication import init\n"
                                           "SummaryCollector(summary_dir='./summary')");
        writeFile(folder + u"/<b>_data/a"_s, "x");
        App app;
        app.openFolder(folder);
        AWAIT_TEXT(app, "proposalReasons", u"<b>_data looks like a dataset"_s);
        QCOMPARE(app.text("command"), u"python train.py");
        AWAIT_TEXT(app, "templateAbout", u"mindspore-gpu"_s);
        QCOMPARE(app.find("template")->property("currentText"), u"MindSpore 2"_s);
        app.click("showMore");
        QVERIFY(app.find("cache"));
        app.screenshot("proposal");
        QVERIFY(!QFile::exists(projectFilePath(folder)));

        app.click("acceptProposal");
        QVERIFY(!app.find("proposal"));
        QCOMPARE(loadProject(folder)->spec.launcher, Launcher::Mpirun);

        app.pick("template", u"PyTorch (NVIDIA NGC)"_s);
        app.click("writeTemplate");
        AWAIT_TEXT(app, "offerBanner", u"Dockerfile for PyTorch"_s);
        app.screenshot("template-written");
        QVERIFY(!app.find("templates"));
        VERIFY_HAS(readFile(folder + u"/Dockerfile"_s), u"nvidia/pytorch"_s);
        VERIFY_HAS(readFile(folder + u"/.dockerignore"_s), u"\nsummary\n<b>_data\n"_s);
        QCOMPARE(loadProject(folder)->spec.dashboard, DashboardKind::TensorBoard);
        QVERIFY(QFile::remove(folder + u"/Dockerfile"_s));
        QTRY_VERIFY(app.find("templates"));
    }

    void theProposalAsksWhatItCannotKnow()
    {
        const QTemporaryDir folder;
        writeFile(folder.filePath(u"train.py"_s), "import torch");
        writeFile(folder.filePath(u"tools/train_net.py"_s),
                  "import torch, timm\np.add_argument('config'); "
                  "p.add_argument('model')\nAuto.from_pretrained('org/net')\n"
                  "p.add_argument('--data', required=True, help='<b>The images')\nloss.backward()");
        writeFile(folder.filePath(u"configs/小.yaml"_s), "");
        writeFile(folder.filePath(u"docker/Dockerfile"_s), "FROM mine");
        App app;
        app.openFolder(folder.path());
        AWAIT_TEXT(app, "proposalQuestions", u"Is train.py the script"_s);
        app.click("showMore");
        QCOMPARE(app.text("dockerfile"), u"docker/Dockerfile");
        app.pick("proposalScript", u"tools/train_net.py"_s);
        AWAIT_TEXT(app, "command", u"<CONFIG> <MODEL> --data <DATA>"_s);
        app.pick("proposalImage", u"A new Dockerfile, from a template"_s);
        AWAIT_TEXT(app, "templateAbout", u"installs them too: timm"_s);
        QCOMPARE(app.text("models"), u"org/net");
        QVERIFY(!app.find("cache"));
        QCOMPARE(qobject_cast<QComboBox *>(app.find("template"))->findText(u"MindSpore 2"_s), -1);
        QCOMPARE(qobject_cast<QComboBox *>(app.find("dashboard"))->count(), 2);
        app.screenshot("proposal-questions");

        app.pick("argument<CONFIG>", u"configs/小.yaml"_s);
        app.type("argument<MODEL>", u"org/b"_s);
        QCOMPARE(app.text("models"), u"org/net, org/b");
        app.click("run");
        AWAIT_TEXT(app, "launchBanner", u"needs a value for <DATA>"_s);
        app.screenshot("proposal-blank");
        app.type("argument<DATA>", u"my data"_s);
        app.click("acceptProposal");
        QCOMPARE(loadProject(folder.path())->spec.command,
                 u"python tools/train_net.py 'configs/小.yaml' org/b --data 'my data'");
    }

    void mirrorsAreCheckedAndKeptInThePreferences()
    {
        App app;
        app.trigger("preferences");
        app.type("pythonMirror", u"https://me:pw@m.test/simple"_s);
        AWAIT_TEXT(app, "mirrorFault", u"holds a login"_s);
        QVERIFY(!app.find("preferencesDialog/accept")->isEnabled());
        app.screenshot("mirrors");
        app.type("pythonMirror", u"m.test/simple/"_s);
        app.click("preferencesDialog/accept");
        QCOMPARE(SettingsStore().preferences().mirrors.python, u"https://m.test/simple");
    }

    void theFirstEditKeepsTheRestOfTheProposal()
    {
        const QTemporaryDir folder;
        writeFile(folder.filePath(u"main.py"_s), "import keras");
        App app;
        app.openFolder(folder.path());
        AWAIT_TEXT(app, "proposalReasons", u"uses TensorFlow"_s);
        app.click("showMore");
        app.type("shm", u"1g"_s);
        QTRY_VERIFY(readFile(projectFilePath(folder.path())).contains("shm: 1g"));
        QCOMPARE(loadProject(folder.path())->spec.command, u"python main.py");
    }

    void aPastedLineFillsTheFormAndCanBeUndone()
    {
        const QTemporaryDir folder;
        const QString file = projectFilePath(folder.path());
        writeFile(file, "# Mine\nname: net\ncommand: make\n");
        Spec before = loadProject(folder.path())->spec;
        App app;
        app.openFolder(folder.path());
        app.click("importRun");
        app.type("importText", u"docker run -it"_s);
        app.click("applyImport");
        AWAIT_TEXT(app, "importFault", u"names no image"_s);
        app.screenshot("import-fault");

        app.type("importText",
                 u"$ sudo nvidia-docker run -it --privileged -p 6006:6006 -p 2222:22 –shm-size 16g "
                 "-e HF_TOKEN=hunter22 -v /usr/src/app/runs:/home/li/runs -v /data/coco:/datasets "
                 "ultralytics/yolov5 torchrun --nproc_per_node 2 train.py | tee log"_s);
        app.click("applyImport");
        app.click("showMore");
        AWAIT_TEXT(app, "shm", u"16g"_s);
        QCOMPARE(app.text("command"), u"python train.py");
        VERIFY_HAS(importNotes(app), u"Risk --privileged"_s);
        VERIFY_HAS(importNotes(app), u"Left out | tee log"_s);
        app.screenshot("import");
        QVERIFY(readFile(file).startsWith("# Mine\nname: net\n"));
        QVERIFY(readFile(file).contains("HF_TOKEN") && !readFile(file).contains("hunter22"));

        app.type("projectName", u"later"_s);
        app.click("undoImport");
        QCOMPARE(app.text("command"), u"make");
        QVERIFY(!app.find("import"));
        before.name = u"later"_s;
        QCOMPARE(freshSpecText(loadProject(folder.path())->spec), freshSpecText(before));
    }
};

TD_TEST_CLASS(NewProjectPageTest);
#include "NewProjectPageTest.moc"

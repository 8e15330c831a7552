#include "core/project/Proposal.h"
#include "core/preflight/YoloCheck.h"
#include "core/project/SpecReader.h"
#include "core/project/YoloData.h"
#include "tests/support/Lab.h"

#include <QDir>

using namespace td;
using namespace td::test;

class ProposalTest : public QObject
{
    Q_OBJECT

    std::optional<QTemporaryDir> m_root;

    [[nodiscard]] QString path(const char *name = "") const
    {
        return m_root->filePath(u"项目 1/"_s + QString::fromUtf8(name));
    }

    void put(const char *name, const QByteArray &contents = "x") const
    {
        writeFile(path(name), contents);
    }

    void expect(std::optional<ImageTemplate> fitting, const char *yaml, const char *reason) const
    {
        const auto proposal = proposeProject(path(), {});
        const auto expected = parseSpec(u"code: .\n"_s + QString::fromUtf8(yaml), u"项目 1"_s);
        VERIFY_OK(proposal);
        VERIFY_OK(expected);
        QCOMPARE(freshSpecText(proposal->project.spec), freshSpecText(*expected));
        QCOMPARE(proposal->fitting, fitting);
        VERIFY_HAS(proposal->reasons.join(u'\n'), QString::fromUtf8(reason));
        QVERIFY(!QFile::exists(path("traindock.yaml")));
    }

private slots:
    void init()
    {
        m_root.emplace();
        QDir().mkpath(path());
    }

    void aFolderThatTellsNothingGetsTheDefaults()
    {
        expect({}, "", "");
        QVERIFY(proposeProject(path(), {})->reasons.isEmpty());
        VERIFY_FAILS(proposeProject(path("none"), {}), "no folder");
    }

    void distributedPyTorch()
    {
        put("tools/train net.py",
            "\xef\xbb\xbfimport os, torch\r\nfrom lib.dist import setup\r\n"
            "p.add_argument('--output-dir', type=str, default='./results/a')\r\n"
            "p.add_argument('--resume_from')\r\nif __name__ == '__main__': loss.backward()\r\n");
        put("lib/dist.py", "from torch.utils.tensorboard import X\nos.environ['LOCAL_RANK']\n");
        put("eval.py", "p.add_argument('-c', '--ckpt')");
        put("data/a.npy");
        put("datasets/loader.py");
        put("env/pyvenv.cfg");
        put("env/train.py", "import tensorflow\n__main__");
        expect(ImageTemplate::PyTorch,
               "command: python 'tools/train net.py'\nlauncher: torchrun\ngpus: 1\n"
               "outputs: results\ndatasets: [{local: data, at: data}]\n"
               "resume: python 'tools/train net.py' --resume_from {checkpoint}\n"
               "evaluate: python eval.py --ckpt {checkpoint}",
               "reads LOCAL_RANK");
    }

    void launchersFollowTheCode()
    {
        put("train.py", "import torch\n# os.environ['LOCAL_RANK']\np.add_argument('--local_rank')");
        expect(ImageTemplate::PyTorch,
               "command: python train.py\nlauncher: torch.distributed.launch\ngpus: 1\n"
               "dashboard: none",
               "is not clear");
        put("train.py", "import torch\nos.environ['LOCAL_RANK'] = r\nmp.spawn(f)\nlog_dir = '.'");
        expect(ImageTemplate::PyTorch, "command: python train.py\ngpus: 1\ndashboard: none",
               "its own processes");
    }

    void kerasByItsRequirements()
    {
        put("requirements.txt", "# torch\nTensorFlow==2.17\n");
        put("main.py", "model.fit(callbacks=[TensorBoard(log_dir='logs/fit/' + now)])");
        expect(ImageTemplate::TensorFlow, "command: python main.py\ngpus: 1\noutputs: logs",
               "requirements name TensorFlow");
    }

    void mindSporeWithMpi()
    {
        put("train.py", "from mindspore.communication import init\n"
                        "SummaryCollector(summary_dir='./summary')");
        expect(ImageTemplate::MindSporeCuda11,
               "command: python train.py\nlauncher: mpirun\ngpus: 1\noutputs: summary\n"
               "dashboard: mindinsight",
               "uses MPI");
    }

    void yoloGetsTheDataThatIsHere()
    {
        put("train.py", "os.getenv('LOCAL_RANK', -1)");
        put("val.py");
        put("models/yolo.py");
        put("yolov5s.pt");
        put("data/images/bus.jpg");
        put("data/coco.yaml", "path: ../datasets/coco\ntrain: t.txt\nval: v.txt\nnc: 80");
        put("data/pets.yaml", "path: ../datasets/pets\ntrain: images/t\nval: images/v\nnc: 2");
        put("../datasets/pets/images/v/1.jpg");
        expect(ImageTemplate::YoloV5,
               "command: python train.py --data data/pets.yaml --weights yolov5s.pt\n"
               "launcher: torchrun\ngpus: 1\noutputs: runs\n"
               "datasets: [{local: ../datasets/pets, at: ../datasets/pets}]\n"
               "resume: python train.py --resume {checkpoint}\n"
               "evaluate: python val.py --data data/pets.yaml --weights {checkpoint}",
               "data/pets.yaml");
    }

    void aLargeOrLoopingFolderIsReadInPart()
    {
        put("train.py", QByteArray(1 << 20, '('));
        for (int index = 0; index < 300; ++index)
            writeFile(path("m%1/a.py").arg(index), "x");
        QVERIFY(QFile::link(path(), path("loop")));
        expect({}, "command: python train.py\ndashboard: none", "only a part");
    }

    void everyTemplateInstallsTheDependencies()
    {
        for (const QString &name : kImageTemplateNames.all()) {
            QFile::remove(path("Dockerfile"));
            const ImageTemplate which = *kImageTemplateNames.find(name);
            const auto written = writeTemplate(newProject(path()), which);
            VERIFY_OK(written);
            const QString text = QString::fromUtf8(readFile(path("Dockerfile")));
            VERIFY_HAS(text, u"ARG BASE="_s + templateBaseImage(which));
            QVERIFY(!text.contains(u'@') && !text.contains(u"COPY . ."));
            VERIFY_HAS(text, u"-r requirements.txt"_s);
            const QString dashboard = kDashboardNames.name(written->spec.dashboard);
            QCOMPARE(dashboard == u"mindinsight", name.startsWith(u"mindspore"));
            VERIFY_HAS(text, dashboard);
        }
        QFile::remove(path("Dockerfile"));
        VERIFY_OK(writeTemplate({path(), {u"without-snapshots"_s}}, ImageTemplate::PyTorch));
        QVERIFY(readFile(path("Dockerfile")).endsWith("\nCOPY . .\n"));
    }

    void dockerignoreIsAddedTo()
    {
        put("requirements.txt");
        put(".dockerignore", "# Mine\r\n/.git/\r\n*.log");
        Project project = newProject(path());
        project.spec.outputs = u"/workspace/out"_s;
        project.spec.datasets = {{Mount::Origin::Local, u"set[1]"_s, u"/data"_s},
                                 {Mount::Origin::Local, u"../far"_s, u"../far"_s},
                                 {Mount::Origin::Server, u"/srv"_s, u"./coco"_s}};
        VERIFY_OK(writeTemplate(project, ImageTemplate::PyTorch));
        const QByteArray ignored = readFile(path(".dockerignore"));
        QVERIFY(ignored.startsWith("# Mine\r\n/.git/\r\n*.log\r\n**/__pycache__\r\n"));
        QCOMPARE(ignored.mid(ignored.indexOf("out")), "out\r\nset\\[1\\]\r\ncoco\r\n");
        VERIFY_FAILS(writeTemplate(project, ImageTemplate::YoloV5), "exists already");
        QCOMPARE(readFile(path(".dockerignore")), ignored);
    }

    void initNeverOverwrites()
    {
        put("train.py", "import mindspore");
        const lab::CliResult first = lab::runCli({u"init"_s, path()});
        QCOMPARE(first.code, 0);
        VERIFY_HAS(first.err, u"--template mindspore-cuda11.1"_s);
        QCOMPARE(loadProject(path())->spec.dashboard, DashboardKind::MindInsight);

        put("traindock.yaml", "name: mine");
        const QStringList withTemplate{u"init"_s, path(), u"--template"_s, u"mindspore-devel"_s};
        QCOMPARE(lab::runCli({u"init"_s, path()}).code, 1);
        QCOMPARE(lab::runCli({u"init"_s, path(), u"--template"_s, u"caffe"_s}).code, 2);
        QCOMPARE(lab::runCli(withTemplate).code, 0);
        VERIFY_HAS(readFile(path("Dockerfile")), u"mindspore-gpu:devel"_s);
        put("Dockerfile", "FROM mine");
        QCOMPARE(lab::runCli(withTemplate).code, 1);
        QCOMPARE(readFile(path("Dockerfile")) + readFile(path("traindock.yaml")),
                 "FROM minename: mine");
    }

    void aCommandNamesItsYoloData()
    {
        const auto found = [](const char *command) {
            const auto call = findYoloCall(QString::fromUtf8(command), u"/w"_s);
            return call ? call->folder + u' ' + call->script + u' ' + call->named : QString();
        };
        QCOMPARE(found("python t.py \\\n --data 'a b.yaml'"), u"/w /w/t.py a b.yaml");
        QCOMPARE(found("cd y && A=1 python s/t.py --data=d.yml | tee l"),
                 u"/w/y /w/y/s/t.py d.yml");
        QCOMPARE(found("yolo train data=/d.yaml"), u"/w  /d.yaml");
        for (const char *other : {"python t.py --data /d --cfg m.yaml", "t --data $D/a.yaml",
                                  "unzip d.zip; t --data d.yaml", "t --metadata=a.yaml"})
            QCOMPARE(found(other), QString());
    }

    void yoloDataIsReadOrPassedOver()
    {
        const auto data =
            parseYoloData("\xef\xbb\xbfpath: ../数据\r\ntrain: [a, b]\r\nval: ../v\r\n"
                          "names: {0: cat}\r\ndownload: |\r\n  get()\r\n");
        QVERIFY(data && data->downloads);
        QCOMPARE(data->train.join(u' '), u"a b");
        QCOMPARE(data->placesOf(data->val[0], u"/a/b"_s).join(u' '), u"/a/v /a/数据/v");
        for (const QByteArray &other :
             {QByteArray("train: a\nval: b"), QByteArray("nc: 1\ntrain: {a: [b]}"),
              QByteArray("- a"), QByteArray("nc: 1\ntrain: &a [*a]"), QByteArray(100'000, '['),
              QByteArray("\0\xff", 2), "nc: 1\nval: a\n#" + QByteArray(kLargestYoloData, 'x')})
            QVERIFY(!parseYoloData(other));
        std::mt19937 random(7);
        for (int round = 0; round < 1000; ++round) {
            const auto any = parseYoloData(
                (u"nc: 1\ntrain: "_s + awkwardText(random) + u"\nval: "_s + awkwardText(random))
                    .toUtf8());
            QVERIFY(!any || !(any->train + any->val).contains(QString()));
        }
    }
};

TD_TEST_CLASS(ProposalTest);
#include "ProposalTest.moc"

#include "core/proposal/Proposal.h"
#include "core/preflight/YoloCheck.h"
#include "core/project/SpecReader.h"
#include "core/project/YoloData.h"
#include "tests/support/Lab.h"
#include "tests/support/ProjectFolder.h"

#include <QDir>

using namespace td;
using namespace td::test;

class ProposalTest : public QObject, ProjectFolder
{
    Q_OBJECT

    void expect(Framework framework, const char *yaml, const char *reason,
                const ProposalChoices &choices = {}) const
    {
        const auto proposal = proposeProject(path(), {}, choices);
        const auto expected = parseSpec(u"code: .\n"_s + QString::fromUtf8(yaml), u"项目 1"_s);
        VERIFY_OK(proposal);
        VERIFY_OK(expected);
        QCOMPARE(freshSpecText(proposal->project.spec), freshSpecText(*expected));
        QCOMPARE(proposal->framework, framework);
        VERIFY_HAS((proposal->reasons + proposal->questions).join(u'\n'),
                   QString::fromUtf8(reason));
        QVERIFY(!QFile::exists(path("traindock.yaml")));
    }

private slots:
    void init() { startFolder(); }

    void aFolderThatTellsNothingGetsTheDefaults()
    {
        expect(Framework::None, "", "");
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
        expect(Framework::PyTorch,
               "command: python 'tools/train net.py'\nlauncher: torchrun\ngpus: 1\n"
               "env: {PYTHONPATH: .}\ndatasets: [{local: data, at: data}]\n"
               "resume: python 'tools/train net.py' --resume_from {checkpoint}\n"
               "evaluate: python eval.py --ckpt {checkpoint}",
               "reads LOCAL_RANK");
    }

    void launchersFollowTheCode()
    {
        put("train.py", "import torch\n# os.environ['LOCAL_RANK']\np.add_argument('--local_rank')");
        expect(Framework::PyTorch,
               "command: python train.py\nlauncher: torch.distributed.launch\ngpus: 1\n"
               "dashboard: none",
               "is kept as its results");
        put("train.py", "import torch\nos.environ['LOCAL_RANK'] = r\nmp.spawn(f)\nlog_dir = '.'");
        expect(Framework::PyTorch, "command: python train.py\ngpus: 1\ndashboard: none",
               "its own processes");
        put("train.py", "import torch\ninit_process_group('nccl')");
        expect(Framework::PyTorch,
               "command: python train.py\nlauncher: torchrun\ngpus: 1\ndashboard: none", "joins");
        put("train.py", "import torch, os, oddity\ninit_process_group('nccl', rank=args.rank)");
        expect(Framework::PyTorch, "command: python train.py\ngpus: 1\ndashboard: none",
               "these modules: oddity?");
    }

    void kerasByItsRequirements()
    {
        put("requirements.txt", "# torch\nTensorFlow==2.17\n");
        put("main.py", "model.fit(callbacks=[TensorBoard(log_dir='logs/fit/' + now)])");
        expect(Framework::TensorFlow, "command: python main.py\ngpus: 1",
               "requirements name TensorFlow");
    }

    void mindSporeWithMpi()
    {
        put("train.py", "from mindspore.communication import init\n"
                        "SummaryCollector(summary_dir='./summary')");
        expect(Framework::MindSpore,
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
        expect(Framework::None,
               "command: python train.py --data data/pets.yaml --weights yolov5s.pt\n"
               "launcher: torchrun\ngpus: 1\noutputs: runs\n"
               "datasets: [{local: ../datasets/pets, at: ../datasets/pets}]\n"
               "resume: python train.py --resume {checkpoint}\n"
               "evaluate: python val.py --data data/pets.yaml --weights {checkpoint}",
               "data/pets.yaml");
    }

    void yolosOffspringIsAskedForItsOwnFiles()
    {
        for (const char *file :
             {"train.py", "test.py", "models/yolo.py", "data/a.yaml", "cfg/training/v7.yaml"})
            put(file);
        expect(Framework::None,
               "command: python train.py --data <DATA> --weights '' --cfg <CFG>\ngpus: 1\n"
               "outputs: runs\nresume: python train.py --resume {checkpoint}",
               "a value for --cfg");
    }

    void aLargeOrLoopingFolderIsReadInPart()
    {
        put("train.py", QByteArray(1 << 20, '('));
        for (int index = 0; index < 600; ++index)
            writeFile(path("m%1/a.py").arg(index), "x");
        QVERIFY(QFile::link(path(), path("loop")));
        expect(Framework::None, "command: python train.py\ndashboard: none", "only a part");
    }

    void onlyAProgramThatTrainsIsChosen()
    {
        put("test_train.py", "if __name__ == '__main__': loss.backward()");
        put("pkg/train.py", "def train(): loss.backward()");
        put("convert_pretrained.py", "if __name__ == '__main__': pass");
        put("pkg/__init__.py");
        put("pkg/fit_a.py", "from . import train\nfor step in steps: loss.backward()");
        expect(Framework::None, "command: python -m pkg.fit_a\ndashboard: none",
               "looks like the training");
        put("pkg/fit_b.py", "model.fit()");
        expect(Framework::None, "command: python -m pkg.fit_a\ndashboard: none",
               "Is pkg/fit_a.py the script");
        QCOMPARE(proposeProject(path(), {})->scripts.join(u' '), u"pkg/fit_a.py pkg/fit_b.py");
        expect(Framework::None, "command: python pkg/fit_b.py\ndashboard: none", "",
               {u"pkg/fit_b.py"_s});
    }

    void requiredArgumentsAreAskedFor_data()
    {
        QTest::addColumn<QByteArray>("code");
        QTest::addColumn<QString>("arguments");
        const auto row = [](const char *name, const char *code, const char *arguments) {
            QTest::newRow(name) << QByteArray(code) << QString::fromUtf8(arguments);
        };
        row("argparse",
            "p.add_argument('config', help='a, (b)')\np.add_argument('opts', "
            "nargs='*')\np.add_argument('--lr')\n"
            "p.add_argument('-d', '--data-path',\n required=True)\np.add_argument('--local_rank', "
            "required=True)\n"
            "p.add_argument('--out-dir', required=True)",
            "<CONFIG> --data-path <DATA_PATH> --out-dir output");
        row("by the README", "p.add_argument('--coco_path')\np.add_argument('--model_path')",
            "--coco_path <COCO_PATH>");
        row("another computer's path", "p.add_argument('--data', default='/nfs/imagenet')",
            "--data <DATA>");
        row("click", "@click.option('--gpus', required=True)\n@click.argument('src')",
            "--gpus <GPUS> <SRC>");
        row("absl",
            "flags.DEFINE_string('task', None, 'x')\nflags.mark_flags_as_required(['task'])",
            "--task=<TASK>");
        row("Transformers",
            "x = 1\nclass A:\n    size: str = field(\n        metadata={'help': 'x'})\n    b: int "
            "= 1\n"
            "a = HfArgumentParser((A, TrainingArguments)).parse_args()",
            "--size <SIZE> --output_dir output");
        row("Fire",
            "def go(task: str, lr: float = 1): pass\nif __name__ == '__main__': fire.Fire(go)",
            "--task <TASK>");
        row("Hydra", "@hydra.main(config_path='configs', config_name='base')\ncfg.data.shape = 1",
            "data.root=<DATA_ROOT> model=<MODEL>");
        row("Hydra with no config", "@hydra.main(config_path=str(HERE.joinpath('configs')))",
            "--config-name <CONFIG_NAME>");
        row("shown and with no default",
            "p.add_argument('-data_pkl')\np.add_argument('-o', '--output_directory')",
            "-data_pkl <DATA_PKL> --output_directory output");
        row("Lightning", "LightningCLI(Net)", "fit --config <CONFIG>");
    }

    void requiredArgumentsAreAskedFor()
    {
        QFETCH(QByteArray, code);
        QFETCH(QString, arguments);
        put("train.py", code);
        put("configs/base.yaml", "defaults:\n- model: ???\ndata:\n  root: ???\n  shape: ???\n");
        put("README.md", "```\npython train.py --help\npython train.py \\\n  --coco_path "
                         "/path/to/coco -data_pkl a -o b\n```");
        const auto proposal = proposeProject(path(), {});
        QCOMPARE(proposal->project.spec.command, u"python train.py "_s + arguments);
        VERIFY_HAS(proposal->questions.join(u' '), u"needs a value for"_s);
        for (const OpenArgument &argument : proposal->arguments)
            QCOMPARE(argument.choices.size(), argument.blank.startsWith(u"<CONFIG") ? 1 : 0);
    }

    void theReadmeAndThePathsTellHowAScriptIsStarted()
    {
        put("README.md",
            "cd trainer; python train.py -c a.json --data_dir path/to/images [--model <m>]");
        put("model/net.py");
        put("trainer/words.py", "vocabulary = '../model/words'");
        put("trainer/train.py", "import model.net, words\np.add_argument('-c', '--config')\nd = "
                                "dict(data_dir='', model=1)\n"
                                "p.add_argument('--save_dir', default='../out')");
        expect(Framework::None,
               "command: cd trainer && python train.py --config <CONFIG> --data_dir <DATA_DIR>\n"
               "env: {PYTHONPATH: ..}\ndashboard: none",
               "goes there first");
    }

    void onlyAFolderOutsideTheProjectBecomesTheOutputs()
    {
        put("runs/launch.sh");
        put("train.py", "SummaryWriter()\nlog_dir = 'runs'");
        expect(Framework::None, "command: python train.py\ndashboard: none", "kept as its results");
        put("train.py", "output_dir = f'/results/{name}'");
        expect(Framework::None, "command: python train.py\ndashboard: none\noutputs: /results",
               "seems to write");
    }

    void theProjectsOwnImagesAreOffered()
    {
        const auto imageOf = [this](std::optional<qsizetype> chosen = {}) {
            const Json spec = specToJson(proposeProject(path(), {}, {{}, chosen})->project.spec);
            return QString::fromStdString(spec["image"].dump()).remove(u'"');
        };
        put("requirements.txt", "numpy");
        put("Dockerfile", "FROM python:3.11");
        QCOMPARE(imageOf(), u"{build:.,dockerfile:traindock.Dockerfile}");
        QCOMPARE(imageOf(0), u"{build:.}");
        put(".devcontainer/devcontainer.json",
            "// Mine\n{\"build\": {\"dockerfile\": \"D\", \"context\": \"..\", \"args\": {\"U\": "
            "\"a//b\",},}}");
        QCOMPARE(imageOf(), u"{build:.,dockerfile:.devcontainer/D,args:{U:a//b}}");
        put("docker/Dockerfile", "FROM mine\nCOPY start.sh /");
        put("docker/start.sh");
        QCOMPARE(imageOf(), u"{build:docker}");
        put("deploy/compose.yaml",
            "services: {train: {build: {context: .., dockerfile: docker/gpu}}}");
        QCOMPARE(imageOf(), u"{build:.,dockerfile:docker/gpu}");
        QCOMPARE(proposeProject(path(), {})->environments.size(), 5);
    }

    void modelsAndDownloadsAreSuggested()
    {
        put("local/net/config.json");
        put("train.py",
            "NAME = 'org/net'\np.add_argument('--size', default='small')\n"
            "A.from_pretrained(NAME, revision='v1')\nB.from_pretrained(f'org/t5-{args.size}')\n"
            "C.from_pretrained('local/net')\nD.from_pretrained(args.other)\n"
            "timm.create_model('resnet18.a1_in1k', pretrained=True)\n"
            "torch.hub.load_state_dict_from_url('https://h.test/w.pth')");
        expect(Framework::None,
               "command: python train.py\ndashboard: none\nmodels: [org/net@v1, org/t5-small, "
               "timm/resnet18.a1_in1k]\n"
               "downloads: [{url: 'https://h.test/w.pth'}]",
               "seems to load org/net@v1");
    }

    void checkRefusesABlank()
    {
        put("traindock.yaml", "command: python train.py <CONFIG>");
        const lab::CliResult checked = lab::runCli({u"check"_s, path()});
        QCOMPARE(checked.code, 1);
        VERIFY_HAS(checked.err, u"needs a value for <CONFIG>"_s);
    }

    void initNeverOverwrites()
    {
        put("train.py", "import mindspore");
        const lab::CliResult first = lab::runCli({u"init"_s, path()});
        QCOMPARE(first.code, 0);
        VERIFY_HAS(first.err, u"--template mindspore2"_s);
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

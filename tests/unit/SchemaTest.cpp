#include "core/host/LocalHost.h"
#include "core/project/SpecReader.h"
#include "core/project/SpecSchema.h"
#include "tests/support/Lab.h"
#include "tests/support/Testing.h"

#include <QDirIterator>

using namespace td;
using namespace td::test;

namespace {

// Each line is a traindock.yaml of its own.
const char *const kAcceptedSpecs = R"(
{version: 1, name: a, code: ., command: python train.py, outputs: runs, setup: make, workdir: /w}
{version: '1', name: 2027, command: true, code: '', outputs: 1.5}
{resume: 'a {checkpoint}', evaluate: 'b {checkpoint}'}
image: {build: ., dockerfile: D, target: t, args: {A: 1, B: null}, watch: [a, b], builder: server}
image: {watch: 'csrc/**', args: null, target: null, builder: AUTO}
image: {use: 'ubuntu:22.04'}
image: {}
{launcher: torch.distributed.launch, dashboard: none, user: root, ipc: host, network: none}
{launcher: TorchRun, dashboard: ' TensorBoard ', user: Me}
gpus: 2
gpus: '2'
gpus: All
gpus: none
gpus: 0,1
gpus: '[0, 1]'
gpus: [0, '1']
gpus: []
{shm: 8G, memory: 1.5 GiB, log_limit: 64m}
{shm: 8589934592, memory: '8589934592', log_limit: ''}
{grace: 90, cpus: 8, retries: 3, time: 8h}
{grace: 5 min, cpus: 1.5, retries: '3', time: 1 Day 1.5 hours}
{grace: 90S, cpus: '1e1', retries: '', time: 1h30m}
{env: {A: 1, B: text, C: true, D: null}, secrets: [TOKEN, KEY]}
{env: {}, secrets: TOKEN}
datasets: [{server: /a, at: a}, {local: b, at: b, writable: true}]
datasets: {server: /a, at: a, writable: 'yes'}
mounts: [{server: /a, at: /a, writable: Off}, {volume: cache, at: /b}]
ports: [8888, '6006']
ports: 8888
ports: 8888, 6006
extra: [--shm-size, 1]
extra: --cap-add SYS_PTRACE
cache: true
cache: n
models: gpt2
models: [gpt2@main, {name: a/b, files: ['*.json']}, {files: '*.bin', name: c/d@v1}]
downloads: [{url: 'https://a.example/b.zip', at: b, unpack: true}]
downloads: {url: 'https://a.example/b.pt'}
params: {lr: 1e-3, name: a, flag: false, none: null}
sweep: {lr: [0.1, a, null], seed: 1}
sweep: {lr: {log: [1e-4, 0.1], draws: 8, seed: -1}, n: {linear: ['1', 9], steps: '3', whole: yes}}
sweep: [{lr: 0.1}, {lr: 0.2}]
goal: {max: val/acc}
goal: {min: loss}
goal: {}
)";

const char *const kRefusedSpecs = R"(
[a]
gpu: 1
Name: a
version: 2
name: [a]
command: {a: b}
image: ubuntu
image: {biuld: .}
image: {use: a, build: .}
image: {builder: cloud}
image: {builder: null}
image: {args: [A]}
launcher: slurm
launcher: torchXdistributedXlaunch
gpus: many
gpus: -1
gpus: 1.5
gpus: [all]
shm: lots
shm: 8
grace: 2h
grace: 4000
cpus: many
retries: 101
time: 90
time: 8 weeks
env: [A=1]
env: {A: [1]}
secrets: {TOKEN: a}
datasets: /data
datasets: [{server: /a}]
datasets: [{at: a}]
datasets: [{server: /a, local: a, at: a}]
datasets: [{volume: ab, at: a}]
datasets: [{server: /a, at: a, writeable: true}]
mounts: [{local: a, at: a}]
mounts: [{server: /a, at: a, writable: maybe}]
ports: ['8888:8888']
ports: 70000
extra: {a: b}
cache: 1
models: [{nam: gpt2}]
models: [{files: a}]
models: [[gpt2]]
downloads: ['https://a.example/b.pt']
downloads: [{at: a}]
downloads: [{url: 'https://a.example/b.zip', at: b, unzip: true}]
params: [lr]
sweep: lr
sweep: [0.1]
sweep: {lr: [[1]]}
sweep: {lr: {log: [1, 2]}}
sweep: {lr: {log: [1], steps: 2}}
sweep: {lr: {log: [a, b], steps: 2}}
sweep: {lr: {log: [1, 2], steps: 2, draws: 2}}
sweep: {lr: {log: [1, 2], step: 2}}
goal: loss
goal: {best: loss}
goal: {max: a, min: b}
)";

} // namespace

class SchemaTest : public QObject
{
    Q_OBJECT

    static QStringList samplesOf(const char *lines)
    {
        return QString::fromUtf8(lines).split(u'\n', Qt::SkipEmptyParts);
    }

    /// Gives the texts that the reader or a real validator does not judge as expected.
    static QString misjudged(const QStringList &texts, bool areValid)
    {
        // Debian's packages are installed for this Python, which need not be the first on the PATH.
        const Exit exit =
            *LocalHost().feed({"/usr/bin/python3", QFINDTESTDATA("../support/validate_yaml.py")},
                              jsonText({{"schema", specSchema()}, {"texts", texts}}), {});
        const QStringList complaints = textsOf(parseJson(exit.output));
        if (complaints.size() != texts.size())
            return u"The validator failed: "_s + QString::fromUtf8(exit.errors);
        QStringList wrong;
        for (qsizetype index = 0; index < texts.size(); ++index) {
            const Result<Spec> spec = parseSpec(texts[index], u"p"_s);
            if (spec.has_value() != areValid)
                wrong << u"reader: "_s + texts[index] << QString::fromUtf8(describe(spec));
            if (complaints[index].isEmpty() != areValid)
                wrong << u"schema: "_s + texts[index] << complaints[index];
        }
        return wrong.join(u'\n');
    }

private slots:
    void whatTheReaderAcceptsIsValid()
    {
        QStringList texts = samplesOf(kAcceptedSpecs);
        for (const char *folder : {"../../resources/example", "../workloads"}) {
            QDirIterator files(QFINDTESTDATA(folder), {u"traindock.yaml"_s}, QDir::Files,
                               QDirIterator::Subdirectories);
            QVERIFY(files.hasNext());
            while (files.hasNext())
                texts.append(QString::fromUtf8(readFile(files.next())));
        }
        // What Traindock writes for each of them has to be valid too.
        for (const QString &text : QStringList(texts)) {
            const Spec spec = parseSpec(text, u"p"_s).value_or(Spec{u"p"_s});
            texts.append(QString::fromUtf8(jsonText(specToJson(spec))));
        }
        for (const QString &key : kSpecKeyNames.all())
            texts.append(key + u':');
        const QString wrong = misjudged(texts << u"# Nothing yet."_s, true);
        QVERIFY2(wrong.isEmpty(), qPrintable(wrong));
    }

    void misspeltKeysAndWrongShapesFailInBoth()
    {
        const QString wrong = misjudged(samplesOf(kRefusedSpecs), false);
        QVERIFY2(wrong.isEmpty(), qPrintable(wrong));
    }

    void theCopyInTheDocsIsCurrent()
    {
        const auto printed = lab::runCli({u"schema"_s});
        QCOMPARE(printed.code, 0);
        QVERIFY2(printed.out.toUtf8() ==
                     readFile(QFINDTESTDATA("../../docs/traindock.schema.json")),
                 "Run: LANGUAGE=en traindock-cli schema >docs/traindock.schema.json");
    }

    void initRenewsTheUsersCopyAndKeepsItsPathOutOfTheProject()
    {
        const QString copy =
            QDir::home().filePath(u".local/share/traindock/traindock.schema.json"_s);
        writeFile(copy, "{}");
        const QTemporaryDir project;
        writeFile(project.filePath(u"train.py"_s), "print(1)\n");
        const auto result = lab::runCli({u"init"_s, project.path()});
        QCOMPARE(result.code, 0);
        VERIFY_HAS(result.err, u"file://"_s + copy);
        QVERIFY(parseJson(readFile(copy)).contains("properties"));
        QVERIFY(!readFile(project.filePath(u"traindock.yaml"_s)).contains("schema"));

        const Json setting = parseJson('{' + installSpecSchema()->toUtf8() + '}');
        QCOMPARE(textOf(member(member(setting, "yaml.schemas"),
                               ("file://" + copy.toUtf8()).constData())),
                 u"traindock.yaml");
    }
};

TD_TEST_CLASS(SchemaTest);
#include "SchemaTest.moc"

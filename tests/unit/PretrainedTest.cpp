#include "core/pretrained/Pretrained.h"
#include "core/base/Text.h"
#include "core/pretrained/WebFiles.h"
#include "core/pretrained/Weights.h"
#include "core/project/Project.h"
#include "core/project/SpecReader.h"
#include "core/project/Trust.h"
#include "tests/support/LocalHub.h"

#include <QDir>

using namespace td;
using namespace td::test;

class PretrainedTest : public QObject
{
    Q_OBJECT

    std::optional<LocalHub> m_hub;
    Recorder m_recorder;
    const QByteArray m_weights = randomHex(400'000).toLatin1();

    /// The files of the one model or download, by their paths in its snapshot.
    Result<QMap<QByteArray, QByteArray>> fetch(const QString &yaml)
    {
        TD_TRY(spec, parseSpec(yaml, u"job"_s));
        TD_TRY(models, listModels(spec, {{}, &m_recorder}));
        TD_TRY(items, fetchPretrained(models, spec, {{}, &m_recorder}));
        QMap<QByteArray, QByteArray> files;
        for (const SnapshotEntry &entry : items.first().files.snapshot.entries()) {
            if (!entry.isFile())
                continue;
            const QByteArray contents =
                readFile(QString::fromUtf8(items.first().files.pathOf(entry)));
            if (sha256Hex(contents).toLatin1().startsWith(entry.digest()))
                files[entry.path.startsWith("snapshots/") ? entry.path.mid(51) : entry.path] =
                    contents;
        }
        return files;
    }

private slots:
    void init()
    {
        m_recorder = {};
        m_hub.emplace();
        m_hub->put("lab/net/config.json", "{}");
        m_hub->put("lab/net/model.safetensors", m_weights);
        m_hub->put("lab/net/pytorch_model.bin", m_weights + "older");
        m_hub->put("lab/net/词表 1.txt", "words");
    }

    void cleanup() { m_hub.reset(); }

    void oneFormatOfWeightsIsChosen_data()
    {
        QTest::addColumn<QString>("taken");
        QTest::addColumn<QString>("left");
        const auto row = [](const char *name, const char *taken, const char *left) {
            QTest::newRow(name) << QString::fromUtf8(taken) << QString::fromUtf8(left);
        };
        row("many formats", "config.json spiece.model model.safetensors training_args.bin",
            "pytorch_model.bin tf_model.h5 flax_model.msgpack rust_model.ot onnx/model.onnx "
            "onnx/config.json openvino/m.bin 64.tflite a.png .gitattributes");
        row("shards", "model-1.safetensors model.safetensors.index.json",
            "consolidated.safetensors original/a.pth pytorch_model.bin.index.json");
        row("only pickles", "pytorch_model.bin", "tf_model.h5");
        row("only ONNX", "onnx/model.onnx onnx/model.onnx_data", "m.gguf");
        row("pipeline", "model_index.json unet/d.safetensors vae/d.bin",
            "v1.safetensors v1.ckpt unet/d.fp16.safetensors unet/d.bin vae/d.fp16.bin");
    }

    void oneFormatOfWeightsIsChosen()
    {
        QFETCH(QString, taken);
        QFETCH(QString, left);
        QCOMPARE(chooseModelFiles(taken.split(u' ') + left.split(u' '), {}).join(u' '), taken);
    }

    void aModelIsFetchedOnceIntoTheUsersCache()
    {
        const auto files = fetch(u"models: [lab/net]"_s);
        VERIFY_OK(files);
        QCOMPARE(files->keys(),
                 (QByteArrayList{"config.json", "model.safetensors", "refs/main", "词表 1.txt"}));
        QCOMPARE(files->value("model.safetensors"), m_weights);
        QCOMPARE(m_recorder.progress.done, m_recorder.progress.total);
        const QString model = m_hub->home() + u"/hub/models--lab--net/"_s;
        const QString commit = QString::fromUtf8(readFile(model + u"refs/main"_s));
        QCOMPARE(QFile::symLinkTarget(model + u"snapshots/%1/model.safetensors"_s.arg(commit)),
                 model + u"blobs/"_s + sha256Hex(m_weights));
        m_hub->stop();
        QCOMPARE(fetch(u"models: [lab/net]"_s).value_or(QMap<QByteArray, QByteArray>()), *files);
        QVERIFY(m_recorder.warnings.isEmpty());
    }

    void filesAndRevisionsCanBeNamed()
    {
        const auto files = fetch(u"models: [{name: lab/net@v2, files: ['*.bin']}]"_s);
        VERIFY_OK(files);
        QCOMPARE(files->keys(), (QByteArrayList{"pytorch_model.bin", "refs/main", "refs/v2"}));
        // Only the server's copy has `main` stand for that revision.
        QVERIFY(!QFile::exists(m_hub->home() + u"/hub/models--lab--net/refs/main"_s));
        VERIFY_FAILS(fetch(u"models: [{name: lab/net, files: [a.gguf]}]"_s), "no file “a.gguf”");
    }

    void aDownloadGoesOnWhereItWasCut()
    {
        m_hub->put("cut");
        QCOMPARE(fetch(u"models: [lab/net]"_s)->value("model.safetensors"), m_weights);
        VERIFY_HAS(m_hub->takeRequests(), u"cdn /lab/net/model.safetensors bytes=200000-"_s);

        m_hub->put("cut");
        m_hub->put("files/w.pth", m_weights);
        QCOMPARE(fetch(u"downloads: [{url: '%1/files/w.pth'}]"_s.arg(m_hub->url()))->value("file"),
                 m_weights);
        VERIFY_HAS(m_hub->takeRequests(), u"/files/w.pth bytes=200000-"_s);
    }

    void aPartOfTheRestIsNotTakenForAllOfIt()
    {
        m_hub->put("cut");
        m_hub->put("short");
        m_hub->put("files/w.pth", m_weights);
        const auto files = fetch(u"downloads: [{url: '%1/files/w.pth'}]"_s.arg(m_hub->url()));
        VERIFY_OK(files);
        QCOMPARE(files->value("file").size(), m_weights.size());
        QCOMPARE(files->value("file"), m_weights);
    }

    void damageIsNoticed()
    {
        m_hub->put("damage");
        VERIFY_FAILS(fetch(u"models: [lab/net]"_s), "arrived damaged");
        m_hub->remove("damage");
        writeFile(u"%1/hub/models--lab--net/blobs/%2.incomplete"_s.arg(m_hub->home(),
                                                                       sha256Hex(m_weights)),
                  "junk");
        QCOMPARE(fetch(u"models: [lab/net]"_s)->value("model.safetensors"), m_weights);
    }

    void theTokenGoesOnlyToTheHub()
    {
        m_hub->put("lab/net/PRIVATE");
        VERIFY_FAILS(fetch(u"models: [lab/net]"_s), "hf auth login");
        writeFile(m_hub->home() + u"/token"_s, "hf_secret\r\n");
        m_hub->put("files/a", "a");
        VERIFY_OK(
            fetch(u"models: [lab/net]\ndownloads: [{url: '%1/files/a'}]"_s.arg(m_hub->url())));
        const QString requests = m_hub->takeRequests();
        VERIFY_HAS(requests, u"cdn /lab/net/model.safetensors None none"_s);
        VERIFY_HAS(requests, u"hub /files/a None none"_s);
    }

    void withNoHubTheCacheWillDo()
    {
        m_hub->stop();
        VERIFY_FAILS(fetch(u"models: [lab/net]"_s), "name a mirror");
        const QString model = m_hub->home() + u"/hub/models--lab--net/"_s;
        const QString commit = randomHex(40);
        writeFile(model + u"refs/main"_s, commit.toLatin1());
        writeFile(model + u"snapshots/%1/config.json"_s.arg(commit), "mine");
        QCOMPARE(fetch(u"models: [lab/net]"_s)->value("config.json"), "mine");
        QCOMPARE(m_recorder.warnings.size(), 1);
    }

    void aListingCannotLeadOutOfTheCache()
    {
        m_hub->put("lab/net/ESCAPE");
        VERIFY_FAILS(fetch(u"models: [lab/net]"_s), "makes no sense");
    }

    void anArchiveIsUnpackedAndAPageIsRefused()
    {
        const QTemporaryDir folder;
        writeFile(folder.filePath(u"vision-main/hubconf.py"_s), "code");
        QCOMPARE(QProcess::execute(
                     u"sh"_s, {u"-c"_s, u"cd \"$0\" && python3 -m zipfile -c a.zip vision-main"_s,
                               folder.path()}),
                 0);
        m_hub->put("files/main.zip", readFile(folder.filePath(u"a.zip"_s)));
        m_hub->put("files/view", "<html>Sign in");
        const QString entry = u"downloads: [{url: '%1/files/%2', at: hub, unpack: true}]"_s;
        QCOMPARE(fetch(entry.arg(m_hub->url(), u"main.zip"_s))->value("hubconf.py"), "code");
        VERIFY_FAILS(fetch(entry.arg(m_hub->url(), u"view"_s)), "is a web page");
        VERIFY_FAILS(fetch(entry.arg(m_hub->url(), u"gone"_s)), "error 404");
    }

    void theKeysAreCheckedAndWrittenBack()
    {
        const auto spec = parseSpec(
            u"models: [gpt2, a/b@refs/pr/1, {name: a/c, files: '*.onnx'}]\n"
            "downloads: [{url: 'https://h.test/w.pth'}, {url: 'http://h.test/a', at: ~/a, unpack: yes}]"_s,
            u"job"_s);
        VERIFY_OK(spec);
        QCOMPARE(spec->downloads[0].place(), u"~/.cache/torch/hub/checkpoints/w.pth");
        QVERIFY(parseSpec(freshSpecText(*spec), u"job"_s).value_or(Spec()) == *spec);
        QCOMPARE(privilegesOf({u"/p"_s, *spec}).descriptions.size(), 2);
        for (const auto &[yaml, words] :
             {std::pair("models: [../x]", "not the name of a model"),
              {"models: [a/b@../c]", "not the name of a model"},
              {"downloads: [{url: 'file:///etc/passwd'}]", "not an address"},
              {"downloads: [{url: 'https://u:p@h.test/a'}]", "holds a login"},
              {"downloads: [{url: 'https://h.test/'}]", "has no place"},
              {"downloads: [{url: 'https://h.test/a', at: .}]", "would hide"}})
            VERIFY_FAILS(parseSpec(QString::fromUtf8(yaml), u"job"_s), words);
    }
};

TD_TEST_CLASS(PretrainedTest);
#include "PretrainedTest.moc"

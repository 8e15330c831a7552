#include "core/base/Json.h"
#include "core/runtime/docker/Inventory.h"
#include "tests/support/Lab.h"

#include <QDir>

using namespace td;
using namespace td::test;

/// Results are never lost, and never called safe when they are not.
class SafetyTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;

    /// `@NAME` stands for a path in the test's folder.
    lab::CliResult cli(const QString &line)
    {
        QStringList words = line.split(u' ');
        for (QString &word : words)
            word = word.startsWith(u'@') ? m_folder.filePath(word.mid(1)) : word;
        return lab::runCli(words);
    }

    void run(const QByteArray &name, const QByteArray &script, const QByteArray &yaml = {})
    {
        const QString folder = m_folder.filePath(QString::fromUtf8(name));
        writeFile(folder + u"/train.sh"_s, script);
        lab::writeProject(folder, "name: " + name +
                                      "\ncode: .\noutputs: runs\ncommand: sh train.sh\n" + yaml);
        const auto result =
            lab::runCli({u"run"_s, folder, u"lab-server"_s, u"--wait"_s, u"--trust"_s});
        QVERIFY2(result.code == 0, qPrintable(result.err + result.out));
    }

    static QString outputsOf(const QString &run)
    {
        return lab::onServer(u"ls -d /home/trainer/.traindock/runs/%1*/outputs"_s.arg(run));
    }

    QString filesIn(const QString &folder)
    {
        return lab::onDesktop(
            u"cd %1 && find . -type f -printf '%P\\n' | LC_ALL=C sort | xargs"_s.arg(
                m_folder.filePath(folder)));
    }

    Json stored(const char *kind)
    {
        const Json storage = parseJson(cli(u"storage lab-server --json"_s).out.toUtf8());
        for (const Json &item : member(storage, "items")) {
            if (textOf(member(item, "kind")) == QLatin1StringView(kind))
                return item;
        }
        return {};
    }

private slots:
    void initTestCase()
    {
        REQUIRE_LAB();
        run("models",
            "echo s >stray.txt; cd runs; mkdir final\n"
            "for f in a.onnx b.gguf c.pkl d.bin e.msgpack odd.xyz final/config.json "
            "final/tokenizer.json final/pytorch_model.bin; do echo $f >$f; done; echo trained");
    }

    void deletingCountsEveryFileWhereverItWasFetchedTo()
    {
        const auto refusal = [this] { return cli(u"delete lab-server models-1"_s).err; };
        for (const auto *name : {u"9 files", u"a.onnx", u"odd.xyz", u"final", u"stray.txt"})
            VERIFY_HAS(refusal(), QString::fromUtf16(name));
        QCOMPARE(textOf(member(stored("run"), "state")), u"only-there");

        QCOMPARE(cli(u"fetch lab-server models-1 @fetched"_s).code, 0);
        QVERIFY(!refusal().contains(u"no copy on this computer"));
        QVERIFY(QFile::remove(m_folder.filePath(u"fetched/odd.xyz"_s)));
        VERIFY_HAS(refusal(), u"this computer: one file"_s);
        VERIFY_HAS(refusal(), u"odd.xyz"_s);
    }

    void keepingBringsModelsWholeAndSaysWhatIsLeft()
    {
        const auto kept = cli(u"keep lab-server models-1 @kept"_s);
        QCOMPARE(kept.code, 0);
        QCOMPARE(filesIn(u"kept"_s), u"a.onnx b.gguf c.pkl d.bin e.msgpack final/config.json "
                                     "final/pytorch_model.bin final/tokenizer.json");
        VERIFY_HAS(kept.err, u"Left on the server: one file"_s);
        VERIFY_HAS(kept.err, u"odd.xyz"_s);
    }

    void whatCannotBeReadIsNoSuccess()
    {
        const QString locked = outputsOf(u"models-1"_s) + u"/locked"_s;
        lab::onServer(u"mkdir -m 700 %1; touch %1/x.pt"_s.arg(locked));
        const auto kept = cli(u"keep lab-server models-1 @kept"_s);
        const auto deleted = cli(u"delete lab-server models-1 --download @all"_s);
        lab::onServer(u"rm -r "_s + locked);
        for (const lab::CliResult &result : {kept, deleted}) {
            QCOMPARE(result.code, 1);
            VERIFY_HAS(result.err, u"Permission denied"_s);
        }
    }

    void downloadThenDeleteLosesNothing()
    {
        const auto deleted = cli(u"delete lab-server models-1 --download @all"_s);
        QVERIFY2(deleted.code == 0, qPrintable(deleted.err));
        const QString files = filesIn(u"all"_s);
        for (const auto *name : {u"odd.xyz", u"final/pytorch_model.bin", u"/stray.txt"})
            VERIFY_HAS(files, QString::fromUtf16(name));
        VERIFY_HAS(lab::onDesktop(u"cat %1/*.log"_s.arg(m_folder.filePath(u"all"_s))),
                   u"trained"_s);
        QCOMPARE(cli(u"logs lab-server models-1"_s).code, 1);
    }

    void onlyTheNewestAreKeptAndResumingMovesOneWhole()
    {
        run("big",
            "cd runs; echo lr >args.yaml; [ $# = 0 ] || { find . -type f | sort | xargs; exit; }\n"
            "for n in 500 1000 1500; do mkdir checkpoint-$n; echo >checkpoint-$n/config.json\n"
            "truncate -s 17M checkpoint-$n/pytorch_model.bin; sleep 0.05; done");
        writeFile(m_folder.filePath(u"newest/checkpoint-1/pytorch_model.bin"_s), "the user's own");
        QCOMPARE(cli(u"keep lab-server big-1 @newest --newest 2"_s).out,
                 u"args.yaml\ncheckpoint-1000\ncheckpoint-1500\n");
        QCOMPARE(cli(u"keep lab-server big-1 @newest --newest 1"_s).code, 0);
        QCOMPARE(filesIn(u"newest"_s),
                 u"args.yaml checkpoint-1/pytorch_model.bin checkpoint-1500/config.json "
                 "checkpoint-1500/pytorch_model.bin");
        VERIFY_HAS(cli(u"keep lab-server big-1 @newest --lowest typo"_s).err, u"no curve named"_s);

        for (const QString &server : {u"lab-server"_s, u"local --from-server lab-server"_s}) {
            const auto resumed = cli(
                u"run @big %1 --wait --trust --resume checkpoint-1000 --from big-1"_s.arg(server));
            VERIFY_HAS(
                resumed.out + resumed.err,
                u"./args.yaml ./checkpoint-1000/config.json ./checkpoint-1000/pytorch_model.bin\n"_s);
        }
    }

    void mirroringRefusesAHomeHoweverItIsSpelled()
    {
        writeFile(m_folder.filePath(u"few/a"_s), "a");
        lab::onServer(u"cd /home/trainer; ln -sfn /home/trainer alias; install -d -o trainer own; "
                      "touch own/extra"_s);
        const auto tidy =
            qScopeGuard([] { lab::onServer(u"cd /home/trainer; rm -r alias own"_s); });
        // A dry run meets the same guard, and would spare the lab if the guard failed.
        for (const QString &path : u"~/ ~ . /home/trainer/ /home own/.. alias ~/.ssh .traindock "
                                   ".traindock/runs/"_s.split(u' ')) {
            const auto pushed = cli(u"push @few lab-server %1 --delete --dry-run"_s.arg(path));
            QVERIFY2(pushed.code == 1 && pushed.err.contains(u"would reach"),
                     qPrintable(path + pushed.err));
        }
        QCOMPARE(cli(u"push @few lab-server own --delete --dry-run"_s).out,
                 u"Would copy a\nWould delete extra\n");
        QCOMPARE(lab::onServer(u"ls /home/trainer/own"_s), u"extra");
    }

    void whatARunWritesIntoADatasetIsAResult()
    {
        writeFile(m_folder.filePath(u"input/raw.txt"_s), "raw");
        const QByteArray yaml = "datasets: [{local: ../input, at: /data, writable: true}]";
        run("writer", "echo p >/data/predictions.csv", yaml);
        const Json dataset = stored("writable-dataset");
        QCOMPARE(textOf(member(dataset, "state")), u"only-there");
        QCOMPARE(numberOf(member(dataset, "filesOnlyThere")), 1);
        VERIFY_HAS(cli(u"rescue lab-server writer-1"_s).out, u"/data/predictions.csv"_s);
        QCOMPARE(
            lab::onServer(u"cat %1/rescued/data/predictions.csv"_s.arg(outputsOf(u"writer-1"_s))),
            u"p");
        run("writer", "test -e /data/predictions.csv", yaml);
    }

    void theFiguresForImagesAreTrue()
    {
        const auto docker = lab::machine()->docker({});
        VERIFY_OK(docker);
        lab::onServer(u"docker image prune -af"_s);
        const auto used = measureImages(*docker, {});
        VERIFY_OK(used);
        QVERIFY(used->total > 100'000);
        QCOMPARE(used->unused, 0);
        lab::onServer(u"docker container prune -f"_s);
        QCOMPARE(measureImages(*docker, {})->unused, used->total);
    }
};

TD_TEST_CLASS(SafetyTest);

#include "SafetyTest.moc"

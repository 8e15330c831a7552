#include "core/host/LocalHost.h"
#include "core/project/ResumeCommand.h"
#include "core/results/DownloadOutputs.h"
#include "core/results/Preview.h"
#include "core/results/Retention.h"
#include "core/run/Checkpoints.h"
#include "core/services/DiskWatch.h"
#include "tests/support/Testing.h"

#include <QDir>

using namespace td;
using namespace td::test;

namespace {

/// Files that were written a second apart, in this order, from `start` on.
Listing listingOf(const QByteArray &paths, qint64 start = 1000, qint64 size = 100)
{
    QMap<QByteArray, FileEntry> entries;
    for (const QByteArray &path : paths.split(' ')) {
        entries.insert(path, {path, FileEntry::Type::File, size, start++ * kNsPerSecond});
        for (QByteArray up = parentPath(path); !up.isEmpty(); up = parentPath(up))
            entries.insert(up, {up, FileEntry::Type::Folder});
    }
    return entries.values();
}

Listing overwritten(Listing listing, const Listing &fresh)
{
    for (FileEntry &entry : listing) {
        if (const FileEntry *newer = findEntry(fresh, entry.path))
            entry = *newer;
    }
    return listing;
}

QByteArray sortedNames(const QSet<QByteArray> &paths)
{
    QByteArrayList names = paths.values();
    names.removeAll({});
    std::ranges::sort(names);
    return names.join(' ');
}

const char *const kBest = "best/config.json best/model-00001-of-00002.bin "
                          "best/model-00002-of-00002.bin best/model.bin.index.json";

} // namespace

/// A folder of this computer in the place of a run's, in which something may happen before a copy.
class FolderSource : public ResultSource
{
public:
    [[nodiscard]] bool mayChange() const override { return true; }
    Result<ResultListing> list(const Context &context) override
    {
        TD_TRY(entries, listCopies(folder.path(), {}, context));
        return ResultListing{entries};
    }
    Result<SyncReport> copy(const SyncRequest &request, const Context &context) override
    {
        std::exchange(beforeCopy, [] {})();
        SyncRequest down = request;
        down.direction = Direction::Down;
        down.hostFolder = folder.path().toUtf8();
        LocalHost desktop;
        return syncFolders(desktop, down, context);
    }
    Result<QByteArray> read(const QByteArray &path, qint64 offset, qint64 size,
                            const Context & /*context*/) override
    {
        return readFile(folder.filePath(QString::fromUtf8(path))).mid(offset, size);
    }

    void save(const QByteArray &paths, const QByteArray &contents)
    {
        for (const QByteArray &path : paths.split(' ')) {
            QFile file(folder.filePath(QString::fromUtf8(path)));
            writeFile(file.fileName(), contents);
            QVERIFY(file.open(QIODevice::ReadOnly));
            file.setFileTime(QDateTime::fromSecsSinceEpoch(++m_clock), QFile::FileModificationTime);
        }
    }

    QTemporaryDir folder;
    std::function<void()> beforeCopy = [] {};

private:
    qint64 m_clock = 1'700'000'000;
};

namespace {

/// Each file with its contents.
QByteArray contentsOf(const QTemporaryDir &folder)
{
    QByteArrayList files;
    for (const FileEntry &entry : listCopies(folder.path(), {}, {}).value_or(Listing())) {
        if (entry.type == FileEntry::Type::File)
            files.append(entry.path + '=' + readFile(folder.filePath(entry.displayPath())));
    }
    return files.join(' ');
}

QByteArray bestOf(const QByteArray &save)
{
    return QByteArray(kBest).replace(' ', '=' + save + ' ') + '=' + save;
}

} // namespace

class CheckpointTest : public QObject
{
    Q_OBJECT

private slots:
    void layoutsAreUnits_data()
    {
        QTest::addColumn<QByteArray>("files");
        QTest::addColumn<QByteArray>("units");
        const auto row = [](const char *name, const char *files, const char *units) {
            QTest::newRow(name) << QByteArray(files) << QByteArray(units);
        };
        row("any format", "a.onnx b.gguf c.pkl d.bin e.msgpack notes.txt",
            "a.onnx:1 b.gguf:1 c.pkl:1 d.bin:1 e.msgpack:1");
        row("Hugging Face",
            "final/config.json final/tokenizer.json final/pytorch_model.bin log.txt", "final:3");
        row("a model among other things",
            "config.json model.safetensors checkpoint-5/model.safetensors x.csv",
            "checkpoint-5:1 model.safetensors:2");
        row("DeepSpeed",
            "global_step9/mp_rank_00_model_states.pt "
            "global_step9/zero_pp_rank_0_mp_rank_00_optim_states.pt latest",
            "global_step9:2");
        row("distributed", "dcp/__0_0.distcp dcp/__1_0.distcp dcp/.metadata", "dcp:3");
        row("Orbax",
            "100/state/d/9f2c 100/state/manifest.ocdbt 100/state/_METADATA "
            "100/_CHECKPOINT_METADATA",
            "100:4");
        row("TensorFlow",
            "ckpt-1.data-00000-of-00001 ckpt-1.index ckpt-2.data-00000-of-00001 ckpt-2.index",
            "ckpt-1.index:2 ckpt-2.index:2");
        row("a folder of single files", "checkpoints/epoch=1.ckpt checkpoints/epoch=2.ckpt",
            "checkpoints/epoch=1.ckpt:1 checkpoints/epoch=2.ckpt:1");
    }

    void layoutsAreUnits()
    {
        QFETCH(const QByteArray, files);
        QByteArrayList found;
        for (const Output &output : outputsOf(listingOf(files), {})) {
            if (output.isUsable())
                found.append(output.entry.path + ':' + QByteArray::number(output.files.size()));
        }
        QTEST(found.join(' '), "units");
    }

    void aSaveThatStoppedPartWayIsFlawed()
    {
        const auto flaw = [](const Listing &server, const Listing &here = {}) {
            return flawOf(findCheckpoints(server).value(0), here);
        };
        const Listing good = listingOf(kBest);
        const QByteArrayList order = QByteArray(kBest).split(' ');
        QCOMPARE(flaw(good), Flaw::None);
        QCOMPARE(flaw(listingOf(kBest, 2000), good), Flaw::None);
        for (qsizetype done = 1; done < order.size(); ++done) {
            const Listing begun = listingOf(order.first(done).join(' '), 3000);
            QCOMPARE(flaw(overwritten(good, begun), good), Flaw::Mixed);
            QCOMPARE(flaw(overwritten(listingOf(kBest, 2000), begun), good), Flaw::Mixed);
            if (done > 1)
                QCOMPARE(flaw(begun), Flaw::Unfinished);
        }
        QCOMPARE(flaw(listingOf("checkpoint-5/config.json")), Flaw::NoWeights);
    }

    void aFolderThatARotationHasBegunToRemoveIsFlawed()
    {
        const auto flawOfOlder = [](const QByteArray &older, qint64 changedAt) {
            const Listing listing = overwritten(
                listingOf(older +
                          " step-2/config.json step-2/model.safetensors step-2/optimizer.pt"),
                {{"step-1", FileEntry::Type::Folder, 0, changedAt * kNsPerSecond}});
            return outputsOf(listing, {}).first().flaw;
        };
        QCOMPARE(flawOfOlder("step-1/model.safetensors", 2000), Flaw::Unfinished);
        // It never had a config, or its optimizer was removed to save space.
        QCOMPARE(flawOfOlder("step-1/model.safetensors", 1000), Flaw::None);
        QCOMPARE(flawOfOlder("step-1/config.json step-1/model.safetensors", 2000), Flaw::None);
    }

    void aFolderIsReplacedInOneStepOrStays()
    {
        FolderSource server;
        const QTemporaryDir here;
        const auto download = [&] { return downloadOutputs(server, {here.path()}, {}).value(); };
        server.save(kBest, "1");
        QCOMPARE(download().copied, 4);
        writeFile(here.filePath(u"best/notes.txt"_s), "mine");

        server.save("best/config.json best/model-00001-of-00002.bin", "2");
        VERIFY_HAS(download().skipped.value("best").message, u"two saves"_s);
        QCOMPARE(contentsOf(here), bestOf("1") + " best/notes.txt=mine");
        QVERIFY(QDir(server.folder.filePath(u"best"_s)).removeRecursively());
        server.save("best/config.json", "3");
        QVERIFY(download().problem());
        QCOMPARE(contentsOf(here), bestOf("1") + " best/notes.txt=mine");

        server.save(kBest, "4");
        server.beforeCopy = [&server] { server.save(kBest, "5"); };
        QVERIFY(!download().problem());
        QCOMPARE(contentsOf(here), bestOf("5") + " best/notes.txt=mine");
        QCOMPARE(download().unchanged, 4);
        QVERIFY(!QFileInfo::exists(here.filePath(QString::fromLatin1(kPartialFolder))));
    }

    void rotationIsNoError()
    {
        FolderSource server;
        const QTemporaryDir here;
        server.save(QByteArray(kBest).replace("best", "checkpoint-500"), "1");
        server.save(kBest, "2");
        server.beforeCopy = [&server] {
            QDir(server.folder.filePath(u"checkpoint-500"_s)).removeRecursively();
        };
        const auto report = downloadOutputs(server, {here.path()}, {});
        VERIFY_OK(report);
        QVERIFY(!report->problem());
        QCOMPARE(contentsOf(here), bestOf("2"));
    }

    void weightsBringTheirCompanionsAndADryRunNothing()
    {
        FolderSource server;
        const QTemporaryDir here;
        server.save(kBest + " best/optimizer.pt a.data-00000-of-00001 a.index"_ba, "1");
        VERIFY_OK(downloadOutputs(server, {here.path(), {"best/model-00002-of-00002.bin"}}, {}));
        QCOMPARE(contentsOf(here), bestOf("1"));

        writeFile(here.filePath(u"best/old.txt"_s), "x");
        DownloadRequest mirror{.folder = here.path(), .extras = Extras::Delete, .isDryRun = true};
        const auto rehearsed = downloadOutputs(server, mirror, {});
        VERIFY_OK(rehearsed);
        QCOMPARE(sortedNames(rehearsed->copiedPaths),
                 "a.data-00000-of-00001 a.index best/optimizer.pt");
        QCOMPARE(sortedNames(rehearsed->deletedPaths), "best/old.txt");
        QCOMPARE(contentsOf(here), bestOf("1") + " best/old.txt=x");
        mirror.isDryRun = false;
        VERIFY_OK(downloadOutputs(server, mirror, {}));
        QCOMPARE(contentsOf(here), contentsOf(server.folder));
    }

    void mirroringNeverReachesTheHome()
    {
        FolderSource server;
        server.save(kBest, "1");
        writeFile(QDir::home().filePath(u".ssh/key"_s), "secret");
        const QTemporaryDir other;
        QVERIFY(QFile::link(QDir::homePath(), other.filePath(u"link"_s)));
        for (const QString &folder :
             {QDir::homePath(), QDir::homePath() + u"/.ssh/"_s, QDir::homePath() + u"/.ssh/.."_s,
              other.filePath(u"link"_s)}) {
            VERIFY_FAILS(downloadOutputs(server, {folder, {}, Extras::Delete}, {}), "would reach");
        }
        QCOMPARE(readFile(QDir::home().filePath(u".ssh/key"_s)), "secret");
        QVERIFY(!QDir::home().exists(u"best"_s));
    }

    void retentionKeepsTheNewestAndTheBestOfEachSeries()
    {
        const Listing saves =
            listingOf("step-100.pt best.pt step-200.pt step-300.pt step-400.pt fold1.pt fold2.pt");
        QCOMPARE(sortedNames(surplusCheckpoints(saves, {2}, {}, true)), "step-100.pt step-200.pt");
        const Series bySteps{{{100, 0.9}, {200, 0.2}, {300, std::nan("")}}};
        QCOMPARE(sortedNames(surplusCheckpoints(saves, {0, u"loss"_s}, bySteps, false)),
                 "step-100.pt step-300.pt");
        QCOMPARE(sortedNames(surplusCheckpoints(saves, {1, u"score"_s, false}, bySteps, true)),
                 "step-200.pt step-300.pt");
        QVERIFY(surplusCheckpoints(saves, {1, u"loss"_s}, {}, true).isEmpty());

        // Epochs are no steps, so each goes by the point that was logged nearest to it.
        constexpr qint64 kNow = 1'800'000'000;
        const Listing epochs = listingOf("e1.pt e2.pt e3.pt", kNow);
        const Series byTime{{{1, 0.1, kNow - 100},
                             {2, 0.5, kNow - 99},
                             {3, 0.5, kNow - 98},
                             {50, 0.6, kNow},
                             {99, 0.3, kNow + 1},
                             {150, 0.4, kNow + 2}}};
        QCOMPARE(sortedNames(surplusCheckpoints(epochs, {0, u"loss"_s}, byTime, true)),
                 "e1.pt e3.pt");
    }

    void resumingTakesNoGuttedCheckpoint()
    {
        Listing results =
            listingOf("args.yaml checkpoint-500/config.json checkpoint-500/model.safetensors "
                      "checkpoint-1000/config.json checkpoint-1000/model.safetensors");
        for (FileEntry &entry : results)
            entry.size = entry.path.endsWith("safetensors") ? kGiB : entry.size;
        QSet<QByteArray> paths;
        for (const FileEntry &entry : inheritedFiles(results, "checkpoint-1000/model.safetensors"))
            paths.insert(entry.path);
        QCOMPARE(sortedNames(paths), "args.yaml checkpoint-1000 checkpoint-1000/config.json "
                                     "checkpoint-1000/model.safetensors");
    }

    void eachFrameworkResumesInItsOwnWay()
    {
        QCOMPARE(resumeArguments(u"print(1)"_s), u"--resume {checkpoint}");
        QCOMPARE(resumeArguments(u"p.add_argument('--resume-from')"_s),
                 u"--resume-from {checkpoint}");
        QCOMPARE(resumeArguments(u"@hydra.main()\nfit(ckpt_path=cfg.get('ckpt_path'))"_s),
                 u"ckpt_path=\\'{checkpoint}\\'");
        QCOMPARE(resumeArguments(u"HfArgumentParser(TrainingArguments)"_s),
                 u"--resume_from_checkpoint {checkpoint}");
        QCOMPARE(resumeArguments(u"LightningCLI(Net)"_s), u"--ckpt_path {checkpoint}");
    }

    void tablesComeBackAsTheyWereWritten()
    {
        std::mt19937 random(1);
        for (int round = 0; round < 200; ++round) {
            QList<QStringList> rows(1 + random() % 4);
            QString text;
            for (QStringList &row : rows) {
                QStringList quoted;
                for (unsigned left = 1 + random() % 4; left > 0; --left) {
                    row.append(awkwardText(random));
                    quoted.append(u'"' + QString(row.last()).replace(u'"', u"\"\""_s) + u'"');
                }
                text += quoted.join(u',') + (round % 2 == 0 ? u"\n"_s : u"\r\n"_s);
            }
            QCOMPARE(parseTable(text, u','), rows);
        }
    }

    void previewsTakeFilesAsPeopleSaveThem()
    {
        FolderSource server;
        const auto preview = [&server](const QByteArray &name, const QByteArray &contents) {
            server.save(name, contents);
            return readPreview(server, {name, FileEntry::Type::File, contents.size()}, {});
        };
        QCOMPARE(preview("结果.CSV", "\xEF\xBB\xBF步,loss\r\n1,0.5\r\n")->rows,
                 (QList<QStringList>{{u"步"_s, u"loss"_s}, {u"1"_s, u"0.5"_s}}));
        QCOMPARE(preview("a.yaml", QByteArray("\xFF\xFE"
                                              "a\0\r\0\n\0",
                                              8))
                     ->text,
                 u"a\n");
        for (const char *table : {"a;b\n0,5;1\n", "a\tb\n0,5\t1\n", "a,b\n\"0,5\",1\n"})
            QCOMPARE(preview("a.csv", table)->rows.value(1), (QStringList{u"0,5"_s, u"1"_s}));
        QVERIFY(preview("a.log", QByteArray(kLongestTextPreview + 1, 'x'))->isCut);
        QCOMPARE(preview("weights", QByteArray(9, '\0'))->kind, PreviewKind::None);
        VERIFY_FAILS(readPreview(server, {"a.png", FileEntry::Type::File, kGiB}, {}),
                     "shown up to");
    }

    void aDiskIsAboutToFillWhenTheNextSavesWouldNotFit()
    {
        QVERIFY(DiskWatch::isAboutToFill({kGiB / 2}));
        QVERIFY(!DiskWatch::isAboutToFill({500 * kGiB, 480 * kGiB}));
        QVERIFY(DiskWatch::isAboutToFill({50 * kGiB, 30 * kGiB}));
        QVERIFY(
            DiskWatch::isAboutToFill({9 * kGiB, 8 * kGiB, 7 * kGiB, 6 * kGiB, 5 * kGiB, 4 * kGiB}));
    }
};

TD_TEST_CLASS(CheckpointTest);

#include "CheckpointTest.moc"

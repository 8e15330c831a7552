#include "core/host/LocalHost.h"
#include "core/results/Differences.h"
#include "core/results/Keep.h"
#include "core/results/Outputs.h"
#include "core/sync/Sync.h"
#include "core/sync/Wholeness.h"
#include "tests/support/Samples.h"
#include "tests/support/Testing.h"

#include <QTemporaryFile>

#include <unistd.h>

using namespace td;
using namespace td::test;

namespace {

Wholeness judged(const QByteArray &name, const QByteArray &contents)
{
    QTemporaryFile file;
    file.open();
    file.write(contents);
    file.flush();
    return wholenessOf(Fd(::dup(file.handle())), name);
}

QByteArray safetensorsSample()
{
    const QByteArray header =
        R"({"b":{"dtype":"U8","shape":[6],"data_offsets":[4,10]},"a":{"data_offsets": [0, 4]}} )";
    return char(header.size()) + QByteArray(7, '\0') + header + "0123456789";
}

QByteArray hdf5Sample()
{
    QByteArray bytes = QByteArray("\x89HDF\r\n\x1a\n").leftJustified(120, '\0');
    bytes[13] = 8;
    bytes[40] = char(bytes.size());
    return bytes;
}

} // namespace

class ResultsTest : public QObject
{
    Q_OBJECT

private slots:
    void noBeginningOfACheckpointPassesAsWhole()
    {
        const std::pair<QByteArray, QByteArray> samples[] = {
            {"a.pt", zipOf("PK\x05\x06" + QByteArray(30, '\0') + zipOf("inner"))},
            {"a.safetensors", safetensorsSample()},
            {"a.h5", hdf5Sample()}};
        for (const auto &[name, whole] : samples) {
            QCOMPARE(judged(name, whole), Wholeness::Whole);
            for (qsizetype size = 0; size < whole.size(); ++size)
                QVERIFY2(judged(name, whole.left(size)) == Wholeness::Broken,
                         name + QByteArray::number(size));
        }
        QCOMPARE(judged("a.ckpt", "\n\x05other"), Wholeness::Unknown);
    }

    void whatCannotBeCheckedLeavesThePreviousCopy()
    {
        const QTemporaryDir folder;
        LocalHost host;
        const auto arrive = [&](const QByteArray &contents) {
            writeFile(folder.filePath(u"from/a.ckpt"_s), contents);
            VERIFY_OK(syncFolders(host,
                                  {Direction::Down,
                                   folder.filePath(u"to"_s),
                                   folder.filePath(u"from"_s).toUtf8(),
                                   {},
                                   Extras::Keep,
                                   true},
                                  {}));
            QCOMPARE(readFile(folder.filePath(u"to/a.ckpt"_s)), contents);
        };
        const QString previous = folder.filePath(u"to/a.ckpt.previous"_s);
        arrive("first");
        arrive("the second");
        QCOMPARE(readFile(previous), "first");
        arrive(zipOf("third"));
        arrive("fourth");
        arrive("and fifth");
        QCOMPARE(readFile(previous), zipOf("third"));
    }

    void foldersCountAsOneCheckpoint()
    {
        using Type = FileEntry::Type;
        const Listing server{{"best.PT", Type::File, 5, 10},
                             {"checkpoint-50", Type::Folder, 4096, 99},
                             {"checkpoint-50.txt", Type::File, 1, 50},
                             {"checkpoint-50/model.safetensors", Type::File, 7, 20},
                             {"checkpoint-50/state.json", Type::File, 1, 21},
                             {"logs", Type::Folder},
                             {"logs/a.csv", Type::File, 1, 60}};
        const QList<Output> outputs =
            outputsOf(server, {{"best.PT", Type::File, 4, 9}, server[3], server[6]});
        const auto chosen = [&outputs](const QStringList &patterns) {
            QStringList lines;
            for (const Output &output : outputs) {
                if (OutputFilter(patterns).matches(output))
                    lines << u"%1 %2 %3"_s.arg(output.entry.displayPath())
                                 .arg(output.entry.size)
                                 .arg(int(output.home));
            }
            return lines.join(u", ");
        };
        QCOMPARE(chosen({}), u"best.PT 5 1, checkpoint-50 8 0");
        QCOMPARE(chosen({u"*.csv"_s, u"checkpoint-*/m*"_s}),
                 u"checkpoint-50/model.safetensors 7 2, logs/a.csv 1 2");
        QCOMPARE(newestCheckpoint(outputs)->entry.modifiedNs, 21);
    }

    void aProjectsRuleIsForItsLaterRuns()
    {
        const QDateTime now = QDateTime::currentDateTimeUtc();
        Settings settings;
        settings.putKeep({u"/k"_s, KeepWhen::AtTheEnd, {}, {}, u"net"_s, now});
        Run run;
        run.record.id = u"net-2"_s;
        run.record.project = u"net"_s;
        run.record.created = now.addSecs(1);
        QCOMPARE(homeFolderOf(keepRuleOf(settings, run)), u"/k/net-2");
        run.record.created = now.addSecs(-1);
        QCOMPARE(keepRuleOf(settings, run).when, KeepWhen::Never);
    }

    void onlyWhatDiffersIsListed()
    {
        Spec spec{u"net"_s};
        QList<Run> runs(2);
        runs[0].record.spec = specToJson(spec);
        spec.env = {{u"LR"_s, u"0.1"_s}};
        runs[1].record.spec = specToJson(spec);
        runs[1].record.git.commit = u"f00"_s;
        for (int index = 0; index < 2; ++index) {
            RunRecord &record = runs[index].record;
            record.command = u"python train.py --lr 0.%1 --amp"_s.arg(index + 1);
            record.gpus = {index + 2};
            record.imageReference = u"traindock/net:%1"_s.arg(index);
            record.imageFingerprint = QString::number(index);
        }
        QStringList lines;
        for (const auto &[what, values] : differencesOf(runs))
            lines << what + u'=' + values.join(u'|');
        QCOMPARE(
            lines.join(u' '),
            u"lr=0.1|0.2 Command=python train.py --lr 0.1 --amp|python train.py --lr 0.2 --amp "
            u"Commit=|f00 Image=traindock/net:0|traindock/net:1 GPUs=1 (number 2)|1 (number 3) "
            u"env.LR=|0.1");
    }
};

TD_TEST_CLASS(ResultsTest);

#include "ResultsTest.moc"

#include "core/base/Units.h"
#include "core/host/LocalHost.h"
#include "core/metrics/Metrics.h"
#include "core/metrics/Progress.h"
#include "core/results/Retention.h"
#include "tests/support/Samples.h"
#include "tests/support/Testing.h"

#include <QDir>

using namespace td;
using namespace td::test;
using namespace std::chrono_literals;

/// Curves from text files, their names, and what is judged by them.
class CurvesTest : public QObject
{
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;
    Run m_run;

    void put(const char *path, const QByteArray &contents) const
    {
        writeFile(m_run.outputsFolder() + u'/' + QString::fromUtf8(path), contents);
    }

    [[nodiscard]] RunMetrics refreshed() const
    {
        LocalHost host;
        RunMetrics metrics = cachedMetrics(m_run);
        std::ignore = refreshMetrics(host, m_run, metrics, {});
        return metrics;
    }

    static QString describe(const Scalars &scalars)
    {
        QStringList lines;
        for (const Curve &curve : curvesOf(scalars)) {
            lines.append(curve.name);
            for (const Point &point : curve.series.points)
                lines.last() += u" %1:%2"_s.arg(point.step).arg(point.value);
        }
        lines.sort();
        return lines.join(u'|');
    }

    [[nodiscard]] QString curves() const { return describe(refreshed().scalars); }

    static QByteArray events(int first, int last, float value)
    {
        QByteArray bytes;
        for (int step = first; step <= last; ++step)
            bytes += recordOf(scalarEvent("loss", step, value));
        return bytes;
    }

private slots:
    void init()
    {
        m_run = {{}, m_folder.emplace().path()};
        m_run.training.emplace().state = TaskState::Running;
    }

    void eachLayoutGivesItsCurves_data()
    {
        QTest::addColumn<QByteArray>("path");
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char *name, const char *path, const char *text,
                            const char *expected) {
            QTest::newRow(name) << QByteArray(path) << QByteArray(text)
                                << QString::fromUtf8(expected);
        };
        row("Lightning", "logs/version_0/metrics.csv",
            "epoch,step,loss,val_acc\n0,1,0.5,\n0,1,,0.7\n1,3,nan,\n",
            "epoch 1:0 3:1|loss 1:0.5 3:nan|val_acc 1:0.7");
        row("Ultralytics", "runs/train/results.csv",
            "epoch,time,metrics/mAP50(B)\n1,4.1,0.21\n2,8.0,0.38\n",
            "metrics/mAP50(B) 1:0.21 2:0.38");
        row("YOLOv5", "exp/results.csv", "      epoch,   train/box_loss\n          0,      0.1\n",
            "train/box_loss 0:0.1");
        row("a spreadsheet", "训练.csv",
            "\xEF\xBB\xBF"
            "Step;\"损失; a\";note\r\n1;0,5;\"x;y\"\r\n\r\nStep;b;c\r\n",
            "损失; a 1:0.5");
        row("a row for each number", "log.csv", "step,name,value\n1,a,2\n1,b,3\n", "a 1:2|b 1:3");
        row("a title", "results.csv", "# net, run 3\nepoch,loss\n1,2\n", "loss 1:2");
        row("no steps", "history.csv", "loss\n3\n2\n", "loss 1:3 2:2");
        row("predictions", "submission.csv", "id,label\n1,0\n", "");
        row("JSON Lines", "log.txt",
            "start\n{\"epoch\": 0, \"val\": {\"acc\": 1}, \"loss\": NaN}\n{\"epoch\": 1, \"lo",
            "loss 0:nan|val/acc 0:1");
        row("the Trainer", "checkpoint-6/trainer_state.json",
            "{\"log_history\": [{\"loss\": 2, \"step\": 2}, {\"eval_loss\": 1.5, \"step\": 6}]}",
            "eval_loss 6:1.5|loss 2:2");
    }

    void eachLayoutGivesItsCurves()
    {
        QFETCH(QByteArray, path);
        QFETCH(QByteArray, text);
        QFETCH(QString, expected);
        put(path.constData(), text);
        QCOMPARE(curves(), expected);
    }

    void aFileReadsTheSameHoweverItGrowsAndOnlyOnce()
    {
        QByteArray text = "step,loss\r\n";
        for (int step = 0; step < 900; ++step)
            text += QByteArray::number(step) + ",0." + QByteArray::number(step * 7) + "\r\n";
        text.chop(2);
        qint64 fetched = 0;
        const auto readUpTo = [&](qint64 size, RunMetrics &metrics) {
            const auto read = [&](const QString &, qint64 offset,
                                  qint64 count) -> Result<QByteArray> {
                fetched += count;
                return text.left(size).mid(offset, count);
            };
            VERIFY_OK(
                readMetricFiles({{u"m.csv"_s, {size, size}}}, size == text.size(), metrics, read));
        };
        RunMetrics whole;
        readUpTo(text.size(), whole);
        QCOMPARE(whole.scalars.series.first().points.size(), 900);
        std::mt19937 random(18);
        for (int round = 0; round < 20; ++round) {
            RunMetrics metrics;
            fetched = 0;
            for (qint64 size = 0; size < text.size();)
                readUpTo(size = std::min<qint64>(size + 1 + qint64(random() % 2000), text.size()),
                         metrics);
            QCOMPARE(describe(metrics.scalars), describe(whole.scalars));
            QVERIFY(fetched < 2 * text.size());
        }
    }

    void aFileThatIsWrittenAnewIsReadAnew()
    {
        put("metrics.csv", "step,loss\n1,5\n");
        put("checkpoint-1/trainer_state.json", "{\"log_history\": [{\"f1\": 1, \"step\": 1}]}");
        QCOMPARE(curves(), u"f1 1:1|loss 1:5");
        put("metrics.csv", "acc,step,loss\n,1,5\n9,2,4\n");
        put("checkpoint-2/trainer_state.json",
            "{\"log_history\": [{\"f1\": 1, \"step\": 1}, {\"f1\": 2, \"step\": 2}]}");
        QCOMPARE(curves(), u"acc 2:9|f1 1:1 2:2|loss 1:5 2:4");
    }

    void aResumeIntoANewFolderGoesOnInOneCurve()
    {
        put("outputs/2026-01-05/23-59-01/tb/events.out.tfevents.1", events(1, 3, 5));
        put("outputs/2026-01-06/08-00-00/tb/events.out.tfevents.2", events(3, 4, 2));
        put("outputs/2026-01-06/08-00-00/metrics.csv", "step,loss\n3,2\n");
        QCOMPARE(curves(), u"loss 1:5 2:5 3:2 4:2");
    }

    void foldsHaveNamesThatDiffer()
    {
        put("fold0/version_0/events.out.tfevents.1", events(1, 1, 5));
        put("fold1/version_0/events.out.tfevents.2", events(1, 1, 6));
        QCOMPARE(curves(), u"fold0/loss 1:5|fold1/loss 1:6");
        put("fold1/version_1/events.out.tfevents.3", events(1, 1, 7));
        QCOMPARE(curves(), u"fold0/loss 1:5|fold1/loss 1:7|fold1/version_0/loss 1:6");
    }

    void theBestValueOutlastsThinningButNotAResume()
    {
        Scalars scalars;
        for (int step = 0; step < 9000; ++step)
            scalars.add({{}, u"acc"_s}, {step, step == 4001 ? 0.9 : 0.1}, true);
        QCOMPARE(digestOf(scalars).best({u"acc"_s}), 0.9);
        scalars.add({{}, u"acc"_s}, {4000, 0.2}, true);
        QCOMPARE(digestOf(scalars).best({u"acc"_s}), 0.2);
    }

    void parametersComeFromTheFrameworksFiles()
    {
        put("out/.hydra/config.yaml",
            "optim: {lr: 0.1, betas: [0.9, 0.99]}\nwandb: {api_key: k}\n");
        put("config.yaml", "other: 1");
        QCOMPARE(jsonText(variablesToJson(refreshed().digest().parameters)).simplified(),
                 "{ \"optim.lr\": \"0.1\", \"optim.betas\": \"[0.9,0.99]\" }");
    }

    void aRunWithNoCurvesSaysWhy()
    {
        VERIFY_HAS(explainNoCurves(m_run, refreshed()).toText(),
                   u"has not written a file with metrics"_s);
        put("out.csv", "id,label\n1,2\n");
        put("wandb/run-1/run.wandb", "x");
        const Error why = explainNoCurves(m_run, refreshed());
        VERIFY_HAS(why.message, u"found in out.csv"_s);
        VERIFY_HAS(why.remedy, u"W&B"_s);
    }

    void theBestCheckpointIsChosenByNameOrCurveAndNeverByChance()
    {
        Series curve;
        for (const auto &[step, value] : {std::pair(9, 0.5), {19, 0.9}, {29, 0.7}})
            curve.add({step, value});
        const auto bestOf = [&curve](const QByteArrayList &names) {
            Listing files;
            for (const QByteArray &name : names)
                files.append({.path = name, .modifiedNs = files.size()});
            const BestCheckpoint best =
                findBestCheckpoint(files, curve, false).value_or(BestCheckpoint());
            return std::pair(best.path, best.basis);
        };
        using Basis = BestCheckpoint::Basis;
        QVERIFY(bestOf({"step=10.ckpt", "step=20.ckpt", "step=30.ckpt", "last.ckpt"}) ==
                std::pair("step=20.ckpt"_ba, Basis::Curve));
        QVERIFY(bestOf({"best.pt", "last.pt"}) == std::pair("best.pt"_ba, Basis::Name));
        QVERIFY(bestOf({"e1.pt", "e2.pt", "e3.pt"}) == std::pair("e3.pt"_ba, Basis::Newest));
        QVERIFY(surplusCheckpoints({{"e1.pt"}, {"e2.pt"}}, {1, u"acc"_s, false}, curve, true)
                    .isEmpty());
    }

    void progressIsToldOnlyWhereTheLogTellsIt()
    {
        QCOMPARE(progressOf("Epoch 1/10\nEpoch [2/10] step 5/50\n", 120s, false).toText(),
                 u"epoch 2 of 10, 20%, about %1 left"_s.arg(formatDuration(480s)));
        QCOMPARE(progressOf("Epoch 2/10\n", 120s, true).toText(), u"epoch 2 of 10, 20%");
        QCOMPARE(progressOf("\r 45%|██  | 450/1000 [01:30<01:50, 5it/s]", 100s, false).left, 110s);
        QCOMPARE(progressOf("      3/99     2.1G   0.05: 50%| 4/8 [00:01<00:01]", 60s, false).stage,
                 u"epoch 3 of 99");
        for (const char *log :
             {"Epoch 7: 45%| 450/1000 [01:30<01:50]", "val 1/2 [00:01<00:01]", "date 12/2026"})
            QCOMPARE(progressOf(log, 100s, false).toText(), QString());
    }
};

TD_TEST_CLASS(CurvesTest);
#include "CurvesTest.moc"

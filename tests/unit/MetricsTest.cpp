#include "core/metrics/Metrics.h"
#include "core/host/LocalHost.h"
#include "tests/support/Samples.h"
#include "tests/support/Testing.h"

using namespace td;
using namespace td::test;

namespace {

QByteArray lossRecords(int first, int last)
{
    QByteArray bytes;
    for (int step = first; step <= last; ++step)
        bytes += recordOf(scalarEvent("loss", step, 1.0F / float(step)));
    return bytes;
}

QList<qint64> stepsOf(const Series &series)
{
    QList<qint64> steps;
    for (const Point &point : series.points)
        steps.append(point.step);
    return steps;
}

} // namespace

class MetricsTest : public QObject
{
    Q_OBJECT

private slots:
    void theChecksumIsCastagnolis()
    {
        // 0xE3069283 is the check value that the standard gives.
        QCOMPARE(maskedCrc32c("123456789"), std::rotr(0xE3069283U, 15) + 0xA282EAD8U);
    }

    void aFileReadsTheSameHoweverItIsCut()
    {
        QByteArray damaged = recordOf(scalarEvent("loss", 99, 1));
        damaged[20] = char(~damaged[20]);
        const QByteArray file = lossRecords(1, 3) +
                                recordOf(QByteArray(EventReader::kLargestRecord + 1, 'x')) +
                                damaged + recordOf("\xff\xff") + lossRecords(4, 5);
        std::mt19937 random(3);
        for (int round = 0; round < 30; ++round) {
            Series series;
            EventReader reader;
            for (qsizetype at = 0; at < file.size();) {
                const qsizetype size =
                    1 +
                    qsizetype(random() %
                              (at > 200 && at < file.size() - 90'000 ? 80'000 : 60 + round * 30));
                reader.take(file.mid(at, size),
                            [&](const QString &, Point point, bool) { series.add(point); });
                at += size;
            }
            QCOMPARE(stepsOf(series), (QList<qint64>{1, 2, 3, 4, 5}));
            QCOMPARE(reader.offset(), file.size());
        }
    }

    void aLongCurveIsThinnedAndAResumeReplacesItsEnd()
    {
        Series series;
        for (int step = 0; step < 10'007; ++step) {
            series.add({step, 1});
            QCOMPARE(series.points.last().step, step);
        }
        QVERIFY(series.points.size() > 500 && series.points.size() <= Series::kMostPoints + 1);
        QCOMPARE(series.points.first().step, 0);
        series.add({5000, 2});
        QCOMPARE(series.points.last().value, 2);
        QVERIFY(std::ranges::is_sorted(stepsOf(series)));
    }

    void aRefreshGoesOnFromATornRecordAndFromTheCache()
    {
        const QTemporaryDir folder;
        const Run run{{}, folder.path()};
        const QString path = run.outputsFolder() + u"/训练/events.out.tfevents.1"_s;
        const QByteArray file = lossRecords(1, 4);
        LocalHost host;
        for (const qsizetype size :
             {qsizetype(5), file.size() / 2 + 13, file.size() - 1, file.size()}) {
            writeFile(path, file.left(size));
            RunMetrics metrics = cachedMetrics(run);
            QVERIFY(*refreshMetrics(host, run, metrics, {}));
            QVERIFY(!*refreshMetrics(host, run, metrics, {}));
            QCOMPARE(metrics.scalars.series.value({u"训练"_s, u"loss"_s}).points.size(),
                     size / (file.size() / 4));
        }
        RunMetrics metrics = cachedMetrics(run);
        QCOMPARE(digestOf(metrics.scalars).toText(2), u"loss 0.25");

        writeFile(path, recordOf(scalarEvent("loss", 1, std::numeric_limits<float>::quiet_NaN())) +
                            "not a record at all");
        VERIFY_OK(refreshMetrics(host, run, metrics, {}));
        QCOMPARE(findNanLoss(curvesOf(metrics.scalars)), u"loss");
    }

    void theDigestHasALossAndAScore()
    {
        Scalars scalars;
        for (const auto &[folder, tag] : {std::pair("train", "epoch_loss"),
                                          {"validation", "epoch_loss"},
                                          {"train", "lr"},
                                          {"train", "epoch_accuracy"},
                                          {"validation", "epoch_accuracy"}})
            scalars.add({QString::fromLatin1(folder), QString::fromLatin1(tag)}, {1, 0.5}, true);
        scalars.add({{}, u"not_a_scalar_loss"_s}, {1, 1}, false);
        QCOMPARE(digestOf(scalars).toText(2),
                 u"train/epoch_loss 0.5  ·  validation/epoch_accuracy 0.5");
    }
};

TD_TEST_CLASS(MetricsTest);

#include "MetricsTest.moc"

#include "core/frameworks/ImageTest.h"
#include "core/usage/CacheUse.h"
#include "tests/support/Testing.h"

using namespace td;
using namespace td::test;

/// What is made of the output of the cache server and of the image test.
class FrameworkReportsTest : public QObject
{
    Q_OBJECT

private slots:
    void theRowsOfAllCachesAreAddedUp()
    {
        const QByteArray heading =
            "Listing sessions for server on port 50052\n\n"
            "     Session    Cache Id  Mem cached Disk cached  Avg cache size  Numa hit\n";
        const QByteArray idle = "  4000000001   n/a   n/a   n/a   n/a   n/a\n";
        QCOMPARE(parseCacheUse(heading + idle).session, u"4000000001");
        QCOMPARE(parseCacheUse(heading + idle).rows, 0);
        QCOMPARE(parseCacheUse("No active sessions.\n").session, QString());

        std::mt19937 random(5);
        for (int round = 0; round < 200; ++round) {
            QByteArray listing = heading;
            CacheUse wanted;
            for (auto caches = 1 + random() % 4; caches > 0; --caches) {
                const auto inMemory = qint64(random() % 2'000'000);
                const auto onDisk = qint64(random() % 3);
                const auto size = qint64(1 + random() % 5'000'000);
                listing += "77";
                for (const qint64 cell : {qint64(random()), inMemory, onDisk, size, inMemory})
                    listing += (cell == 0 ? "n/a" : QByteArray::number(cell)).rightJustified(12);
                listing += round % 2 == 0 ? "\n" : "\r\n";
                wanted.rows += inMemory + onDisk;
                wanted.bytes += (inMemory + onDisk) * size;
            }
            const CacheUse use = parseCacheUse(listing + "note: " + awkwardText(random).toUtf8());
            QCOMPARE(use.rows, wanted.rows);
            QCOMPARE(use.bytes, wanted.bytes);
        }
        QVERIFY(parseCacheUse("1 1 9999999999 9999999999 9999999999 1").bytes > 0);
    }

    void eachFrameworkGetsItsOwnSentence()
    {
        const QByteArray torch = "traindock-trial|PyTorch|2.6.0|gpu|Some Card\n";
        const QByteArray flow = "traindock-trial|TensorFlow|2.21.0|cpu|\r\n";
        const QByteArray broken = "traindock-trial|MindSpore||failed|\n";
        const ImageTestReport two = imageTestFromLog("a warning\n\n" + torch + flow);
        QCOMPARE(two.outcome(), TestOutcome::Gpu);
        QCOMPARE(two.output, u"a warning");
        QCOMPARE(two.verdict(u"box"_s),
                 u"PyTorch 2.6.0 computed on a GPU of box: Some Card. "
                 u"TensorFlow 2.21.0 works on box, but computed only on the CPU.");
        QCOMPARE(imageTestFromLog(flow).outcome(), TestOutcome::Cpu);
        QCOMPARE(imageTestFromLog(torch + broken).outcome(), TestOutcome::Failed);
        QCOMPARE(imageTestFromLog(broken).verdict(u"box"_s), u"MindSpore failed on box.");
    }

    void otherOutputIsNeverASuccess()
    {
        std::mt19937 random(6);
        for (int round = 0; round < 500; ++round) {
            const QString noise = awkwardText(random);
            const QString log = noise + u"\ntraindock-trial|"_s + noise + u"\nx|y|z|gpu|"_s;
            const ImageTestReport report = imageTestFromLog(log.toUtf8());
            QCOMPARE(report.outcome(), TestOutcome::Failed);
            QVERIFY(!report.remedy().isEmpty());
        }
    }
};

TD_TEST_CLASS(FrameworkReportsTest);
#include "FrameworkReportsTest.moc"

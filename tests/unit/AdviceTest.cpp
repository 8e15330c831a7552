#include "core/usage/Advice.h"
#include "core/base/Units.h"
#include "tests/support/Testing.h"

using namespace td;
using namespace td::test;

class AdviceTest : public QObject
{
    Q_OBJECT

    /// Ten minutes into a run. Each card has these loads in turn.
    static usage::Observations watched(const QList<QList<int>> &cards)
    {
        usage::Observations seen{.spec = {u"job"_s}, .cores = 16};
        for (int at = 0; at < 30; ++at) {
            usage::Reading reading{.time = 600.0 + 3 * at,
                                   .cores = 2,
                                   .memory = {{kGiB, 8 * kGiB}},
                                   .shm = {{0, 8 * kGiB}},
                                   .outputs = {{kGiB, 99 * kGiB}}};
            for (const QList<int> &loads : cards) {
                reading.gpus.append({.index = int(reading.gpus.size()),
                                     .memoryUsed = loads == QList{0} ? kMiB : 9 * kGiB,
                                     .load = loads[at % loads.size()]});
            }
            seen.readings.append(reading);
        }
        return seen;
    }

    static QString causes(const usage::Observations &seen)
    {
        QStringList names;
        for (const diagnosis::Finding &finding : usage::advise(seen))
            names.append(diagnosis::kCauseNames.name(finding.cause));
        return names.join(u' ');
    }

private slots:
    void aHealthyRunGetsNone()
    {
        auto seen = watched({{95, 88, 99, 10}, {91, 97, 85, 90}});
        seen.logEnding = u"stops if the loss is nan\nstep 1 loss nan\nstep 2 loss 0.5\n"_s;
        seen.silentFor = 600;
        QCOMPARE(causes(seen), QString());
        QCOMPARE(causes(watched({})), QString());
    }

    void gpusAreJudgedByTheirHistory()
    {
        QCOMPARE(causes(watched({{95}, {0}})), u"gpu-unused");
        QCOMPARE(usage::advise(watched({{95}, {0}}))[0].fix->spec.gpus.count, 1);
        QCOMPARE(causes(watched({{95}, {30}})), u"gpu-uneven");

        auto seen = watched({{90, 0, 0}, {0, 85, 5}});
        seen.readings.last().datasets = {{u"/data"_s, u"nfs4"_s}};
        seen.readings.last().shm = {{0, 64 * kMiB}};
        QCOMPARE(causes(seen), u"gpu-starved");
        for (const char *words : {"/data is on nfs4", "more data-loader workers", "shared memory"})
            VERIFY_HAS(usage::advise(seen)[0].toText(), QString::fromUtf8(words));
    }

    void noJudgementWithoutEnoughToGoBy()
    {
        auto seen = watched({{0}});
        QCOMPARE(causes(seen), u"gpu-unused");
        auto early = seen;
        for (usage::Reading &reading : early.readings)
            reading.time -= 600;
        auto unknown = seen;
        unknown.readings[25].gpus[0].load.reset();
        auto shell = seen;
        shell.isTraining = false;
        seen.readings = seen.readings.last(3);
        QCOMPARE(causes(early) + causes(unknown) + causes(shell) + causes(seen), QString());
    }

    void nanAndSilence()
    {
        auto seen = watched({});
        seen.logEnding = u"step 1 loss: 0.4\rstep 2 loss: nan\rstep 3 loss: nan"_s;
        seen.silentFor = 3600;
        QCOMPARE(causes(seen), u"nan-loss stalled");
    }

    void theFileCacheIsNotMemoryInUse()
    {
        const KeyedLines said("memory 1000\ninactive_file 700\nactive_file 100\nram 4\n"
                              "usage_nsec 5000\nshm 10 4 4 100\nmount /my\\040data nfs\n");
        const usage::Reading reading = usage::parseReading(said, 0, {u"/my data"_s});
        QVERIFY(reading.memory->used == 200 && reading.memory->size == 4096);
        QVERIFY(reading.shm->used == 600 && reading.shm->size == 1000);
        QCOMPARE(reading.cpuMicroseconds, 5);
        QCOMPARE(reading.datasets.value(0).filesystem, u"nfs");
    }

    void anyAnswerGivesASaneReading()
    {
        std::mt19937 random(10);
        const QByteArrayList words{"memory", "active_file", "ram",   "shm", "-1",
                                   "0",      "7",           "1e300", "nan", "9223372036854775807",
                                   "\n",     "\n",          "\xff"};
        for (int round = 0; round < 2000; ++round) {
            QByteArray said;
            for (int count = 0; count < 30; ++count)
                said += words[qsizetype(random() % size_t(words.size()))] + ' ';
            const auto reading = usage::parseReading(KeyedLines(said.replace("\n ", "\n")), 0, {});
            const auto shm = reading.shm.value_or(usage::Usage());
            QVERIFY(shm.used >= 0 && shm.used <= shm.size);
            QVERIFY(!reading.memory || (reading.memory->used >= 0 && reading.memory->size >= 0));
        }
    }
};

TD_TEST_CLASS(AdviceTest);
#include "AdviceTest.moc"

#include "core/metrics/Metrics.h"
#include "core/run/RunList.h"
#include "tests/bench/Race.h"
#include "tests/support/KeepTrials.h"
#include "tests/support/Lab.h"
#include "tests/support/Samples.h"

#include <QElapsedTimer>

#include <list>
#include <thread>

using namespace td;
using namespace td::test;

/// Many viewers, the cost of metrics, and the long series of trials; see docs/performance.md.
class TeamBench : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { REQUIRE_LAB(); }

    void twentyViewers()
    {
        const QTemporaryDir folder;
        lab::writeCurvesProject(folder.path(), "name: net\ncommand: python curves.py 0.9 runs/end");
        QCOMPARE(lab::runCli({u"run"_s, folder.path(), u"lab-server"_s}).code, 0);
        const QString link =
            lab::runCli({u"share"_s, u"lab-server"_s, u"net-1"_s}).out.section(u'\n', 0, 0);
        std::list<lab::Viewer> viewers;
        const QStringList accounts{u"lab-server"_s, u"lab-plain"_s, u"lab-visitor"_s};
        // One after the other: sshd turns away more than 10 who have not logged in yet.
        for (int index = 0; index < 20; ++index)
            QVERIFY(viewers.emplace_back(accounts[index % 3], link).url().isValid());

        std::atomic<int> requests = 0;
        std::atomic<int> failures = 0;
        const auto browse = [&](const std::stop_token &stop, const QUrl &url) {
            const QStringList paths{u""_s, u"data/runs"_s,
                                    u"data/plugin/scalars/scalars?run=.&tag=loss"_s,
                                    u"data/environment"_s};
            for (int turn = 0; !stop.stop_requested(); ++turn, ++requests)
                failures += httpGet(url.resolved(paths[turn % paths.size()])) ? 0 : 1;
        };
        std::list<std::jthread> browsers;
        for (lab::Viewer &viewer : viewers)
            browsers.emplace_back(browse, viewer.url());
        QTest::qSleep(30'000);
        for (int left = 0; left < 10; ++left) {
            browsers.pop_front();
            viewers.pop_front();
            QTest::qSleep(1000);
        }
        browsers.clear();
        QCOMPARE(lab::onServer(u"docker ps -qf label=traindock.role=dashboard | wc -l"_s), u"1");
        bench::print({u"20 viewers on one run, 10 of whom leave"_s,
                      bench::Link::Fast,
                      u"%1 requests"_s.arg(requests.load()),
                      {},
                      u"%1 failed (0)"_s.arg(failures.load()),
                      failures == 0});
        QCOMPARE(failures.load(), 0);
    }

    void aRefreshCostsItsNewBytes()
    {
        const auto server = lab::machine();
        const QTemporaryDir folder;
        QByteArray news;
        for (int step = 0; step < 250; ++step)
            news += recordOf(scalarEvent("loss", 10'000'000 + step, 1));
        writeFile(folder.filePath(u"news"_s), news);
        QList<bench::Lap> laps;
        for (const qsizetype size : {1'000'000, 100'000'000}) {
            QByteArray file;
            for (int step = 0; file.size() < size; ++step)
                file += recordOf(scalarEvent("loss", step, 1));
            writeFile(folder.filePath(u"events.tfevents"_s), file);
            const Run run{{}, u"/home/trainer/.traindock/%1"_s.arg(size)};
            QCOMPARE(
                lab::runCli({u"push"_s, folder.path(), u"lab-server"_s, run.outputsFolder()}).code,
                0);
            const auto refresh = [&] {
                const qint64 before = lab::linkBytes();
                QElapsedTimer clock;
                clock.start();
                RunMetrics metrics = cachedMetrics(run);
                const bool hasChanged =
                    refreshMetrics(server->host(), run, metrics, {}).value_or(false);
                return bench::Lap{hasChanged ? double(clock.nsecsElapsed()) / 1e9 : qInf(),
                                  double(lab::linkBytes() - before) / 1e6};
            };
            const bench::Lap first = refresh();
            QList<bench::Lap> later;
            for (int round = 0; round < 9; ++round) {
                lab::onServer(u"cd %1; cat news >>events.tfevents"_s.arg(run.outputsFolder()));
                later.append(refresh());
            }
            std::ranges::sort(later, {}, &bench::Lap::seconds);
            laps.append(later[4]);
            bench::print({u"Metrics after %1 kB more of a %2 MB file"_s.arg(news.size() / 1000)
                              .arg(size / 1'000'000),
                          bench::Link::Fast,
                          u"%1 ms, %2 kB"_s.arg(qRound(later[4].seconds * 1000))
                              .arg(qRound(later[4].megabytes * 1000)),
                          u"the first reading: %1, %2 MB"_s.arg(bench::seconds(first))
                              .arg(qRound(first.megabytes))});
        }
        bench::printRatio(u"A refresh of the 100 MB file"_s, bench::Link::Fast, laps[1],
                          u"the 1 MB file"_s, laps[0], 1.3);
    }

    void twoHundredTrialsOfKeepingACopy()
    {
        lab::clear();
        runKeepTrials(bench::isQuick() ? 20 : 200);
    }
};

TD_TEST_CLASS(TeamBench);

#include "TeamBench.moc"

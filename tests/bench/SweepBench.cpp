#include "core/run/RunList.h"
#include "tests/bench/Race.h"
#include "tests/gui/App.h"
#include "tests/support/SimulatedGpus.h"
#include "ui/results/TablePanel.h"

#include <QElapsedTimer>
#include <QHeaderView>
#include <QMenu>

using namespace td;
using namespace td::test;

/// What a queue and a table cost; see docs/performance.md.
class SweepBench : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;
    std::optional<SimulatedGpus> m_gpus;

    static void report(const QString &work, const QString &ours, const QString &peer,
                       const QString &target, bool met)
    {
        bench::print({work, bench::Link::Fast, ours, peer, target, met});
    }

    void writeSweep(int trials, const QByteArray &command = "sleep 600; echo {n}")
    {
        lab::writeProject(m_folder.path(), "name: job\ncode: .\ngpus: 1\ncommand: " + command +
                                               "\nsweep: {n: {linear: [0, 1], steps: " +
                                               QByteArray::number(trials) + "}}");
    }

    [[nodiscard]] QString script(const char *command) const
    {
        return u"$cli %1 %2 lab-server"_s.arg(QLatin1StringView(command), m_folder.path());
    }

    /// Queues the trials behind busy cards.
    void queue(int trials)
    {
        lab::clearRuns();
        m_gpus->setCards("bbbb");
        writeSweep(trials);
        bench::measure(script("sweep"));
        QTest::qWait(4000);
    }

private slots:
    void initTestCase()
    {
        REQUIRE_LAB();
        m_gpus.emplace();
        bench::shape(bench::Link::Fast);
    }

    void cleanupTestCase()
    {
        m_gpus.reset();
        if (lab::problem().isEmpty())
            lab::link({u"unshape"_s});
    }

    void queueing()
    {
        m_gpus->setCards("iiii");
        writeSweep(200);
        bench::measure(script("run") + u"; "_s + script("sweep"));
        const auto clear = [] { lab::clearRuns(); };
        const auto laps = bench::race({{clear, script("sweep")}, {clear, script("run")}}, 5);
        bench::printRatio(u"Queueing 200 trials"_s, bench::Link::Fast, laps[0], u"one launch"_s,
                          laps[1], 3);
    }

    void waitingAndRefreshing()
    {
        struct Cost
        {
            int processes = 0;
            double megabytes = 0;
            double refreshKb = 0;
        };
        QList<Cost> costs;
        for (const int trials : {20, 2000}) {
            queue(trials);
            // The lowest of some looks, since the workers start brief programs.
            const QStringList held =
                lab::onServer(u"for _ in $(seq 9); do sleep 0.3; ps -o rss= -u trainer | awk '{ "
                              u"sum += $1 } END { print sum, NR }'\n"
                              u"done | sort -n | head -n 1"_s)
                    .split(u' ');
            const auto server = lab::machine();
            RunLister lister;
            QCOMPARE(lister.list(*server, Whose::Everyone, {})->runs.size(), trials);
            lab::onServer(u"cd /home/trainer/.traindock/runs/*/trials/*-1; echo changed >note"_s);
            const qint64 before = lab::linkBytes();
            QCOMPARE(lister.list(*server, Whose::Everyone, {})->runs.last().note.trimmed(),
                     u"changed");
            costs.append({held.value(1).toInt(), held.value(0).toDouble() / 1000,
                          double(lab::linkBytes() - before) / 1000});
        }
        const auto heldText = [](const Cost &cost) {
            return u"%1 processes, %2 MB"_s.arg(cost.processes).arg(cost.megabytes, 0, 'f', 1);
        };
        report(u"What 2,000 waiting trials take on the server"_s, heldText(costs[1]),
               u"20 trials: "_s + heldText(costs[0]), u"at most 1.2×"_s,
               costs[1].processes <= 1.2 * costs[0].processes &&
                   costs[1].megabytes <= 1.2 * costs[0].megabytes);
        report(u"A refresh after one change among 2,000 trials"_s,
               u"%1 kB"_s.arg(costs[1].refreshKb, 0, 'f', 0),
               u"among 20: %1 kB"_s.arg(costs[0].refreshKb, 0, 'f', 0), u"at most 1.5×"_s,
               costs[1].refreshKb <= 1.5 * costs[0].refreshKb);
    }

    void aFreedCard()
    {
        lab::clearRuns();
        m_gpus->setCards("bbbb");
        writeSweep(12, "echo {n}; sleep 2; touch end");
        bench::measure(script("sweep"));
        QTest::qWait(3000);
        m_gpus->setCards("bibb");
        // The first gap is from a stranger's end, and the others are from one trial's to the next.
        const QStringList times =
            lab::onServer(
                u"cd /home/trainer/.traindock/runs/*/trials; while [ -n \"$(docker ps -q)\" ]; do "
                u"sleep 2; done\n"
                u"stat -c %.3Y /etc/simulated-gpus.csv; for n in $(seq 12); do stat -c %.3Y *-$n/state/began *-$n/project/end; done"_s)
                .split(u'\n');
        QCOMPARE(times.size(), 25);
        double longest = 0;
        for (qsizetype index = 0; index + 1 < times.size(); index += 2)
            longest = std::max(longest, times[index + 1].toDouble() - times[index].toDouble());
        report(u"From a freed card to the next trial, the longest of 12"_s,
               u"%1 s"_s.arg(longest, 0, 'f', 1), {}, u"at most 3 s"_s, longest <= 3);
    }

    void aBigTable_data()
    {
        QTest::addColumn<int>("count");
        QTest::newRow("usual") << 1000;
        QTest::newRow("ten times") << 10'000;
    }

    void aBigTable()
    {
        QFETCH(int, count);
        TableSource source{u"gpu"_s, QList<Run>(count)};
        std::mt19937 random(18);
        for (int number = 0; Run & run : source.runs) {
            run.record.id = run.record.name = u"net-%1"_s.arg(number++);
            Parameters parameters;
            Digest &digest = source.digests[run.record.id];
            for (int column = 0; column < 25; ++column) {
                parameters.append({u"p%1"_s.arg(column), u"value-%1"_s.arg(random() % 50)});
                digest.metrics.append(
                    {u"val/acc%1"_s.arg(column), double(random()), 0, double(random())});
            }
            run.record.spec = specToJson({.name = {}, .params = parameters});
        }
        ui::TablePanel panel({});
        panel.resize(1400, 800);
        panel.show();
        panel.setSources({source});
        auto *view = panel.findChild<QTreeView *>();
        QTRY_COMPARE(view->model()->rowCount(), count);
        panel.findChild<QPushButton *>(u"chooseColumns"_s)->click();
        auto *menu = panel.findChild<QMenu *>(u"columnsMenu"_s);
        menu->hide();
        for (QAction *action : menu->actions().mid(1)) {
            if (action->isCheckable() && !action->isChecked())
                action->trigger();
        }
        QVERIFY(view->model()->columnCount() >= 50);

        QElapsedTimer gap;
        qint64 longest = 0;
        QTimer heartbeat;
        connect(&heartbeat, &QTimer::timeout, this,
                [&] { longest = std::max(longest, gap.restart()); });
        QTest::qWait(500);
        gap.start();
        heartbeat.start(2);
        for (const int section : {0, 0, 6, 6, 35, 35}) {
            emit view->header()->sectionClicked(section);
            QTest::qWait(100);
        }
        for (const QChar key : u"value-1 val/acc3>2e9"_s) {
            panel.findChild<QLineEdit *>(u"filterTable"_s)->insert(key);
            QTest::qWait(100);
        }
        QVERIFY(view->model()->rowCount() > 0 && view->model()->rowCount() < count);
        report(u"The longest stall in sorting and filtering %1 runs and 50 columns"_s.arg(count),
               u"%1 ms"_s.arg(longest), {}, u"at most %1 ms"_s.arg(count / 10),
               longest <= count / 10);
    }
};

TD_TEST_CLASS(SweepBench);
#include "SweepBench.moc"

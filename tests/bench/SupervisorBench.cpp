#include "tests/bench/Race.h"

using namespace td;
using namespace td::test;

/// How much the supervisor slows a trainer that prints 100 MB. The trainer times its own loop, so
/// the launch is not counted.
class SupervisorBench : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;

    /// Gives the median of the seconds that each contender's trainer has noted.
    static QList<bench::Lap> medians(const QList<std::function<QString()>> &contenders)
    {
        QList<QList<double>> times(contenders.size());
        for (int round = 0; round < (bench::isQuick() ? 1 : 3); ++round) {
            for (qsizetype index = 0; index < contenders.size(); ++index) {
                times[index].append(contenders[index]().toDouble());
                qInfo("contender %d: %.2f s", int(index), times[index].last());
                lab::clearRuns();
            }
        }
        QList<bench::Lap> laps;
        for (QList<double> &all : times) {
            std::ranges::sort(all);
            laps.append(bench::Lap{all[all.size() / 2]});
        }
        return laps;
    }

    QString supervised(const QByteArray &command, const QByteArray &yaml)
    {
        writeFile(m_folder.filePath(u"traindock.yaml"_s),
                  "image: {use: printer}\ndashboard: none\ncommand: " + command + '\n' + yaml);
        const auto run = lab::runCli({u"run"_s, m_folder.path(), u"lab-server"_s, u"--trust"_s});
        return lab::onServer(
            u"docker wait $(docker ps -lq) >/dev/null; cat /home/trainer/.traindock/runs/*/outputs/took # %1"_s
                .arg(run.err.simplified()));
    }

    void compare(const QString &what, const QByteArray &command)
    {
        const QString plain =
            u"mkdir -p /data; docker wait $(docker run -d -e PYTHONUNBUFFERED=1 -v /data:/runs printer %1) >/dev/null; cat /data/took"_s
                .arg(QString::fromLatin1(command));
        const QList<bench::Lap> laps =
            medians({[&] { return supervised(command, {}); },
                     [&] { return supervised(command, "secrets: [BENCH_TOKEN, BENCH_KEY]"); },
                     [&] { return lab::onServer(plain); }});
        QVERIFY(laps[0].seconds > 0 && laps[1].seconds > 0 && laps[2].seconds > 0);
        bench::printRatio(what, bench::Link::Fast, laps[0], u"docker run"_s, laps[2], 1.1);
        bench::printRatio(what + u", with two secrets"_s, bench::Link::Fast, laps[1],
                          u"docker run"_s, laps[2], 2);
    }

private slots:
    void initTestCase()
    {
        REQUIRE_LAB();
        qputenv("BENCH_TOKEN", "hf_0123456789abcdefghijklmnopqrstuvwx");
        qputenv("BENCH_KEY", "0123456789abcdef0123456789abcdef01234567");
        writeFile(m_folder.filePath(u"print.py"_s),
                  "import sys, time\n"
                  "form = '\\r%-99s' if sys.argv[1] == 'bar' else '%-99s\\n'\n"
                  "began = time.monotonic()\n"
                  "for step in range(int(sys.argv[2]) * 10000):\n"
                  "    sys.stdout.write(form % f'step {step} loss {1 / (step + 1):.6f}')\n"
                  "open('/runs/took', 'w').write(str(time.monotonic() - began))\n");
        lab::buildOn(lab::image("python"), m_folder.path(), u"printer"_s);
    }

    void lines()
    {
        compare(u"A trainer prints 100 MB in lines"_s, "python /app/print.py lines 100");
    }
    void aBar()
    {
        compare(u"A trainer prints 100 MB as one bar"_s, "python /app/print.py bar 100");
    }

    void tenTimesAsMuch()
    {
        const QByteArray secrets = "secrets: [BENCH_TOKEN, BENCH_KEY]";
        const QList<bench::Lap> laps =
            medians({[&] { return supervised("python /app/print.py bar 1000", secrets); },
                     [&] { return supervised("python /app/print.py bar 100", secrets); }});
        bench::printRatio(u"1 GB as one bar, with two secrets"_s, bench::Link::Fast, laps[0],
                          u"100 MB"_s, laps[1], 12);
    }
};

TD_TEST_CLASS(SupervisorBench);
#include "SupervisorBench.moc"

#include "tests/bench/Race.h"

#include <QElapsedTimer>
#include <QTemporaryFile>

namespace td::test::bench {
namespace {

double medianOf(const QList<Lap> &laps, double Lap::*figure)
{
    QList<Lap> sorted = laps;
    std::ranges::sort(sorted, {}, figure);
    return sorted[sorted.size() / 2].*figure;
}

bool isOutOfTheRace(const QList<QList<Lap>> &laps, qsizetype index)
{
    return index > 0 && std::ranges::any_of(laps.mid(1), [&](const QList<Lap> &peer) {
               return laps[index].first().seconds > 1.5 * peer.first().seconds;
           });
}

} // namespace

bool isQuick()
{
    return qEnvironmentVariableIsSet("TRAINDOCK_BENCH_QUICK");
}

QList<Link> links()
{
    return isQuick() ? QList{Link::Fast} : QList{Link::Fast, Link::Slow};
}

void shape(Link link)
{
    lab::link(link == Link::Fast   ? QStringList{u"shape"_s, u"1000"_s, u"0"_s}
              : link == Link::Slow ? QStringList{u"shape"_s, u"100"_s, u"40"_s}
                                   : QStringList{u"unshape"_s});
}

Lap measure(const QString &script)
{
    QTemporaryFile peak;
    peak.open();
    const QString config = lab::value("sshConfig");
    Command command{"env", u"config="_s + config, u"ssh=ssh -F "_s + config,
                    u"cli=%1 --ssh-config %2"_s.arg(lab::cliPath(), config)};
    command.add({"time", "--format=%M", "--output", peak.fileName(), "sh", "-ec", script});

    lab::onDesktop(u"sync"_s); // No lap pays for what the one before has left unwritten.
    const qint64 before = lab::linkBytes();
    QElapsedTimer clock;
    clock.start();
    lab::onDesktop(command.toShell());
    const double elapsed = double(clock.nsecsElapsed()) / 1e9;
    return {elapsed, double(lab::linkBytes() - before) / 1e6,
            peak.readAll().trimmed().toDouble() * 1024 / 1e6};
}

QString shareLogin(const QString &folder, int persists)
{
    return u"ssh=\"$ssh -o ControlMaster=auto -o ControlPath=%1/login%2 -o ControlPersist=%2\"; "_s
        .arg(folder, QString::number(persists));
}

QList<Lap> race(const QList<Contender> &contenders, int rounds)
{
    QList<QList<Lap>> laps(contenders.size());
    for (int round = 0; round < (isQuick() ? 1 : rounds); ++round) {
        for (qsizetype index = 0; index < contenders.size(); ++index) {
            if (round > 0 && contenders.size() > 2 && isOutOfTheRace(laps, index))
                continue;
            contenders[index].prepare();
            laps[index].append(measure(contenders[index].script));
            qInfo("%7.2f s  %s", laps[index].last().seconds, qPrintable(contenders[index].script));
        }
    }
    QList<Lap> medians;
    for (const QList<Lap> &all : laps) {
        medians.append({medianOf(all, &Lap::seconds), medianOf(all, &Lap::megabytes),
                        std::ranges::max(all, {}, &Lap::peakMb).peakMb});
    }
    return medians;
}

QString seconds(const Lap &lap)
{
    return u"%1 s"_s.arg(lap.seconds, 0, 'f', lap.seconds < 10 ? 2 : 1);
}

void print(const Row &row)
{
    if (QTest::currentTestFailed()) // The time that it takes to fail is no result.
        return;
    const QString verdict = !row.met ? QString() : *row.met ? u"met"_s : u"NOT MET"_s;
    const QString link = row.link == Link::Fast   ? u"1 Gbit/s"_s
                         : row.link == Link::Slow ? u"100 Mbit/s"_s
                                                  : u"not shaped"_s;
    const QStringList cells{row.work, link, row.ours, row.peer, row.outcome, verdict};
    const QByteArray line = "| " + cells.join(u" | ").toUtf8() + " |\n";
    qInfo("%s", line.trimmed().constData());
    const QString path = qEnvironmentVariable("TRAINDOCK_BENCH_TABLE");
    if (QFile table(path); !path.isEmpty() && table.open(QIODevice::Append))
        table.write(line);
}

void printRatio(const QString &work, Link link, const Lap &ours, const QString &peerName,
                const Lap &peer, double limit)
{
    const double ratio = ours.seconds / peer.seconds;
    print({work, link, seconds(ours), peerName + u": "_s + seconds(peer),
           u"%1× (at most %2)"_s.arg(ratio, 0, 'f', 2).arg(limit), ratio <= limit});
}

void printMemory(const QString &work, Link link, const Lap &ours)
{
    print({work,
           link,
           u"%1 MB"_s.arg(ours.peakMb, 0, 'f', 0),
           {},
           u"under 200 MB"_s,
           ours.peakMb < 200});
}

} // namespace td::test::bench

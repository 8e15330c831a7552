#include "core/base/Units.h"
#include "core/services/LiveKeeper.h"
#include "tests/bench/Race.h"
#include "tests/gui/App.h"
#include "tests/support/LiveUser.h"

#include <QElapsedTimer>

#include <sys/resource.h>

using namespace td;
using namespace td::test;
using namespace td::test::bench;

/// Live in the window: how soon a save arrives, how soon a try prints, and what it costs while
/// idle.
class LiveBench : public QObject
{
    Q_OBJECT

    static constexpr int kRounds = 9;

    std::optional<QTemporaryDir> m_folder;
    std::optional<App> m_app;
    int m_edits = 0;

    [[nodiscard]] QString project() const { return m_folder->filePath(u"project"_s); }

    QString edit()
    {
        QString word = u"edit %1."_s.arg(++m_edits);
        writeFile(project() + u"/train.py"_s, "print('" + word.toUtf8() + "')\n");
        return word;
    }

    /// QTest::qWaitFor() would look only every 10 ms.
    static void waitUntil(const std::function<bool()> &isDone)
    {
        QTimer patience;
        patience.setSingleShot(true);
        patience.start(kPatienceMs);
        while (!isDone() && patience.isActive())
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        QVERIFY(isDone());
    }

    static Lap median(QList<Lap> laps)
    {
        std::ranges::sort(laps, {}, &Lap::seconds);
        return laps[laps.size() / 2];
    }

    /// Until a program in Live has read the new contents, by the clock that both share in the lab.
    void timeSaves(const QString &work, Link link)
    {
        writeFile(project() + u"/watch.py"_s,
                  "import time\nseen = ''\nwhile True:\n    time.sleep(0.001)\n"
                  "    try: text = open('train.py').read()\n    except OSError: continue\n"
                  "    if text != seen: print(text.strip(), time.time(), 'seen'); seen = text\n");
        m_app->type("liveCommand", u"python watch.py"_s);
        m_app->click("tryCommand");
        const QString first = edit() + u"')"_s;
        AWAIT_TEXT(*m_app, "commandTerminal", first);
        QList<Lap> laps;
        for (int round = 0; round < kRounds; ++round) {
            QTest::qWait(500);
            const double saved = double(QDateTime::currentMSecsSinceEpoch()) / 1000;
            const QRegularExpression seen(QRegularExpression::escape(edit()) +
                                          uR"(\S* (\S+) seen)"_s);
            waitUntil([&] { return m_app->text("commandTerminal").contains(seen); });
            laps.append(
                Lap{seen.match(m_app->text("commandTerminal")).captured(1).toDouble() - saved});
        }
        m_app->click("stopTry");
        const double limit = link == Link::Slow ? 180 : 100;
        const double taken = median(laps).seconds * 1000;
        print({work,
               link,
               u"%1 ms"_s.arg(taken, 0, 'f', 0),
               {},
               u"at most %1 ms"_s.arg(limit),
               taken <= limit});
    }

    void raceTries(const QString &work, Link link)
    {
        const QString peer =
            shareLogin(m_folder->path(), 30) +
            u"rsync -a -e \"$ssh\" %1/ lab-server:peer/; ($ssh lab-server docker run --rm --gpus "
            u"device=2 "
            u"-v /home/trainer/peer:/app -w /app %2 python train.py &) | grep -m1 edit"_s.arg(
                project(), lab::image("python"));
        measure(peer);
        m_app->type("liveCommand", u"python train.py"_s);
        QList<Lap> own;
        QList<Lap> theirs;
        for (int round = 0; round < kRounds; ++round) {
            QTest::qWait(1500);
            QElapsedTimer clock;
            clock.start();
            const QString word = edit();
            m_app->click("tryCommand");
            waitUntil([&] { return m_app->text("commandTerminal").contains(word); });
            own.append(Lap{double(clock.nsecsElapsed()) / 1e9});
            edit();
            QTest::qWait(1000);
            theirs.append(measure(peer));
        }
        printRatio(work, link, median(own), u"rsync and ssh docker run"_s, median(theirs), 0.5);
    }

    void measureIdle(const QString &work)
    {
        constexpr int kSeconds = 60;
        const auto here = [] {
            rusage usage = {};
            ::getrusage(RUSAGE_SELF, &usage);
            return double(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                   double(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
        };
        // All of the account's processes, in the container and outside, with the children that they
        // have had.
        const auto there = [] {
            return lab::onServer(
                       u"for pid in $(pgrep -u trainer); do sed 's/.*) //' /proc/$pid/stat; done | "
                       u"awk '{ sum += $12 + $13 + $14 + $15 } END { print sum / 100 }'"_s)
                .toDouble();
        };
        lab::onDesktop(
            u"ssh -O exit -o ControlPath=%1/login30 lab-server; true"_s.arg(m_folder->path()));
        QTest::qWait(5000);
        const double thereBefore = there();
        const double hereBefore = here();
        QEventLoop loop;
        QTimer::singleShot(kSeconds * 1000, &loop, &QEventLoop::quit);
        loop.exec();
        const double desktop = (here() - hereBefore) * 100 / kSeconds;
        const double server = (there() - thereBefore) * 100 / kSeconds;
        print({work,
               Link::Unshaped,
               u"%1% of a core here, %2% on the server"_s.arg(desktop, 0, 'f', 2)
                   .arg(server, 0, 'f', 2),
               {},
               u"under 1% each"_s,
               desktop < 1 && server < 1});
    }

private slots:
    void initTestCase() { REQUIRE_LAB(); }

    void cleanup()
    {
        shape(Link::Unshaped);
        m_app.reset();
        lab::clearRuns();
        lab::onServer(u"rm -rf /home/trainer/peer"_s);
    }

    void fromASaveToItsEffect_data()
    {
        QTest::addColumn<int>("files");
        QTest::newRow("200") << 200;
        QTest::newRow("20,000") << 20'000;
    }

    void fromASaveToItsEffect()
    {
        QFETCH(const int, files);
        const QString size = u", among %1 files"_s.arg(QLatin1StringView(QTest::currentDataTag()));
        m_folder.emplace();
        writeLiveProject(project(), "", "gpus: 1");
        for (int index = 0; index < files; ++index)
            writeFile(u"%1/part%2/file%3.py"_s.arg(project()).arg(index / 20).arg(index),
                      QByteArray::number(index).repeated(400));
        App::resetSettings({{u"gpu"_s, {u"lab-server"_s}}});
        m_app.emplace();
        m_app->openFolder(project());
        m_app->click("openLive");
        AWAIT_TEXT(*m_app, "liveSummary", u"files in step"_s);
        for (const Link link : links()) {
            shape(link);
            timeSaves(u"A save arrives in Live"_s + size, link);
            raceTries(u"From a save to the first line of a try"_s + size, link);
        }
        shape(Link::Unshaped);
        measureIdle(u"An idle Live"_s + size);
    }
};

TD_TEST_CLASS(LiveBench);
#include "LiveBench.moc"

#include "core/run/Run.h"
#include "tests/bench/Race.h"
#include "tests/gui/App.h"
#include "tests/gui/Scenes.h"
#include "tests/support/Samples.h"

#include <QElapsedTimer>
#include <QListView>
#include <QPlainTextEdit>
#include <QTextBlock>
#include <QThread>

#include <malloc.h>
#include <unistd.h>

using namespace td;
using namespace td::test;

/// The window's start, its stalls, and what it holds over time; see docs/performance.md.
class WindowBench : public QObject
{
    Q_OBJECT

    static void report(const QString &work, const QString &ours, const QString &target, bool met)
    {
        bench::print({work, bench::Link::Fast, ours, {}, target, met});
    }

    static double residentMb(qint64 pid)
    {
        return readFile(u"/proc/%1/statm"_s.arg(pid)).split(' ').value(1).toDouble() *
               double(::getpagesize()) / 1e6;
    }

    /// Leaves out the libraries' pages, which the kernel takes back when it likes.
    static double ownAnonymousMb()
    {
        const QByteArray status = readFile(u"/proc/self/status"_s);
        return status.mid(status.indexOf("RssAnon:")).simplified().split(' ').value(1).toDouble() *
               1024 / 1e6;
    }

    static double cpuSeconds(qint64 pid)
    {
        const QByteArrayList fields = readFile(u"/proc/%1/stat"_s.arg(pid)).split(' ');
        return (fields.value(13).toDouble() + fields.value(14).toDouble()) /
               double(::sysconf(_SC_CLK_TCK));
    }

    /// Starts the program, and waits until Qt says that it has put its first picture on the screen.
    static bench::Lap firstPaint(QProcess &process, const QString &program,
                                 const QStringList &arguments = {})
    {
        auto environment = QProcessEnvironment::systemEnvironment();
        environment.insert(u"QT_LOGGING_RULES"_s, u"qt.widgets.painting.info=true"_s);
        process.setProcessEnvironment(environment);
        process.setReadChannel(QProcess::StandardError);
        QElapsedTimer clock;
        clock.start();
        process.start(QCoreApplication::applicationDirPath() + u'/' + program, arguments);
        for (QByteArray said; !said.contains("Flushing"); said += process.readAll()) {
            if (!process.waitForReadyRead())
                return {qInf()};
        }
        return {double(clock.nsecsElapsed()) / 1e9};
    }

    static void end(QProcess &process)
    {
        process.terminate();
        process.waitForFinished();
    }

    /// The lab's server stands for 25 computers, which must not share a core with the window.
    static void assignCores(const QString &server, const QString &window)
    {
        lab::onServer(u"for pid in $(pgrep -x 'sshd|dockerd|containerd'); do "
                      u"taskset -apc %1 $pid || true; done"_s.arg(server));
        lab::onDesktop(u"taskset -apc %1 %2"_s.arg(window).arg(::getpid()));
    }

    /// 25 connections to the lab's server with 40 ended runs each, and 5 that lead nowhere.
    static void makeFleet()
    {
        const QTemporaryDir folder;
        const Account account = *lab::machine()->account({});
        QList<SavedServer> servers;
        for (int server = 0; server < 30; ++server) {
            const QString name = u"gpu%1"_s.arg(server);
            servers.append({name,
                            {server < 25 ? u"lab-server"_s : lab::value("unusedAddress")},
                            u"~/.traindock/"_s + name});
            for (int number = 0; number < 40 && server < 25; ++number) {
                RunRecord record;
                record.name = record.id = u"net-%1"_s.arg(server * 40 + number);
                record.owner = account.user;
                record.hostId = account.hostId;
                record.created =
                    QDateTime::currentDateTimeUtc().addSecs(-3600 * (number + 1) - server);
                record.spec = specToJson({u"net"_s});
                const QString path = folder.filePath(name + u'/' + record.id);
                writeFile(path + u"/run.json"_s, jsonText(recordToJson(record)));
                writeFile(path + u"/state/ended"_s, "1 0 1700000000 1700003600");
                writeFile(path + u"/state/log"_s, "done\n");
                QByteArray events;
                for (int step = 1; step <= 200; ++step)
                    events += recordOf(scalarEvent("loss", step, float(number + 1) / float(step)));
                writeFile(path + u"/outputs/events.tfevents"_s, events);
            }
        }
        QCOMPARE(lab::runCli({u"push"_s, folder.path(), u"lab-server"_s, u".traindock"_s}).code, 0);
        App::resetSettings(servers);
    }

private slots:
    void initTestCase() { REQUIRE_LAB(); }

    void startUp()
    {
        App::resetSettings({{u"gpu"_s, {u"lab-server"_s}}});
        QList<bench::Lap> ours;
        QList<bench::Lap> peers;
        for (int round = 0; round < 9; ++round) {
            QProcess process;
            ours.append(
                firstPaint(process, u"traindock"_s, {u"--ssh-config"_s, lab::value("sshConfig")}));
            end(process);
            peers.append(firstPaint(process, u"empty-window"_s));
            end(process);
        }
        std::ranges::sort(ours, {}, &bench::Lap::seconds);
        std::ranges::sort(peers, {}, &bench::Lap::seconds);
        bench::printRatio(u"Start to first paint"_s, bench::Link::Fast, ours[4],
                          u"an empty program"_s, peers[4], 2);
    }

    void aFleetStallsNothing()
    {
        makeFleet();
        const QTemporaryDir folder;
        lab::writeProject(folder.path(),
                          "name: loud\ncommand: until [ -e runs/go ]; do sleep 0.1; done; seq -f "
                          "'step %g loss 0.5' 999999 || seq 999999; echo the end");
        QCOMPARE(lab::runCli({u"run"_s, folder.path(), u"gpu0"_s}).code, 0);

        const int last = QThread::idealThreadCount() - 1;
        assignCores(u"0"_s, u"%1-%2"_s.arg(std::min(1, last)).arg(last));
        const auto release = qScopeGuard([all = u"0-%1"_s.arg(last)] { assignCores(all, all); });
        App app;
        QElapsedTimer gap;
        qint64 longest = 0;
        QTimer heartbeat;
        connect(&heartbeat, &QTimer::timeout, this,
                [&] { longest = std::max(longest, gap.restart()); });
        gap.start();
        heartbeat.start(2);
        qint64 worst = 0;
        const auto note = [&](const char *what) {
            QTest::qWait(1000);
            qInfo("%4lld ms: %s", longest, what);
            worst = std::max(worst, std::exchange(longest, 0));
        };
        app.click("runsPageButton");
        const auto *list =
            qobject_cast<QListView *>(app.window().findChild<QWidget *>(u"runsList"_s));
        const auto hasAll = [list] {
            const QAbstractItemModel *model = list->model();
            return model->rowCount() >= 1005 && model->index(1000, 0)
                                                    .data(Qt::AccessibleDescriptionRole)
                                                    .toString()
                                                    .contains(u"loss");
        };
        QTRY_VERIFY_WITH_TIMEOUT(hasAll(), 4 * kPatienceMs);
        note("connecting, and reading the metrics");
        app.screenshot("fleet");
        gap.restart();
        longest = 0;
        app.clickRow("runsList", u"loud-1"_s);
        note("opening a run");
        lab::onServer(u"cd /home/trainer/.traindock/gpu0/loud*/outputs; touch go"_s);
        gap.restart();
        const auto *log = qobject_cast<QPlainTextEdit *>(app.find("runLog"));
        QTRY_COMPARE_WITH_TIMEOUT(log->document()->lastBlock().previous().text(), u"the end",
                                  4 * kPatienceMs);
        note("a million lines");
        for (const char *field : {"findInLog", "findInLog", "searchRuns", "searchRuns"}) {
            QTest::keyClicks(app.find(field), u"9"_s);
            note(field);
        }
        app.type("searchRuns", {});
        note("ending the search");
        for (int step = 0; step < 60; ++step) {
            QTest::keyClick(app.find("runsList"), Qt::Key_Down);
            QTest::qWait(100);
        }
        note("stepping through 60 runs");
        for (const char *page : {"showServers", "showImages", "showProjects", "showRuns"}) {
            app.trigger(page);
            QTest::qWait(4000);
            note(page);
        }
        report(u"Longest stall: 30 servers, 1,000 runs, a million lines"_s, u"%1 ms"_s.arg(worst),
               u"(100 ms)"_s, worst <= 100);
        app.window().close(); // The next start is on this page.
    }

    void theSameFleetAtRest()
    {
        QProcess process;
        process.setStandardErrorFile(QProcess::nullDevice());
        process.start(QCoreApplication::applicationDirPath() + u"/traindock"_s,
                      {u"--ssh-config"_s, lab::value("sshConfig")});
        QTest::qWait(45'000);
        const double before = cpuSeconds(process.processId());
        QTest::qWait(30'000);
        const double percent = (cpuSeconds(process.processId()) - before) / 30 * 100;
        const double memory = residentMb(process.processId());
        QCOMPARE(process.state(), QProcess::Running);
        end(process);
        report(u"Memory with that fleet and no dashboard"_s, u"%1 MB"_s.arg(qRound(memory)),
               u"(200 MB)"_s, memory < 200);
        report(u"Processor at rest"_s, u"%1%"_s.arg(percent, 0, 'f', 1), u"(2%)"_s, percent < 2);
    }

    void aSoakOfLaunchesAndCuts()
    {
        lab::clear();
        const auto mend = qScopeGuard([] { lab::link({u"restore"_s}); });
        const QTemporaryDir folder;
        lab::writeCurvesProject(folder.path(),
                                "name: soak\ncommand: python curves.py 0.9 never\ngrace: 1");
        App::resetSettings({{u"gpu"_s, {u"lab-server"_s}}});
        App app;
        QList<std::pair<Holdings, double>> samples;
        for (const QDeadlineTimer over(std::chrono::minutes(bench::isQuick() ? 4 : 20));
             !over.hasExpired();) {
            app.window().openProject(folder.path(), u"gpu"_s, true);
            AWAIT_TEXT(app, "runState", u"Running"_s);
            QTRY_VERIFY_WITH_TIMEOUT(curveLength(app) >= 40, kPatienceMs);
            lab::link({u"cut"_s});
            AWAIT_TEXT(app, "runState", u"Reconnecting"_s);
            lab::link({u"restore"_s});
            AWAIT_TEXT(app, "runState", u"Running"_s);
            app.click("stopRun");
            app.click("stopRunDialog/accept");
            app.click("deleteRun");
            app.click("deleteDialog/accept");
            QTRY_VERIFY_WITH_TIMEOUT(app.find("goToProjects"), kPatienceMs);
            QTest::qWait(3000);
            ::malloc_trim(0);
            samples.append({holdings(), ownAnonymousMb()});
            qInfo("%lld descriptors, %lld threads, %.0f MB", samples.last().first.descriptors,
                  samples.last().first.threads, samples.last().second);
        }
        // The first quarter warms up the web engine's caches.
        const auto &[early, earlyMb] = samples[samples.size() / 4];
        const auto &[late, lateMb] = samples.last();
        report(u"Soak of %1 launches and cuts, from its first quarter to its end"_s.arg(
                   samples.size()),
               u"%1 to %2 MB, %3 to %4 threads, %5 to %6 descriptors"_s.arg(qRound(earlyMb))
                   .arg(qRound(lateMb))
                   .arg(early.threads)
                   .arg(late.threads)
                   .arg(early.descriptors)
                   .arg(late.descriptors),
               u"(flat)"_s,
               lateMb <= earlyMb * 1.05 && late.threads <= early.threads + 2 &&
                   late.descriptors <= early.descriptors + 2);
    }
};

TD_TEST_CLASS(WindowBench);

#include "WindowBench.moc"

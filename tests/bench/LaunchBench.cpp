#include "tests/bench/Race.h"
#include "tests/gui/App.h"
#include "tests/support/SimulatedGpus.h"

#include <QElapsedTimer>

using namespace td;
using namespace td::test;
using namespace td::test::bench;

/// From an edit to the first line of the log, against rsync and `ssh docker run -v`.
class LaunchBench : public QObject
{
    Q_OBJECT

    static constexpr int kRounds = 5;

    std::optional<QTemporaryDir> m_folder;
    std::optional<SimulatedGpus> m_gpus;
    int m_edits = 0;
    int m_viewedDashboards = 0; ///< Only one that someone has looked at stays up.

    [[nodiscard]] QString project() const { return m_folder->filePath(u"project"_s); }

    static void writeFiles(const QString &folder, int count, const QByteArray &text)
    {
        for (int index = 0; index < count; ++index) {
            writeFile(u"%1/part%2/file%3.py"_s.arg(folder).arg(index / 40).arg(index),
                      "# " + QByteArray::number(index) + '\n' + text);
        }
    }

    /// Makes the project, and lets both contenders have their first launch.
    void setUp(int files, int weightsMb)
    {
        writeFiles(project(), files, readFile(u":/example/train.py"_s));
        writeFile(project() + u"/Dockerfile"_s,
                  "FROM " + lab::image("pytorch").toUtf8() + "\nWORKDIR /app\n");
        writeFile(project() + u"/traindock.yaml"_s,
                  "name: bench\ncode: .\ncommand: python train.py\ngpus: 1\n");
        edit();
        lab::onDesktop(
            u"cd %1; head -c %2MB /dev/urandom >weights.pt; git init -q; git add '*.py'\n"
            u"git -c gc.auto=0 -c user.name=a -c user.email=a@b commit -qm a"_s.arg(project())
                .arg(weightsMb));
        measure(u"$cli ship %1 lab-server; $cli run %2 lab-server --wait"_s.arg(
            lab::image("pytorch"), project()));
        measure(peer());
    }

    void edit()
    {
        writeFile(project() + u"/train.py"_s,
                  "print('edit " + QByteArray::number(++m_edits) + "')\n");
    }

    /// No lap pays for the dashboard or the tidying that follows the one before.
    void editOnceIdle()
    {
        QTest::qWait(3000);
        QTRY_VERIFY(
            lab::onServer(u"{ docker ps -q; pgrep -u trainer -x rm || true; } | wc -l"_s).toInt() <=
            m_viewedDashboards);
        QTest::qWait(1000);
        edit();
    }

    [[nodiscard]] QString ours() const
    {
        return u"($cli run %1 lab-server --wait --trust 2>/dev/null &) | grep -m1 edit"_s.arg(
            project());
    }

    [[nodiscard]] QString peer(int persists = 1) const
    {
        return shareLogin(m_folder->path(), persists) +
               u"rsync -a --exclude .git -e \"$ssh\" %1/ lab-server:peer/; "
               u"($ssh lab-server docker run --rm --gpus device=1 -v /home/trainer/peer:/app -w /app %2 python train.py &) | grep -m1 edit"_s
                   .arg(project(), lab::image("pytorch"));
    }

    QList<Lap> raceEdits()
    {
        const auto prepare = [this] { editOnceIdle(); };
        return race({{prepare, ours()}, {prepare, peer()}}, kRounds);
    }

    Lap pressRun(App &app)
    {
        app.click("projectsPageButton");
        editOnceIdle();
        lab::onDesktop(u"sync"_s);
        QElapsedTimer clock;
        clock.start();
        app.click("run");
        const bool isShown = QTest::qWaitFor(
            [&] { return app.text("runLog").contains(u"edit %1"_s.arg(m_edits)); }, kPatienceMs);
        const Lap lap{double(clock.nsecsElapsed()) / 1e9};
        QTest::qVerify(isShown, "isShown", "", __FILE__, __LINE__);
        return lap;
    }

    void raceInTheWindow(Link link)
    {
        App::resetSettings({{u"gpu"_s, {u"lab-server"_s}}});
        App app;
        app.openFolder(project());
        app.click("run");
        AWAIT_TEXT(app, "runName", u"bench"_s);
        app.clickTab(u"Log"_s);
        AWAIT_TEXT(app, "runLog", u"edit"_s);
        m_viewedDashboards = 1;
        QTest::qWait(10'000);
        measure(peer(30));
        QList<Lap> own;
        QList<Lap> theirs;
        for (int round = 0; round < (isQuick() ? 1 : kRounds); ++round) {
            own.append(pressRun(app));
            editOnceIdle();
            theirs.append(measure(peer(30)));
            qInfo("%7.2f s in the window, %.2f s for the peer", own.last().seconds,
                  theirs.last().seconds);
        }
        for (QList<Lap> *laps : {&own, &theirs})
            std::ranges::sort(*laps, {}, &Lap::seconds);
        printRatio(u"The same from the Run button, both connected"_s, link, own[own.size() / 2],
                   u"the script"_s, theirs[theirs.size() / 2], link == Link::Fast ? 1.25 : 1);
    }

private slots:
    void initTestCase()
    {
        REQUIRE_LAB();
        QVERIFY2(!lab::image("pytorch").isEmpty(),
                 "This needs a lab that was started with --full.");
    }

    void init()
    {
        m_folder.emplace();
        m_gpus.emplace().setCards("biii", u"580.65.06"_s); // The image needs CUDA 13.
    }

    void cleanup()
    {
        m_gpus.reset();
        lab::link({u"unshape"_s});
        lab::clearRuns();
        lab::onServer(u"cd /home/trainer; rm -rf peer data"_s);
    }

    void anEdit()
    {
        setUp(400, 100);
        for (const Link link : links()) {
            shape(link);
            const QList<Lap> laps = raceEdits();
            printRatio(u"Edit to first log line"_s, link, laps[0], u"the script"_s, laps[1],
                       link == Link::Fast ? 1.25 : 1);
            raceInTheWindow(link);
            lab::onServer(u"docker ps -q | xargs -r docker rm -f"_s);
            m_viewedDashboards = 0;
        }
    }

    void aBigProject()
    {
        setUp(20'000, 2000);
        for (const Link link : links()) {
            shape(link);
            const QList<Lap> laps = raceEdits();
            printRatio(u"The same with 20,000 files and 2 GB"_s, link, laps[0], u"the script"_s,
                       laps[1], 1.5);
        }
    }

    void fiftyRuns()
    {
        setUp(400, 100);
        for (int run = 1; run < 50; ++run) {
            edit();
            measure(u"$cli run %1 lab-server --wait"_s.arg(project()));
        }
        editOnceIdle();
        const double used =
            lab::onServer(u"du -sxk /home/trainer/.traindock/runs | cut -f1"_s).toDouble();
        const double size =
            lab::onDesktop(u"du -sk --exclude .git %1 | cut -f1"_s.arg(project())).toDouble();
        const auto megabytes = [](double kib) {
            return u"%1 MB"_s.arg(kib * 1024 / 1e6, 0, 'f', 0);
        };
        print({u"The server's disk for 50 runs"_s, Link::Fast, megabytes(used),
               u"the project: "_s + megabytes(size),
               u"%1× (at most 2)"_s.arg(used / size, 0, 'f', 2), used <= 2 * size});
    }

    void anUnchangedDataset()
    {
        setUp(400, 100);
        const QString data = m_folder->filePath(u"data"_s);
        writeFiles(data, 100'000, QByteArray(2000, 'x'));
        const QString file = project() + u"/traindock.yaml"_s;
        const QByteArray plain = readFile(file);
        const auto prepare = [&](const QByteArray &yaml) {
            return [=, this] {
                writeFile(file, plain + yaml);
                editOnceIdle();
            };
        };
        const Contender with{prepare("datasets: {local: ../data, at: data}\n"), ours()};
        const Contender rsync{[this] { editOnceIdle(); },
                              u"rsync -a --delete -e \"$ssh\" %1/ lab-server:data/"_s.arg(data)};
        for (const Contender &first : {with, rsync}) {
            first.prepare();
            measure(first.script);
        }
        for (const Link link : links()) {
            shape(link);
            const QList<Lap> launches = race({with, {prepare({}), ours()}}, kRounds);
            printRatio(u"What an unchanged dataset of 100,000 files adds"_s, link,
                       {launches[0].seconds - launches[1].seconds}, u"rsync -a --delete"_s,
                       race({rsync}, kRounds).first(), 1);
        }
    }
};

TD_TEST_CLASS(LaunchBench);
#include "LaunchBench.moc"

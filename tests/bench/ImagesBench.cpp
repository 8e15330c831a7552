#include "core/host/Tcp.h"
#include "core/ship/DesktopCache.h"
#include "core/ship/Ship.h"
#include "tests/bench/Race.h"

#include <QElapsedTimer>

#include <ranges>

using namespace td;
using namespace td::test;
using namespace td::test::bench;

/// An image of code on a base, which can be edited and built again.
class EditedImage
{
public:
    EditedImage(QString name, const QString &base, int weightsMb = 0) : m_name(std::move(name))
    {
        writeFile(m_folder.filePath(u"Dockerfile"_s),
                  "FROM " + base.toUtf8() + "\nWORKDIR /app\nCOPY . /app\n");
        writeFile(m_folder.filePath(u"traindock.yaml"_s),
                  "name: bench\ncommand: python train.py\n");
        if (weightsMb > 0) {
            lab::onDesktop(
                u"head -c %1MB /dev/urandom >%2/weights.pt"_s.arg(weightsMb).arg(folder()));
        }
        editAndBuild();
    }

    [[nodiscard]] QString folder() const { return m_folder.path(); }

    void edit()
    {
        writeFile(m_folder.filePath(u"train.py"_s), "print('edit " + QByteArray::number(++m_edits) +
                                                        "')\n" +
                                                        readFile(u":/example/train.py"_s)
                                                            .replace("__main__", "unused")
                                                            .prepend("exit()\n"));
    }

    void editAndBuild()
    {
        edit();
        lab::onDesktop(u"docker build -q -t %1 %2"_s.arg(m_name, folder()));
    }

    /// Ships an edit in each lap. IMAGE in the script stands for the image.
    Lap timeEdits(const QString &script)
    {
        return race({{[this] { editAndBuild(); }, with(script)}}).first();
    }

    [[nodiscard]] QString with(QString script) const { return script.replace(u"IMAGE"_s, m_name); }

private:
    QString m_name;
    QTemporaryDir m_folder;
    int m_edits = 0;
};

namespace {

const QString kOurShip = u"$cli ship IMAGE lab-server"_s;

/// Leaves no route anything that another has brought about.
void startAfresh()
{
    lab::clear();
    desktopCache::clear();
    lab::link({u"unshape"_s});
}

/// Debian's docker-registry, new and empty, on the desktop's loopback.
class Registry
{
public:
    Registry() : m_port(QString::number(listenOnLoopback(5100)->port))
    {
        const QString config = m_folder.filePath(u"config.yml"_s);
        writeFile(config, u"version: 0.1\nstorage: {filesystem: {rootdirectory: %1}}\n"
                          u"http: {addr: '127.0.0.1:%2'}\n"_s.arg(m_folder.path(), m_port)
                              .toUtf8());
        m_process.setStandardOutputFile(QProcess::nullDevice());
        m_process.setStandardErrorFile(QProcess::nullDevice());
        m_process.start(lab::value("registryProgram"), {u"serve"_s, config});
        (void)QTest::qWaitFor([this] {
            return connectTcp(u"127.0.0.1"_s, m_port.toUShort(), Milliseconds(100), {}).has_value();
        });
    }

    ~Registry()
    {
        m_process.kill();
        m_process.waitForFinished();
    }
    Q_DISABLE_COPY_MOVE(Registry)

    [[nodiscard]] QString tunnel() const { return u"-R %1:127.0.0.1:%1"_s.arg(m_port); }

    [[nodiscard]] QString script(const QString &sshOptions) const
    {
        return u"name=127.0.0.1:%1/IMAGE; docker tag IMAGE $name; docker push -q $name; "
               u"$ssh %2 lab-server docker pull -q $name"_s.arg(m_port, sshOptions);
    }

private:
    QString m_port;
    QTemporaryDir m_folder;
    QProcess m_process;
};

/// An edit as the window ships it, over a connection that is open already.
Lap timeConnectedEdits(EditedImage &image)
{
    const auto desktop = Machine::local();
    const auto server = lab::machine();
    QList<double> times;
    for (int round = 0; round <= 3; ++round) {
        image.editAndBuild();
        lab::onDesktop(u"sync"_s);
        QElapsedTimer clock;
        clock.start();
        const auto shipment = shipImage(*desktop, *server, image.with(u"IMAGE"_s), {});
        QTest::qVerify(shipment.has_value(), "shipment", describe(shipment), __FILE__, __LINE__);
        if (round > 0)
            times.append(double(clock.nsecsElapsed()) / 1e9);
    }
    std::ranges::sort(times);
    return {times[1]};
}

} // namespace

/// The rows of docs/performance.md on images.
class ImagesBench : public QObject
{
    Q_OBJECT

    struct Edits
    {
        Lap code;
        Lap connected;
        Lap weights;
    };

    /// The very first lap also unpacks the base, which the median leaves out.
    QMap<Link, Lap> timeByHand(EditedImage &code)
    {
        startAfresh();
        const QTemporaryDir folder;
        QMap<Link, Lap> laps;
        const QList<Link> all = links();
        for (const Link link : all | std::views::reverse) {
            shape(link);
            laps[link] = code.timeEdits(
                u"docker save -o %1/i.tar IMAGE; scp -F $config %1/i.tar lab-server:; "
                u"$ssh lab-server 'docker load -i i.tar; rm i.tar'"_s.arg(folder.path()));
        }
        return laps;
    }

    QMap<Link, Edits> timeRegistry(EditedImage &code, EditedImage &weights)
    {
        startAfresh();
        const Registry registry;
        const QString script = registry.script(registry.tunnel());
        measure(code.with(script));
        measure(weights.with(script));
        QMap<Link, Edits> laps;
        for (const Link link : links()) {
            shape(link);
            laps[link].code = code.timeEdits(script);
            laps[link].weights = weights.timeEdits(script);
            const QTemporaryDir folder;
            const QString socket = u"-S "_s + folder.filePath(u"socket"_s);
            measure(u"$ssh -fNM %1 %2 lab-server >/dev/null 2>&1"_s.arg(socket, registry.tunnel()));
            laps[link].connected = code.timeEdits(registry.script(socket));
            measure(u"$ssh %1 -O exit lab-server"_s.arg(socket));
        }
        return laps;
    }

private slots:
    void initTestCase()
    {
        REQUIRE_LAB();
        QVERIFY2(!lab::image("pytorch").isEmpty(),
                 "This needs a lab that was started with --full.");
    }

    void cleanup() { startAfresh(); }

    void edits()
    {
        EditedImage code(u"bench-code"_s, lab::image("pytorch"));
        EditedImage weights(u"bench-weights"_s, lab::image("pytorch"), 200);
        const QMap<Link, Lap> byHands = timeByHand(code);
        QMap<Link, Edits> ours;
        for (const Link link : links()) {
            startAfresh();
            measure(code.with(kOurShip));
            shape(link);
            code.editAndBuild();
            print({u"The very first edit after a first ship"_s, link,
                   seconds(measure(code.with(kOurShip)))});
            ours[link].code = code.timeEdits(kOurShip);
            ours[link].connected = timeConnectedEdits(code);
            measure(weights.with(kOurShip));
            ours[link].weights = weights.timeEdits(kOurShip);
            const QString run = u"($cli run %1 lab-server --wait 2>/dev/null &) | grep -m1 edit"_s;
            const auto editOnceIdle = [&code] {
                QTest::qWait(10'000); // The TensorBoard of the run before is still starting.
                code.edit();
            };
            print({u"From Run to the first log line, with the code in the image"_s, link,
                   seconds(race({{editOnceIdle, run.arg(code.folder())}}).first())});
            QTest::qWait(2000);
        }

        const QMap<Link, Edits> registry = timeRegistry(code, weights);
        for (const Link link : links()) {
            const Lap byHand = byHands[link];
            const Edits &we = ours[link];
            const Edits &they = registry[link];
            const double gain = byHand.seconds / we.code.seconds;
            const QString work = u"One-line edit on PyTorch"_s;
            print({work, link, seconds(we.code), u"save, scp, load: "_s + seconds(byHand),
                   u"%1× faster (at least 40)"_s.arg(gain, 0, 'f', 0), gain >= 40});
            printRatio(work, link, we.code, u"registry"_s, they.code, 1.25);
            print({u"The same, both connected already"_s, link, seconds(we.connected),
                   u"registry: "_s + seconds(they.connected),
                   u"%1×"_s.arg(we.connected.seconds / they.connected.seconds, 0, 'f', 2)});

            const double share = 100 * we.weights.megabytes / they.weights.megabytes;
            print({u"Edit beside 200 MB of weights: bytes"_s, link,
                   u"%1 MB"_s.arg(we.weights.megabytes, 0, 'f', 2),
                   u"registry: %1 MB"_s.arg(they.weights.megabytes, 0, 'f', 0),
                   u"%1% (at most 2)"_s.arg(share, 0, 'f', 2), share <= 2});
            printRatio(u"Edit beside 200 MB of weights: time"_s, link, we.weights, u"registry"_s,
                       they.weights, 1);
        }
    }

    void aBiggerBase()
    {
        lab::makeBigImage(u"bench-base:small"_s, 400);
        lab::makeBigImage(u"bench-base:big"_s, 4000);
        EditedImage small(u"bench-small"_s, u"bench-base:small"_s);
        EditedImage big(u"bench-big"_s, u"bench-base:big"_s);
        measure(small.with(kOurShip));
        printMemory(u"Peak memory, first ship of 4 GB"_s, Link::Fast, measure(big.with(kOurShip)));
        for (const Link link : links()) {
            shape(link);
            const auto laps = race({{[&] { big.editAndBuild(); }, big.with(kOurShip)},
                                    {[&] { small.editAndBuild(); }, small.with(kOurShip)}});
            printRatio(u"One-line edit on a base of 4 GB"_s, link, laps[0], u"on 0.4 GB"_s, laps[1],
                       1.3);
        }
        lab::onDesktop(u"docker rmi bench-small bench-big bench-base:small bench-base:big"_s);
    }

    void firstShip()
    {
        const EditedImage image(u"bench-first"_s, lab::image("pytorch"));
        for (const Link link : links()) {
            const auto prepare = [link] {
                startAfresh();
                shape(link);
            };
            const auto laps =
                race({{prepare, image.with(kOurShip)},
                      {prepare, image.with(u"docker save IMAGE | $ssh lab-server docker load"_s)},
                      {prepare, image.with(u"docker save IMAGE | zstd -T0 | "
                                           u"$ssh lab-server 'zstd -d | docker load'"_s)}});
            const bool zstdWins = laps[2].seconds < laps[1].seconds;
            printRatio(u"First ship of PyTorch"_s, link, laps[0],
                       zstdWins ? u"save, zstd, ssh, load"_s : u"save, ssh, load"_s,
                       laps[zstdWins ? 2 : 1], 1.1);
            printMemory(u"Peak memory of that"_s, link, laps[0]);
        }
    }

    void resume()
    {
        constexpr int kLayerMb = 200;
        lab::makeBigImage(u"bench-resume"_s, kLayerMb);
        for (const Link link : links()) {
            startAfresh();
            shape(link);
            const Lap whole = measure(u"$cli ship bench-resume lab-server"_s);
            startAfresh();
            shape(link);
            const qint64 before = lab::linkBytes();
            QProcess ship;
            lab::startCli(ship, {u"ship"_s, u"bench-resume"_s, u"lab-server"_s});
            QVERIFY(QTest::qWaitFor(
                [&] { return double(lab::linkBytes() - before) > whole.megabytes * 0.9e6; },
                300'000));
            lab::killAfterCut(ship);
            const Lap rest = measure(u"$cli ship bench-resume lab-server"_s);
            const double share = 100 * rest.megabytes / whole.megabytes;
            print({u"Cut and killed at 90% of a layer, then resumed"_s, link,
                   u"%1 MB"_s.arg(rest.megabytes, 0, 'f', 0),
                   u"uncut: %1 MB"_s.arg(whole.megabytes, 0, 'f', 0),
                   u"%1% (at most 15)"_s.arg(share, 0, 'f', 1), share <= 15});
        }
    }
};

TD_TEST_CLASS(ImagesBench);
#include "ImagesBench.moc"

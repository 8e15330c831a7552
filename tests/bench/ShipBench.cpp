#include "tests/gui/App.h"

#include <QElapsedTimer>
#include <QTimer>

using namespace td;
using namespace td::test;

namespace {

double peakMemoryMb()
{
    const QByteArray status = readFile(u"/proc/self/status"_s);
    return status.mid(status.indexOf("VmHWM:") + 6).simplified().split(' ').first().toDouble() /
           1000;
}

struct Figures
{
    double seconds = 0;
    qint64 longestStallMs = 0;
    double peakMb = 0;
};

} // namespace

/// Ships a small and a big image from the window, and watches its responsiveness and memory.
/// docs/performance.md has the figures.
class ShipBench : public QObject
{
    Q_OBJECT

    void measure(App &app, int megabytes, Figures &figures)
    {
        const QString image = u"bench:%1"_s.arg(megabytes);
        lab::makeBigImage(image, megabytes);
        app.click("refreshList");
        app.clickRow("imagesTable", image);

        QElapsedTimer sinceTick;
        QTimer ticker;
        connect(&ticker, &QTimer::timeout, this, [&] {
            figures.longestStallMs = std::max(figures.longestStallMs, sinceTick.restart());
        });
        QElapsedTimer clock;
        writeFile(u"/proc/self/clear_refs"_s, "5"); // Starts the peak afresh.
        ticker.start(10);
        sinceTick.start();
        clock.start();
        app.click("ship");
        AWAIT_TEXT(app, "actionBanner", image + u" has arrived"_s);
        figures.seconds = double(clock.elapsed()) / 1000;
        figures.peakMb = peakMemoryMb();
        ticker.stop();

        lab::clear();
        lab::onDesktop(u"docker rmi "_s + image);
        qInfo("%5d MB: %5.1f s; longest stall %lld ms; peak memory %.1f MB", megabytes,
              figures.seconds, figures.longestStallMs, figures.peakMb);
    }

private slots:
    void initTestCase() { REQUIRE_LAB(); }

    void memoryDoesNotGrowWithTheImage()
    {
        App::resetSettings({{u"gpu"_s, {u"lab-server"_s}}});
        App app;
        app.click("imagesPageButton");
        Figures small;
        Figures big;
        measure(app, 150, small);
        measure(app, 1500, big);
        qInfo("Ten times the image: %.2f times the memory", big.peakMb / small.peakMb);
        QCOMPARE_LT(big.peakMb / small.peakMb, 1.1);
    }
};

TD_TEST_CLASS(ShipBench);
#include "ShipBench.moc"

#include "tests/support/Testing.h"
#include "ui/theme/Theme.h"
#include "ui/widgets/FilesModel.h"
#include "ui/widgets/LogView.h"
#include "ui/widgets/Plot.h"

#include <QAbstractItemModelTester>
#include <QTextBlock>

using namespace td;

class WidgetsTest : public QObject
{
    Q_OBJECT

private slots:
    void aLogLooksTheSameHoweverItIsCut()
    {
        const QByteArray log = "\x1b[32m训练\x1b[0m\r\n10%\r50%\r100%\n<b>end</b>\r";
        for (qsizetype size = 1; size <= log.size(); ++size) {
            ui::LogView view({});
            for (qsizetype start = 0; start < log.size(); start += size)
                view.addOutput(log.mid(start, size));
            QCOMPARE(view.toPlainText(), u"训练\n100%\n<b>end</b>");
        }
    }

    void aLogKeepsItsEnd()
    {
        ui::LogView view({});
        view.addOutput(QByteArray("line\n").repeated(2 * ui::LogView::kMaxLines) + "last");
        QTRY_COMPARE(view.document()->lastBlock().text(), u"last");
        QCOMPARE(view.blockCount(), ui::LogView::kMaxLines);
    }

    void aLogHasItsColours()
    {
        ui::LogView view({});
        view.addOutput("\x1b[1;31m1%\r2%\nstill\x1b[0m plain \x1b[38;5;21mblue");
        const auto styleAt = [&view](int position) {
            QTextCursor cursor(view.document());
            cursor.setPosition(position);
            return cursor.charFormat();
        };
        QCOMPARE(styleAt(1).foreground().color(), ui::theme().bad);
        QCOMPARE(styleAt(5).fontWeight(), QFont::Bold);
        QVERIFY(!styleAt(12).hasProperty(QTextFormat::ForegroundBrush));
        QCOMPARE(styleAt(17).foreground().color().hslHue(), QColor(Qt::blue).hslHue());
    }

    void aPlotShowsThePointThatIsNearestAndZooms()
    {
        const ui::PlotAxis axis{[](double value) { return QString::number(value); }};
        ui::Plot plot({}, u"loss"_s, axis, axis);
        plot.setCurves({{u"a"_s, {{0, 5}, {10, 3}, {11, 2}, {20, 1}}}});
        plot.resize(800, 300);
        plot.grab();
        QMouseEvent hover(QEvent::MouseMove, plot.placeOf({10.2, 3}), {}, Qt::NoButton, {}, {});
        QCoreApplication::sendEvent(&plot, &hover);
        QCOMPARE(plot.text(), u"loss\na  3");

        const double whole = plot.placeOf({11, 2}).x() - plot.placeOf({10, 3}).x();
        QTest::mousePress(&plot, Qt::LeftButton, {}, plot.placeOf({9, 3}).toPoint());
        QTest::mouseRelease(&plot, Qt::LeftButton, {}, plot.placeOf({12, 3}).toPoint());
        QVERIFY(plot.placeOf({11, 2}).x() - plot.placeOf({10, 3}).x() > 6 * whole);
    }

    void aZoomBetweenTwoPointsShowsTheLineThatJoinsThem()
    {
        const ui::PlotAxis axis{[](double value) { return QString::number(value); }};
        ui::Plot plot({}, u"loss"_s, axis, axis);
        plot.setCurves({{u"a"_s, {{0, 5}, {10, 3}, {20, 1}}}});
        plot.resize(800, 300);
        plot.grab();
        QTest::mousePress(&plot, Qt::LeftButton, {}, plot.placeOf({2, 3}).toPoint());
        QTest::mouseRelease(&plot, Qt::LeftButton, {}, plot.placeOf({4, 3}).toPoint());
        const double top = plot.placeOf({2, 4.6}).y();
        const double bottom = plot.placeOf({4, 4.2}).y();
        QVERIFY(top > 0 && bottom < plot.height() && bottom - top > plot.height() / 2.0);
    }

    void ticksAreRound()
    {
        const auto labels = [](ui::PlotAxis axis, double from, double to) {
            axis.format = [](double value) { return QString::number(value); };
            QStringList texts;
            for (const double tick : axis.ticks(axis.position(from), axis.position(to), 5))
                texts.append(axis.label(tick));
            return texts.join(u' ');
        };
        using Unit = ui::PlotAxis::Unit;
        QCOMPARE(labels({}, -0.13, 0.71), u"0 0.2 0.4 0.6");
        QCOMPARE(labels({{}, Unit::Whole}, 0, 2), u"0 1 2");
        QCOMPARE(labels({{}, Unit::Seconds}, 0, 4000), u"0 900 1800 2700 3600");
        QCOMPARE(labels({{}, Unit::Any, true}, 0.0003, 0.2), u"0.001 0.01 0.1");
    }

    void fileRowsKeepTheirIdentity()
    {
        ui::FilesModel model;
        const QAbstractItemModelTester tester(&model);
        model.setListing({{"m"}});
        const QPersistentModelIndex steady = model.index(0, 0);
        std::mt19937 random(7);
        for (int round = 0; round < 100; ++round) {
            QList<FileEntry> listing;
            for (char name = 'a'; name <= 'z'; ++name) {
                if (name == 'm' || random() % 2 == 0)
                    listing.append({QByteArray(1, name), {}, qint64(random() % 3)});
            }
            model.setListing(listing);
            QCOMPARE(model.files(), listing);
            QCOMPARE(steady.data().toString(), u"m");
        }
    }
};

TD_TEST_CLASS(WidgetsTest);
#include "WidgetsTest.moc"

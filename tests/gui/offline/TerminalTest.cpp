#include "tests/support/Testing.h"
#include "ui/terminal/TerminalView.h"

#include <QApplication>
#include <QMenu>
#include <QScrollBar>
#include <QShortcut>

using namespace td;

namespace td::test {

/// A view on screen that keeps what it sends.
class Terminal : public ui::TerminalView
{
public:
    explicit Terminal(QSize grid = {20, 5})
    {
        connect(this, &TerminalView::input, this,
                [this](const QByteArray &bytes) { m_sent += bytes; });
        show();
        QGuiApplication::sync(); // Or the display's late word on the first size undoes the second.
        setGrid(grid);
    }

    QByteArray takeSent() { return std::exchange(m_sent, {}); }

    void setGrid(QSize grid)
    {
        const QSize more = grid - QSize(80, 24);
        resize(sizeHint() + QSize(more.width() * m_home.width(), more.height() * m_home.height()));
        QGuiApplication::sync();
    }

    /// Near the left edge of a cell.
    [[nodiscard]] QPoint at(int column, int row) const
    {
        return m_home.topLeft() + QPoint(column * m_home.width() + 1, row * m_home.height() + 1);
    }

    void drag(QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {})
    {
        QTest::mousePress(viewport(), Qt::LeftButton, modifiers, from);
        QTest::mouseMove(viewport(), to);
        QTest::mouseRelease(viewport(), Qt::LeftButton, modifiers, to);
    }

    void wheelUp()
    {
        QWheelEvent turn(at(0, 0), {}, {}, {0, 120}, {}, {}, Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(viewport(), &turn);
    }

    QString copied()
    {
        QTest::keyClick(this, Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
        return QGuiApplication::clipboard()->text();
    }

private:
    QRect m_home = inputMethodQuery(Qt::ImCursorRectangle).toRect();
    QByteArray m_sent;
};

QByteArray numberedLines(int count)
{
    QByteArray lines;
    for (int number = 0; number < count; ++number)
        lines += "line" + QByteArray::number(number) + "\r\n";
    return lines;
}

QByteArray randomOutput(std::mt19937 &random)
{
    const auto pick = [&](const QByteArrayList &choices) {
        return choices.at(qsizetype(random() % choices.size()));
    };
    switch (random() % 6) {
    case 0:
        return {1, char(random())};
    case 1:
        return pick({"x", "训", "\u0301", "\u3099", "\xc2\x85", "😀", "\r\n", "\t", "\b", "\x0e"})
            .repeated(1 + qsizetype(random() % 30));
    case 2:
        return "\x1b" +
               pick({"7", "8", "D", "E", "H", "M", "N", "c", "#6", "#8", "(0", "]0;", "P"});
    case 3:
        return "\x1b[" + pick({"?6", "?7", "?47", "?69", "?1003", "?1048", "?1049", "4"}) +
               pick({"h", "l"});
    default:
        QByteArray bytes = "\x1b[" + pick({"", "", "", "", "?", ">"});
        for (auto left = random() % 16 == 0 ? 40 : random() % 3; left > 0; --left) {
            bytes += pick({"", "0", "1", "2", "3", "5", "9", "38", "41", "99999999999999999999"});
            bytes += left > 1 ? pick({";", ";", ":"}) : QByteArray();
        }
        return bytes + char('@' + random() % 63);
    }
}

} // namespace td::test

using namespace td::test;

class TerminalTest : public QObject
{
    Q_OBJECT

private slots:
    void outputLooksTheSameHoweverItIsCut()
    {
        const QByteArray output = "\x1b[1;32m训练\x1b[m e\u0301😀\x1b]0;标题\a\r\n10%\r100%\xff";
        for (qsizetype size = 1; size <= output.size(); ++size) {
            ui::TerminalView view;
            for (qsizetype start = 0; start < output.size(); start += size)
                view.feed(output.mid(start, size));
            QCOMPARE(view.property("text").toString(), u"训练 e\u0301😀\n100%\ufffd");
        }
    }

    void sequencesEditTheScreen()
    {
        const std::pair<const char *, const char *> cases[] = {
            {"abcd\r\x1b[2P", "cd"},
            {"abcd\r\x1b[2@", "  abcd"},
            {"abcd\b\b\x1b[K", "ab"},
            {"训练\x1b[2Gx", " x练"},
            {"\x1b[9b-\x1b[3b", "----"},
            {"\x1b(0q\x1b(Bq训", "─q训"},
            {"a\r\nb\r\nc\x1b[2;3r\x1b[3H\nd", "a\nc\nd"},
            {"a\r\nb\x1b[H\x1b[L", "\na\nb"},
            {"a\n\n\n\n\n\n\x1b[H\x1b[2J\x1b[3Jb", "b"},
            {"a\x1b[?1049hb\x1b[?1049lc", "ac"}};
        for (const auto &[output, shown] : cases) {
            Terminal view;
            view.feed(output);
            QCOMPARE(view.text(), QString::fromUtf8(shown));
        }
    }

    void coloursAreDrawn()
    {
        Terminal view;
        view.feed("\x1b[48;2;1;2;3m \x1b[48;5;196m \x1b[m\x1b[7;38;2;4;5;6m \x1b[m ");
        const QImage image = view.grab().toImage();
        const auto shown = [&](int column) {
            return image.pixelColor(view.at(column, 0) * image.devicePixelRatio());
        };
        QCOMPARE(shown(0), QColor(1, 2, 3));
        QCOMPARE(shown(1), QColor(255, 0, 0));
        QCOMPARE(shown(2), QColor(4, 5, 6));
        QCOMPARE(shown(3), shown(10));
    }

    void keysAreSentAsXtermSendsThem()
    {
        const std::pair<QKeyCombination, QByteArray> cases[] = {
            {Qt::Key_Tab, "\t"},
            {Qt::SHIFT | Qt::Key_Backtab, "\x1b[Z"},
            {Qt::Key_Escape, "\x1b"},
            {Qt::Key_Up, "\x1b[A"},
            {Qt::CTRL | Qt::Key_Left, "\x1b[1;5D"},
            {Qt::Key_F1, "\x1bOP"},
            {Qt::Key_F5, "\x1b[15~"},
            {Qt::CTRL | Qt::Key_C, "\x03"},
            {Qt::CTRL | Qt::Key_Space, QByteArray(1, '\0')},
            {Qt::ALT | Qt::Key_X, "\x1bx"}};
        Terminal view;
        for (const auto &[keys, bytes] : cases) {
            QTest::keyClick(&view, keys.key(), keys.keyboardModifiers());
            QCOMPARE(view.takeSent(), bytes);
        }
        view.feed("\x1b[?1h");
        QTest::keyClick(&view, Qt::Key_Up);
        QCOMPARE(view.takeSent(), "\x1bOA");
    }

    void shortcutsDoNotStealKeys()
    {
        Terminal view;
        bool stolen = false;
        new QShortcut(Qt::CTRL | Qt::Key_R, &view, [&] { stolen = true; });
        view.activateWindow();
        view.setFocus();
        QTRY_VERIFY(view.hasFocus());
        QTest::keyClick(&view, Qt::Key_R, Qt::ControlModifier);
        QCOMPARE(view.takeSent(), "\x12");
        QVERIFY(!stolen);
    }

    void anInputMethodSendsOnlyWhatItCommits()
    {
        Terminal view;
        view.feed("训");
        QVERIFY(view.inputMethodQuery(Qt::ImCursorRectangle).toRect().contains(view.at(2, 0)));
        const QImage before = view.grab().toImage();
        QInputMethodEvent composing(u"lian"_s, {});
        QCoreApplication::sendEvent(&view, &composing);
        QVERIFY(view.grab().toImage() != before);
        QInputMethodEvent done;
        done.setCommitString(u"练"_s);
        QCoreApplication::sendEvent(&view, &done);
        QCOMPARE(view.takeSent(), "练");
    }

    void theScrollbackKeepsItsEndAndItsPlace()
    {
        Terminal view;
        const QScrollBar *bar = view.verticalScrollBar();
        view.feed(numberedLines(10100));
        QCOMPARE(bar->value(), 10000);
        QVERIFY(view.text().startsWith(u"line96\n"));
        QTest::keyClick(&view, Qt::Key_PageUp, Qt::ShiftModifier);
        view.wheelUp();
        view.feed(numberedLines(50));
        QTest::mouseDClick(view.viewport(), Qt::LeftButton, {}, view.at(1, 0));
        QCOMPARE(view.copied(), u"line10088");
        QTest::keyClick(&view, Qt::Key_A);
        QCOMPARE(bar->value(), bar->maximum());
        view.reset();
        QCOMPARE(view.text(), QString());
        QCOMPARE(bar->maximum(), 0);
    }

    void resizingLosesNoText()
    {
        Terminal view;
        QSize told;
        connect(&view, &Terminal::gridResized, this, [&](QSize grid) { told = grid; });
        view.feed(numberedLines(9) + "$ ");
        const QString before = view.text();
        view.feed("\x1b[?1049h");
        view.setGrid({16, 4});
        QCOMPARE(told, QSize(16, 4));
        view.setGrid({30, 8});
        view.feed("\x1b[?1049lx");
        QCOMPARE(view.text(), before + u" x"_s);
    }

    void aSelectionTakesWholeCharactersAndJoinsWrappedLines()
    {
        Terminal view;
        view.feed("训练 a/long/path/that/wraps\r\nnext");
        view.drag(view.at(2, 2), view.at(3, 0));
        QCOMPARE(view.copied(), u"练 a/long/path/that/wraps\nne");
        QTest::mouseDClick(view.viewport(), Qt::LeftButton, {}, view.at(1, 1));
        QCOMPARE(view.copied(), u"a/long/path/that/wraps");
    }

    void pastedTextCannotEndItsBrackets()
    {
        Terminal view;
        QGuiApplication::clipboard()->setText(u"a\r\n\x1b[201~\x03\t训\n"_s);
        QTest::keyClick(&view, Qt::Key_V, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(view.takeSent(), "a\r[201~\t训\r");
        view.feed("\x1b[?2004h");
        QContextMenuEvent request(QContextMenuEvent::Mouse, view.at(0, 0), {});
        QCoreApplication::sendEvent(view.viewport(), &request);
        auto *menu = view.findChild<QMenu *>();
        QVERIFY(menu);
        menu->actions().at(1)->trigger();
        QCOMPARE(view.takeSent(), "\x1b[200~a\r[201~\t训\r\x1b[201~");
    }

    void theMouseGoesToAProgramThatAsksUnlessShiftIsHeld()
    {
        Terminal view;
        view.feed("\x1b[?1049hword");
        view.wheelUp();
        QCOMPARE(view.takeSent(), "\x1b[A\x1b[A\x1b[A");
        view.feed("\x1b[?1006;1002h");
        view.drag(view.at(0, 0), view.at(2, 1));
        view.wheelUp();
        QCOMPARE(view.takeSent(), "\x1b[<0;1;1M\x1b[<32;3;2M\x1b[<0;3;2m\x1b[<64;1;1M");
        view.drag(view.at(0, 0), view.at(3, 0), Qt::ShiftModifier);
        QCOMPARE(view.copied(), u"wor");
        QCOMPARE(view.takeSent(), "");
    }

    void outputReachesNeitherClipboardNorTitle()
    {
        Terminal view;
        QGuiApplication::clipboard()->setText(u"mine"_s);
        view.feed("\x1b]52;c;eA==\a\x1b]52;c;?\a\x1b]2;title\x1b\\\x1b[21t\x1bP$qm\x1b\\ok");
        QCOMPARE(QGuiApplication::clipboard()->text(), u"mine");
        QCOMPARE(view.windowTitle(), QString());
        QCOMPARE(view.takeSent(), "");
        QCOMPARE(view.text(), u"ok");
    }

    void noOutputOrSizeBreaksIt()
    {
        std::mt19937 random(7);
        Terminal view;
        for (int round = 0; round < 300; ++round) {
            for (int piece = 0; piece < 100; ++piece)
                view.feed(randomOutput(random));
            view.drag(view.at(0, 0), view.at(int(random() % 9), 1));
            view.resize(int(random() % 300), int(random() % 200));
            QCoreApplication::processEvents();
        }
        view.feed("\x18\033c\x1b[3Jok");
        QCOMPARE(view.text(), u"ok");
    }
};

TD_TEST_CLASS(TerminalTest);
#include "TerminalTest.moc"

#include "ui/terminal/Emulator.h"

#include <algorithm>

namespace td::ui::terminal {
namespace {

// libvterm decodes text into a buffer on the stack, or one of a fixed size.
constexpr size_t kMaxRun = 200;
// libvterm collects combining characters without limit.
constexpr int kMaxMarks = 4;

namespace mode {
constexpr int kCursorKeys = 1;
constexpr int kOldAlternate = 47;
constexpr int kSideMargins = 69;
constexpr int kMouse = 1000;
constexpr int kAlternate = 1047;
constexpr int kAlternateWithCursor = 1049;
} // namespace mode

bool isOneOf(char character, QByteArrayView choices)
{
    return choices.contains(character);
}

/// Whether libvterm may join it to the character before, by its older Unicode tables.
bool mayCombine(char32_t character)
{
    return character >= 0x300 &&
           (QChar::isMark(character) || QChar::category(character) == QChar::Other_Format ||
            (character >= 0x1160 && character <= 0x11ff) || character == 0x6de);
}

} // namespace

void Emulator::feed(const QByteArray &bytes)
{
    m_parser.parse(bytes, *this);
    flushText();
}

void Emulator::resize(QSize size)
{
    QPoint cursor = m_vterm.cursor();
    QPoint &main = screen().isAlternate() ? m_mainCursor : cursor;
    main.setY(m_vterm.screen().resize(size, main.y()));
    // libvterm would keep a region that starts below the new last row.
    if (std::exchange(m_hasScrollRegion, false)) {
        m_vterm.write("\x1b[r");
        moveCursor({cursor.x(), 0});
    }
    m_vterm.setSize(size);
    m_vterm.breakText();
    moveCursor({m_vterm.cursor().x(), cursor.y()});
}

void Emulator::print(char32_t character)
{
    if (mayCombine(character)) {
        if (m_markCount == kMaxMarks)
            return;
        ++m_markCount;
    } else {
        if (m_text.size() >= kMaxRun)
            flushText();
        m_markCount = 0;
        m_lastBase = character;
    }
    m_text += character;
}

void Emulator::control(char code)
{
    if (!isOneOf(code, "\b\t\n\v\f\r\x0e\x0f"))
        return;
    flushText();
    m_vterm.breakText();
    m_vterm.write({&code, 1});
}

void Emulator::escape(char intermediate, char command)
{
    flushText();
    if (isOneOf(intermediate, "()") && isOneOf(command, "0AB")) {
        m_vterm.write(QByteArray("\x1b").append(intermediate).append(command));
        return;
    }
    if (intermediate != 0 || !isOneOf(command, "78=>DEHMc"))
        return;
    m_vterm.breakText();
    if (command == 'c') {
        for (const int kept : {mode::kCursorKeys, mode::kMouse, mode::kAlternate})
            setPrivateMode(kept, false);
    }
    m_vterm.write(QByteArray("\x1b").append(command));
    // The cursor may have been saved on a larger screen. Any control sequence makes libvterm clamp
    // it, and this one does nothing else.
    if (command == '8')
        m_vterm.write("\x1b[0n");
}

void Emulator::sequence(const Sequence &sequence)
{
    flushText();
    const char command = sequence.command;
    const int first = sequence.parameters.first().value;
    if (sequence.intermediate != 0) {
        const bool setsCursorShape = sequence.intermediate == ' ' && command == 'q';
        if (setsCursorShape && sequence.leader == 0)
            m_vterm.write(sequence.toBytes());
    } else if (sequence.leader == '?' && isOneOf(command, "hl")) {
        // libvterm 0.1 heeds only the first mode of a list.
        for (const Sequence::Parameter &parameter : sequence.parameters)
            setPrivateMode(parameter.value, command == 'h');
    } else if (sequence.leader != 0) {
        if (isOneOf(command, "cnJK"))
            m_vterm.write(sequence.toBytes());
    } else if (command == 'b') {
        repeatLast(first);
    } else if (isOneOf(command, "su")) {
        escape(0, command == 's' ? '7' : '8');
    } else if (command == 'J' && first == 3) {
        m_vterm.screen().clearHistory();
    } else {
        m_hasScrollRegion |= command == 'r';
        if (!isOneOf(command, "mK"))
            m_vterm.breakText();
        m_vterm.write(sequence.toBytes());
    }
}

void Emulator::flushText()
{
    if (m_text.empty())
        return;
    m_vterm.write(QString::fromStdU32String(m_text).toUtf8());
    m_text.clear();
}

/// libvterm's own REP never ends unless a character of some width came before.
void Emulator::repeatLast(int count)
{
    if (m_lastBase == 0)
        return;
    const int room = screen().size().width() - m_vterm.cursor().x();
    for (int left = std::max(1, std::min(count, room)); left > 0; --left)
        print(m_lastBase);
}

void Emulator::setPrivateMode(int mode, bool on)
{
    if (mode == Sequence::kMissing || mode == mode::kSideMargins)
        return;
    if (mode == mode::kCursorKeys)
        m_applicationCursorKeys = on;
    if (mode == mode::kOldAlternate)
        mode = mode::kAlternate;
    const bool wasAlternate = screen().isAlternate();
    if (!wasAlternate)
        m_mainCursor = m_vterm.cursor();
    m_vterm.write(QByteArray("\x1b[?").append(QByteArray::number(mode)).append(on ? 'h' : 'l'));
    // A resize may have moved the main screen's lines since libvterm saved the cursor.
    if (mode == mode::kAlternateWithCursor && wasAlternate && !on)
        moveCursor(m_mainCursor);
}

void Emulator::moveCursor(QPoint position)
{
    // Even a move to the same cell would cancel a wrap that is due.
    if (position != m_vterm.cursor()) {
        m_vterm.write(
            Sequence{.parameters = {{position.y() + 1}, {position.x() + 1}}, .command = 'H'}
                .toBytes());
    }
}

} // namespace td::ui::terminal

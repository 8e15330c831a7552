#include "ui/terminal/Keys.h"

#include "core/base/Tr.h"

#include <optional>

namespace td::ui::terminal {
namespace {

struct SpecialKey
{
    Qt::Key key;
    int number;
    char command;
};

constexpr SpecialKey kSpecialKeys[] = {
    {Qt::Key_Up, 1, 'A'},       {Qt::Key_Down, 1, 'B'},   {Qt::Key_Right, 1, 'C'},
    {Qt::Key_Left, 1, 'D'},     {Qt::Key_Home, 1, 'H'},   {Qt::Key_End, 1, 'F'},
    {Qt::Key_Insert, 2, '~'},   {Qt::Key_Delete, 3, '~'}, {Qt::Key_PageUp, 5, '~'},
    {Qt::Key_PageDown, 6, '~'}, {Qt::Key_F1, 1, 'P'},     {Qt::Key_F2, 1, 'Q'},
    {Qt::Key_F3, 1, 'R'},       {Qt::Key_F4, 1, 'S'},     {Qt::Key_F5, 15, '~'},
    {Qt::Key_F6, 17, '~'},      {Qt::Key_F7, 18, '~'},    {Qt::Key_F8, 19, '~'},
    {Qt::Key_F9, 20, '~'},      {Qt::Key_F10, 21, '~'},   {Qt::Key_F11, 23, '~'},
    {Qt::Key_F12, 24, '~'}};

QByteArray bytesOf(SpecialKey special, Qt::KeyboardModifiers modifiers, bool applicationCursorKeys)
{
    const int held = (modifiers.testFlag(Qt::ShiftModifier) ? 1 : 0) +
                     (modifiers.testFlag(Qt::AltModifier) ? 2 : 0) +
                     (modifiers.testFlag(Qt::ControlModifier) ? 4 : 0);
    QByteArray bytes = "\x1b[";
    if (held != 0)
        bytes += QByteArray::number(special.number) + ';' + QByteArray::number(held + 1);
    else if (special.command == '~')
        bytes += QByteArray::number(special.number);
    else if (applicationCursorKeys || special.key >= Qt::Key_F1)
        bytes = "\x1bO";
    return bytes + special.command;
}

std::optional<char> controlCodeOf(Qt::Key key)
{
    if (key >= Qt::Key_At && key <= Qt::Key_Underscore)
        return char(key - Qt::Key_At);
    if (key >= Qt::Key_3 && key <= Qt::Key_7)
        return char(0x1b + key - Qt::Key_3);
    if (key == Qt::Key_Space || key == Qt::Key_2)
        return '\0';
    if (key == Qt::Key_Slash || key == Qt::Key_Minus)
        return '\x1f';
    if (key == Qt::Key_8 || key == Qt::Key_Question)
        return '\x7f';
    if (key == Qt::Key_Backspace)
        return '\b';
    return std::nullopt;
}

QByteArray bytesWithoutAlt(QKeyCombination keys, const QString &text)
{
    const std::optional<char> code = controlCodeOf(keys.key());
    if (code && keys.keyboardModifiers().testFlag(Qt::ControlModifier))
        return {1, *code};
    switch (keys.key()) {
    case Qt::Key_Return:
    case Qt::Key_Enter:
        return "\r";
    case Qt::Key_Backspace:
        return "\x7f";
    case Qt::Key_Escape:
        return "\x1b";
    case Qt::Key_Tab:
        return keys.keyboardModifiers().testFlag(Qt::ShiftModifier) ? "\x1b[Z" : "\t";
    case Qt::Key_Backtab:
        return "\x1b[Z";
    default:
        return text.toUtf8();
    }
}

} // namespace

QByteArray bytesForKey(QKeyCombination keys, const QString &text, bool applicationCursorKeys)
{
    for (const SpecialKey &special : kSpecialKeys) {
        if (special.key == keys.key())
            return bytesOf(special, keys.keyboardModifiers(), applicationCursorKeys);
    }
    QByteArray bytes = bytesWithoutAlt(keys, text);
    if (!bytes.isEmpty() && keys.keyboardModifiers().testFlag(Qt::AltModifier))
        bytes.prepend('\x1b');
    return bytes;
}

QByteArray bytesForPaste(QString text)
{
    text.replace(u"\r\n"_s, u"\r"_s).replace(u'\n', u'\r');
    text.removeIf([](QChar character) {
        return character.category() == QChar::Other_Control && character != u'\r' &&
               character != u'\t';
    });
    return text.toUtf8();
}

} // namespace td::ui::terminal

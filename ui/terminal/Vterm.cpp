#include "ui/terminal/Vterm.h"

#include <vterm.h>

#include <algorithm>

namespace td::ui::terminal {
namespace {

QRect areaOf(VTermRect rect)
{
    return {rect.start_col, rect.start_row, std::max(0, rect.end_col - rect.start_col),
            std::max(0, rect.end_row - rect.start_row)};
}

Ink inkOf(const VTermColor &color)
{
    if ((color.type & VTERM_COLOR_DEFAULT_MASK) != 0)
        return {};
    if (VTERM_COLOR_IS_INDEXED(&color))
        return {Ink::Indexed, {color.indexed.idx}};
    return {Ink::Rgb, {color.rgb.red, color.rgb.green, color.rgb.blue}};
}

} // namespace

struct Vterm::Callbacks
{
    static Vterm &of(void *user) { return *static_cast<Vterm *>(user); }

    static int putGlyph(VTermGlyphInfo *glyph, VTermPos position, void *user)
    {
        Vterm &vterm = of(user);
        // A combining character with nothing to combine with.
        if (glyph->width < 1 || glyph->chars[0] == 0)
            return 1;
        Cell cell{.base = glyph->chars[0], .pen = vterm.m_pen};
        cell.width = glyph->width > 1 ? 2 : 1;
        for (size_t index = 0; index < cell.marks.size(); ++index) {
            const char32_t mark = glyph->chars[index + 1];
            if (mark == 0 || QChar::requiresSurrogates(mark))
                break;
            cell.marks[index] = char16_t(mark);
        }
        if (position.col == 0 && vterm.m_edgeRow == position.row - 1)
            vterm.m_screen.markWrapped(position.row - 1);
        vterm.m_screen.put({position.col, position.row}, cell);
        // A wide character wraps when one column is still free.
        const bool isAtEdge = position.col + cell.width >= vterm.m_screen.size().width() - 1;
        vterm.m_edgeRow = isAtEdge ? std::optional(position.row) : std::nullopt;
        return 1;
    }

    static int scroll(VTermRect rect, int rows, int columns, void *user)
    {
        Vterm &vterm = of(user);
        if (columns != 0)
            vterm.m_screen.shift(areaOf(rect), columns, vterm.m_pen.background);
        if (rows != 0)
            vterm.m_screen.scroll(areaOf(rect), rows, vterm.m_pen.background);
        if (vterm.m_edgeRow)
            *vterm.m_edgeRow -= rows;
        return 1;
    }

    static int erase(VTermRect rect, int /*selective*/, void *user)
    {
        of(user).m_screen.erase(areaOf(rect), of(user).m_pen.background);
        return 1;
    }

    static int setPen(VTermAttr attribute, VTermValue *value, void *user)
    {
        Pen &pen = of(user).m_pen;
        if (attribute == VTERM_ATTR_BOLD)
            pen.bold = value->boolean != 0;
        else if (attribute == VTERM_ATTR_ITALIC)
            pen.italic = value->boolean != 0;
        else if (attribute == VTERM_ATTR_UNDERLINE)
            pen.underline = value->number != 0;
        else if (attribute == VTERM_ATTR_STRIKE)
            pen.strike = value->boolean != 0;
        else if (attribute == VTERM_ATTR_REVERSE)
            pen.reverse = value->boolean != 0;
        else if (attribute == VTERM_ATTR_FOREGROUND)
            pen.foreground = inkOf(value->color);
        else if (attribute == VTERM_ATTR_BACKGROUND)
            pen.background = inkOf(value->color);
        return 1;
    }

    static int setProperty(VTermProp property, VTermValue *value, void *user)
    {
        Vterm &vterm = of(user);
        if (property == VTERM_PROP_ALTSCREEN)
            vterm.m_screen.setAlternate(value->boolean != 0);
        else if (property == VTERM_PROP_MOUSE)
            vterm.m_wantsMouse = value->number != VTERM_PROP_MOUSE_NONE;
        else if (property == VTERM_PROP_CURSORVISIBLE)
            vterm.m_showsCursor = value->boolean != 0;
        else if (property == VTERM_PROP_CURSORSHAPE)
            vterm.m_cursorShape = CursorShape(std::clamp(value->number, 1, 3));
        return 1;
    }

    static void reply(const char *bytes, size_t size, void *user)
    {
        of(user).m_replies.append(bytes, qsizetype(size));
    }

    static VTermStateCallbacks table()
    {
        VTermStateCallbacks callbacks{};
        callbacks.putglyph = putGlyph;
        callbacks.scrollrect = scroll;
        callbacks.erase = erase;
        callbacks.setpenattr = setPen;
        callbacks.settermprop = setProperty;
        return callbacks;
    }
};

Vterm::Vterm(QSize size) : m_screen(size), m_vterm(vterm_new(kMaxSize.height(), size.width()))
{
    static const VTermStateCallbacks callbacks = Callbacks::table();
    vterm_set_utf8(m_vterm.get(), 1);
    vterm_output_set_callback(m_vterm.get(), Callbacks::reply, this);
    VTermState *state = vterm_obtain_state(m_vterm.get());
    vterm_state_set_callbacks(state, &callbacks, this);
    vterm_state_reset(state, 1);
    // It starts at the greatest height because libvterm 0.3.3 never grows its table of rows.
    setSize(size);
    // Until a cursor has been saved, restoring one would hide it.
    write("\0337");
}

void Vterm::release(VTerm *vterm)
{
    vterm_free(vterm);
}

QPoint Vterm::cursor() const
{
    VTermPos position{};
    vterm_state_get_cursorpos(vterm_obtain_state(m_vterm.get()), &position);
    return {position.col, position.row};
}

CursorShape Vterm::cursorShape() const
{
    return m_showsCursor ? m_cursorShape : CursorShape::Hidden;
}

void Vterm::write(QByteArrayView bytes)
{
    vterm_input_write(m_vterm.get(), bytes.data(), size_t(bytes.size()));
}

void Vterm::setSize(QSize size)
{
    vterm_set_size(m_vterm.get(), size.height(), size.width());
}

void Vterm::reportMouse(QPoint cell, Button button, bool pressed, Qt::KeyboardModifiers modifiers)
{
    const auto held = VTermModifier((modifiers.testFlag(Qt::AltModifier) ? VTERM_MOD_ALT : 0) |
                                    (modifiers.testFlag(Qt::ControlModifier) ? VTERM_MOD_CTRL : 0));
    vterm_mouse_move(m_vterm.get(), cell.y(), cell.x(), held);
    if (button != Button::None)
        vterm_mouse_button(m_vterm.get(), int(button), pressed, held);
}

void Vterm::reportFocus(bool focused)
{
    (focused ? vterm_state_focus_in : vterm_state_focus_out)(vterm_obtain_state(m_vterm.get()));
}

void Vterm::reportPaste(const QByteArray &text)
{
    vterm_keyboard_start_paste(m_vterm.get());
    m_replies += text;
    vterm_keyboard_end_paste(m_vterm.get());
}

} // namespace td::ui::terminal

#pragma once

#include "core/base/Owned.h"
#include "ui/terminal/Screen.h"

#include <QByteArray>

#include <optional>
#include <utility>

struct VTerm;

namespace td::ui::terminal {

enum class CursorShape { Hidden, Block, Underline, Bar };
/// Numbered as the mouse protocols do.
enum class Button { None, Left, Middle, Right, WheelUp, WheelDown };

/// libvterm's state machine, writing to a Screen. Only Emulator knows what it can safely be given.
class Vterm
{
    Q_DISABLE_COPY_MOVE(Vterm)

public:
    static constexpr QSize kMinSize{2, 2};
    static constexpr QSize kMaxSize{1000, 500};

    explicit Vterm(QSize size);
    ~Vterm() = default;

    Screen &screen() { return m_screen; }
    [[nodiscard]] const Screen &screen() const { return m_screen; }
    [[nodiscard]] QPoint cursor() const;
    [[nodiscard]] CursorShape cursorShape() const;
    [[nodiscard]] bool wantsMouse() const { return m_wantsMouse; }

    void write(QByteArrayView bytes);
    /// Says that the next character does not continue the text before it.
    void breakText() { m_edgeRow.reset(); }
    void setSize(QSize size);

    void reportMouse(QPoint cell, Button button, bool pressed, Qt::KeyboardModifiers modifiers);
    void reportFocus(bool focused);
    void reportPaste(const QByteArray &text);
    /// What is to be sent to the program: reports, and answers to its questions.
    QByteArray takeReplies() { return std::exchange(m_replies, {}); }

private:
    struct Callbacks;
    static void release(VTerm *vterm);

    Screen m_screen;
    Pen m_pen;
    QByteArray m_replies;
    std::optional<int> m_edgeRow; ///< Set while the last character is at the right edge.
    CursorShape m_cursorShape = CursorShape::Block;
    bool m_showsCursor = true;
    bool m_wantsMouse = false;
    Owned<VTerm, release> m_vterm;
};

} // namespace td::ui::terminal

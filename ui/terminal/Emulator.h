#pragma once

#include "ui/terminal/OutputParser.h"
#include "ui/terminal/Vterm.h"

#include <string>

namespace td::ui::terminal {

/// Runs untrusted output on a Vterm. libvterm crashes or loops on some input, so it is given only
/// known sequences, and its cursor and scroll region are kept on the screen.
class Emulator : private OutputParser::Handler
{
public:
    explicit Emulator(QSize size) : m_vterm(size) {}

    Vterm &vterm() { return m_vterm; }
    [[nodiscard]] const Screen &screen() const { return m_vterm.screen(); }
    [[nodiscard]] bool hasApplicationCursorKeys() const { return m_applicationCursorKeys; }

    void feed(const QByteArray &bytes);
    /// The size must be between Vterm::kMinSize and Vterm::kMaxSize.
    void resize(QSize size);

private:
    void print(char32_t character) override;
    void control(char code) override;
    void escape(char intermediate, char command) override;
    void sequence(const Sequence &sequence) override;

    void flushText();
    void repeatLast(int count);
    void setPrivateMode(int mode, bool on);
    void moveCursor(QPoint position);

    Vterm m_vterm;
    OutputParser m_parser;
    std::u32string m_text; ///< Not written to libvterm yet.
    char32_t m_lastBase = 0;
    int m_markCount = 0;
    QPoint m_mainCursor; ///< Where the main screen's cursor waits while the alternate one shows.
    bool m_applicationCursorKeys = false;
    bool m_hasScrollRegion = false;
};

} // namespace td::ui::terminal

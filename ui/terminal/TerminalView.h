#pragma once

#include "ui/terminal/Emulator.h"
#include "ui/terminal/Links.h"
#include "ui/terminal/Renderer.h"

#include <QAbstractScrollArea>
#include <QClipboard>
#include <QInputEvent>
#include <QKeySequence>
#include <QTimer>

#include <functional>

namespace td::ui {

/// A terminal for TERM=xterm-256color: it shows the bytes it is fed, and emits those to send back.
/// Output is untrusted, and can reach neither the clipboard nor the window's title.
class TerminalView : public QAbstractScrollArea
{
    Q_OBJECT
    Q_PROPERTY(QString text READ text)

public:
    explicit TerminalView(QWidget *parent = nullptr);

    void feed(const QByteArray &bytes);
    /// Writes dim text of the app's own. Call reset() before the first real output.
    void feedHint(const QString &text) { feed("\x1b[2m" + text.toUtf8()); }
    void pasteText(const QString &text);
    /// Forgets the screen, the scrollback and every mode.
    void reset();
    /// These work as the window's shortcuts. All other keys go to the program.
    void reserveKeys(const QList<QKeySequence> &keys) { m_reservedKeys = keys; }
    /// Makes links of the places in the code that tracebacks and pdb name.
    void showLinks() { m_hasLinks = true; }
    /// Columns and rows.
    [[nodiscard]] QSize gridSize() const { return cells().size(); }
    /// The scrollback and the screen, without the blank lines at the end.
    [[nodiscard]] QString text() const;

    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QVariant inputMethodQuery(Qt::InputMethodQuery query) const override;

signals:
    void input(const QByteArray &bytes);
    void gridResized(QSize grid);
    void placeChosen(const td::SourcePlace &place);

protected:
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void focusInEvent(QFocusEvent *event) override;
    void focusOutEvent(QFocusEvent *event) override;
    bool focusNextPrevChild(bool next) override;
    void keyPressEvent(QKeyEvent *event) override;
    void inputMethodEvent(QInputMethodEvent *event) override;

    // In TerminalViewMouse.cpp.
    void mousePressEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;
    void contextMenuEvent(QContextMenuEvent *event) override;

private:
    enum class Drag { None, Characters, Words, Reported };

    [[nodiscard]] const terminal::Screen &cells() const { return m_emulator->screen(); }
    [[nodiscard]] terminal::Vterm &vterm() const { return m_emulator->vterm(); }
    [[nodiscard]] qint64 firstShownLine() const;
    /// In rows of the view, so below it when scrolled back.
    [[nodiscard]] QPoint shownCursor() const;
    [[nodiscard]] terminal::Span everything() const;
    [[nodiscard]] QList<terminal::SourceLink> shownLinks() const;
    void underlineLinks(QPainter &painter) const;
    /// Runs a change of the screen, following the end unless scrolled away.
    void keepingPlace(const std::function<void()> &change);
    void send(const QByteArray &bytes);
    void type(const QByteArray &bytes);
    void select(terminal::Span span);
    void copy(QClipboard::Mode mode);
    void paste(QClipboard::Mode mode);

    // In TerminalViewMouse.cpp.
    [[nodiscard]] bool programTakes(const QInputEvent *event) const;
    [[nodiscard]] terminal::Place placeAt(QPoint pixel) const;
    [[nodiscard]] std::optional<SourcePlace> linkAt(QPoint pixel) const;
    [[nodiscard]] terminal::Place gapAt(QPoint pixel) const;
    void report(const QSinglePointEvent *event, terminal::Button button, bool pressed);
    void continueDrag();

    terminal::Renderer m_renderer;
    std::unique_ptr<terminal::Emulator> m_emulator;
    QList<QKeySequence> m_reservedKeys;
    bool m_hasLinks = false;
    QString m_preedit;
    terminal::Span m_selection;
    terminal::Span m_anchor; ///< Where the drag began.
    Drag m_drag = Drag::None;
    QPoint m_pointer;
    QTimer m_dragScroll;
    int m_wheelAngle = 0; ///< What is left over from turns of less than a step.
};

/// Puts a card's border around the terminal.
QFrame *makeTerminalFrame(TerminalView *view);

} // namespace td::ui

#include "ui/terminal/TerminalView.h"

#include "ui/terminal/Keys.h"
#include "ui/terminal/Selection.h"
#include "ui/theme/Theme.h"
#include "ui/widgets/Parts.h"

#include <QGuiApplication>
#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>

namespace td::ui {

using namespace terminal;

namespace {

constexpr QSize kFirstGrid{80, 24};
constexpr int kDragScrollMs = 50;

} // namespace

TerminalView::TerminalView(QWidget *parent)
    : QAbstractScrollArea(parent),
      m_renderer(monospaceFont()),
      m_emulator(std::make_unique<Emulator>(kFirstGrid))
{
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_InputMethodEnabled);
    setInputMethodHints(Qt::ImhNoAutoUppercase | Qt::ImhNoPredictiveText);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    // A bar that came and went would change the number of columns.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    verticalScrollBar()->setRange(0, 0);
    viewport()->setCursor(Qt::IBeamCursor);
    viewport()->setMouseTracking(true);
    m_dragScroll.setInterval(kDragScrollMs);
    connect(&m_dragScroll, &QTimer::timeout, this, [this] {
        verticalScrollBar()->triggerAction(m_pointer.y() < 0 ? QScrollBar::SliderSingleStepSub
                                                             : QScrollBar::SliderSingleStepAdd);
        continueDrag();
    });
}

void TerminalView::feed(const QByteArray &bytes)
{
    const bool wasAlternate = cells().isAlternate();
    keepingPlace([&] { m_emulator->feed(bytes); });
    if (cells().isAlternate() != wasAlternate)
        select({});
    send(vterm().takeReplies());
}

void TerminalView::reset()
{
    keepingPlace([this] { m_emulator = std::make_unique<Emulator>(gridSize()); });
    select({});
}

QString TerminalView::text() const
{
    return textOf(cells(), everything());
}

QSize TerminalView::sizeHint() const
{
    return m_renderer.pixelsFor(kFirstGrid) + QSize(verticalScrollBar()->sizeHint().width(), 0);
}

QVariant TerminalView::inputMethodQuery(Qt::InputMethodQuery query) const
{
    if (query == Qt::ImCursorRectangle)
        return m_renderer.rectOf(shownCursor()).translated(viewport()->pos());
    return QAbstractScrollArea::inputMethodQuery(query);
}

bool TerminalView::event(QEvent *event)
{
    if (event->type() != QEvent::ShortcutOverride)
        return QAbstractScrollArea::event(event);
    event->setAccepted(
        !m_reservedKeys.contains(QKeySequence(static_cast<QKeyEvent *>(event)->keyCombination())));
    return true;
}

QList<SourceLink> TerminalView::shownLinks() const
{
    return m_hasLinks ? findLinks(cells(), firstShownLine(), firstShownLine() + gridSize().height())
                      : QList<SourceLink>();
}

void TerminalView::underlineLinks(QPainter &painter) const
{
    painter.setPen(theme().muted);
    for (const auto &[span, place] : shownLinks()) {
        for (qint64 line = span.start.line; line <= span.end.line; ++line) {
            const int row = int(line - firstShownLine());
            const int from = line == span.start.line ? span.start.column : 0;
            const int to = line == span.end.line ? span.end.column : gridSize().width();
            painter.drawLine(m_renderer.rectOf({from, row}).bottomLeft(),
                             m_renderer.rectOf({to - 1, row}).bottomRight());
        }
    }
}

void TerminalView::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(viewport());
    painter.setLayoutDirection(Qt::LeftToRight);
    painter.fillRect(viewport()->rect(), theme().surface);
    const qint64 first = firstShownLine();
    for (int row = 0; row < gridSize().height(); ++row)
        m_renderer.drawLine(painter, cells(), first + row, row, m_selection);
    underlineLinks(painter);

    const QPoint at = shownCursor();
    if (at.y() >= gridSize().height())
        return;
    if (m_preedit.isEmpty()) {
        m_renderer.drawCursor(painter, at, cells().line(first + at.y()).cells.value(at.x()),
                              vterm().cursorShape(), hasFocus());
    } else {
        m_renderer.drawPreedit(painter, at, m_preedit, gridSize().width());
    }
}

void TerminalView::resizeEvent(QResizeEvent * /*event*/)
{
    const QSize grid = m_renderer.gridFor(viewport()->size())
                           .expandedTo(Vterm::kMinSize)
                           .boundedTo(Vterm::kMaxSize);
    if (grid == gridSize())
        return;
    keepingPlace([&] { m_emulator->resize(grid); });
    emit gridResized(grid);
}

void TerminalView::focusInEvent(QFocusEvent * /*event*/)
{
    viewport()->update();
    vterm().reportFocus(true);
    send(vterm().takeReplies());
}

void TerminalView::focusOutEvent(QFocusEvent * /*event*/)
{
    viewport()->update();
    vterm().reportFocus(false);
    send(vterm().takeReplies());
}

bool TerminalView::focusNextPrevChild(bool next)
{
    // Refusing lets Tab through as a key, but focus must still leave a terminal that is going away.
    return (!isVisible() || !isEnabled()) && QAbstractScrollArea::focusNextPrevChild(next);
}

void TerminalView::keyPressEvent(QKeyEvent *event)
{
    const QKeyCombination keys(event->modifiers() & ~Qt::KeypadModifier, Qt::Key(event->key()));
    const bool scrolls = !cells().isAlternate();
    if (keys == (Qt::CTRL | Qt::SHIFT | Qt::Key_C))
        copy(QClipboard::Clipboard);
    else if (keys == (Qt::CTRL | Qt::SHIFT | Qt::Key_V) || keys == (Qt::SHIFT | Qt::Key_Insert))
        paste(QClipboard::Clipboard);
    else if (scrolls && keys == (Qt::SHIFT | Qt::Key_PageUp))
        verticalScrollBar()->triggerAction(QScrollBar::SliderPageStepSub);
    else if (scrolls && keys == (Qt::SHIFT | Qt::Key_PageDown))
        verticalScrollBar()->triggerAction(QScrollBar::SliderPageStepAdd);
    else
        type(bytesForKey(keys, event->text(), m_emulator->hasApplicationCursorKeys()));
}

void TerminalView::inputMethodEvent(QInputMethodEvent *event)
{
    m_preedit = event->preeditString();
    if (!m_preedit.isEmpty())
        verticalScrollBar()->triggerAction(QScrollBar::SliderToMaximum);
    viewport()->update();
    type(event->commitString().toUtf8());
}

qint64 TerminalView::firstShownLine() const
{
    return cells().topLine() - (verticalScrollBar()->maximum() - verticalScrollBar()->value());
}

QPoint TerminalView::shownCursor() const
{
    return vterm().cursor() + QPoint(0, int(cells().topLine() - firstShownLine()));
}

Span TerminalView::everything() const
{
    qint64 last = cells().topLine() + gridSize().height() - 1;
    const auto lineEnd = [&] { return Place{last, int(cells().line(last).cells.size())}; };
    while (last > cells().firstLine() && textOf(cells(), {{last, 0}, lineEnd()}).isEmpty())
        --last;
    return {{cells().firstLine(), 0}, lineEnd()};
}

void TerminalView::keepingPlace(const std::function<void()> &change)
{
    QScrollBar *bar = verticalScrollBar();
    const bool follows = bar->value() == bar->maximum();
    const qint64 shown = firstShownLine();
    change();
    const qint64 history = cells().isAlternate() ? 0 : cells().topLine() - cells().firstLine();
    bar->setRange(0, int(history));
    bar->setPageStep(gridSize().height());
    bar->setValue(
        int(follows ? history : std::clamp<qint64>(shown - cells().firstLine(), 0, history)));
    viewport()->update();
    if (hasFocus())
        QGuiApplication::inputMethod()->update(Qt::ImCursorRectangle);
}

void TerminalView::send(const QByteArray &bytes)
{
    if (!bytes.isEmpty())
        emit input(bytes);
}

void TerminalView::type(const QByteArray &bytes)
{
    if (bytes.isEmpty())
        return;
    select({});
    verticalScrollBar()->triggerAction(QScrollBar::SliderToMaximum);
    send(bytes);
}

void TerminalView::select(Span span)
{
    m_selection = span;
    viewport()->update();
}

void TerminalView::copy(QClipboard::Mode mode)
{
    if (!m_selection.isEmpty())
        QGuiApplication::clipboard()->setText(textOf(cells(), m_selection), mode);
}

void TerminalView::paste(QClipboard::Mode mode)
{
    pasteText(QGuiApplication::clipboard()->text(mode));
}

void TerminalView::pasteText(const QString &text)
{
    const QByteArray bytes = bytesForPaste(text);
    if (bytes.isEmpty())
        return;
    vterm().reportPaste(bytes);
    type(vterm().takeReplies());
}

QFrame *makeTerminalFrame(TerminalView *view)
{
    auto *frame = new QFrame;
    frame->setProperty("card", true);
    frame->setLayout(makeColumn({view}));
    frame->layout()->setContentsMargins(space::kTiny, space::kTiny, space::kTiny, space::kTiny);
    return frame;
}

} // namespace td::ui

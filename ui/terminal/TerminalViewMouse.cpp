#include "ui/terminal/TerminalView.h"

#include "ui/terminal/Keys.h"
#include "ui/terminal/Selection.h"

#include <QGuiApplication>
#include <QMenu>
#include <QMouseEvent>
#include <QScrollBar>

namespace td::ui {

using namespace terminal;

namespace {

constexpr int kLinesPerNotch = 3;

Button buttonOf(const QMouseEvent *event)
{
    switch (event->button()) {
    case Qt::LeftButton:
        return Button::Left;
    case Qt::MiddleButton:
        return Button::Middle;
    case Qt::RightButton:
        return Button::Right;
    default:
        return Button::None;
    }
}

} // namespace

void TerminalView::mousePressEvent(QMouseEvent *event)
{
    if (programTakes(event)) {
        m_drag = Drag::Reported;
        select({});
        report(event, buttonOf(event), true);
    } else if (event->button() == Qt::LeftButton) {
        m_drag = Drag::Characters;
        m_anchor = {gapAt(event->pos()), gapAt(event->pos())};
        select({});
    } else if (event->button() == Qt::MiddleButton) {
        paste(QGuiApplication::clipboard()->supportsSelection() ? QClipboard::Selection
                                                                : QClipboard::Clipboard);
    }
}

void TerminalView::mouseDoubleClickEvent(QMouseEvent *event)
{
    if (programTakes(event) || event->button() != Qt::LeftButton) {
        mousePressEvent(event);
        return;
    }
    m_drag = Drag::Words;
    m_anchor = wordAt(cells(), placeAt(event->pos()));
    select(m_anchor);
}

void TerminalView::mouseMoveEvent(QMouseEvent *event)
{
    m_pointer = event->pos();
    if (m_drag == Drag::Characters || m_drag == Drag::Words) {
        continueDrag();
        if (m_pointer.y() >= 0 && m_pointer.y() < viewport()->height())
            m_dragScroll.stop();
        else if (!m_dragScroll.isActive())
            m_dragScroll.start();
    } else if (m_drag == Drag::Reported || programTakes(event)) {
        report(event, Button::None, false);
    } else {
        viewport()->setCursor(linkAt(m_pointer) ? Qt::PointingHandCursor : Qt::IBeamCursor);
    }
}

void TerminalView::mouseReleaseEvent(QMouseEvent *event)
{
    const Drag drag = m_drag;
    if (drag != Drag::Reported || event->buttons() == Qt::NoButton)
        m_drag = Drag::None;
    m_dragScroll.stop();
    if (drag == Drag::Reported)
        report(event, buttonOf(event), false);
    else if (const auto place = linkAt(event->pos());
             place && drag == Drag::Characters && m_selection.isEmpty())
        emit placeChosen(*place);
    else if (drag != Drag::None && QGuiApplication::clipboard()->supportsSelection())
        copy(QClipboard::Selection);
}

void TerminalView::wheelEvent(QWheelEvent *event)
{
    const bool isReported = programTakes(event);
    const int stepAngle = QWheelEvent::DefaultDeltasPerStep / (isReported ? 1 : kLinesPerNotch);
    m_wheelAngle += event->angleDelta().y();
    const int steps = m_wheelAngle / stepAngle;
    m_wheelAngle %= stepAngle;
    if (isReported) {
        for (int step = 0; step < std::abs(steps); ++step)
            report(event, steps > 0 ? Button::WheelUp : Button::WheelDown, true);
    } else if (cells().isAlternate()) {
        const Qt::Key arrow = steps > 0 ? Qt::Key_Up : Qt::Key_Down;
        type(bytesForKey(arrow, {}, m_emulator->hasApplicationCursorKeys())
                 .repeated(std::abs(steps)));
    } else {
        verticalScrollBar()->setValue(verticalScrollBar()->value() - steps);
    }
    event->accept();
}

void TerminalView::contextMenuEvent(QContextMenuEvent *event)
{
    // The event of a click does not say which keys are held, but the press before it did.
    if (event->reason() == QContextMenuEvent::Mouse && m_drag == Drag::Reported)
        return;
    // The menu takes the release that would have ended a drag.
    m_drag = Drag::None;
    m_dragScroll.stop();
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("Copy"), Qt::CTRL | Qt::SHIFT | Qt::Key_C, this,
                    [this] { copy(QClipboard::Clipboard); })
        ->setEnabled(!m_selection.isEmpty());
    menu->addAction(tr("Paste"), Qt::CTRL | Qt::SHIFT | Qt::Key_V, this,
                    [this] { paste(QClipboard::Clipboard); });
    menu->addAction(tr("Select all"), this, [this] { select(everything()); });
    menu->popup(event->globalPos());
}

bool TerminalView::programTakes(const QInputEvent *event) const
{
    return vterm().wantsMouse() && !event->modifiers().testFlag(Qt::ShiftModifier) &&
           firstShownLine() == cells().topLine();
}

Place TerminalView::placeAt(QPoint pixel) const
{
    const QPoint cell = m_renderer.cellAt(pixel, gridSize());
    return {firstShownLine() + cell.y(), cell.x()};
}

std::optional<SourcePlace> TerminalView::linkAt(QPoint pixel) const
{
    for (const auto &[span, place] : shownLinks()) {
        if (span.contains(placeAt(pixel)))
            return place;
    }
    return {};
}

/// The nearest boundary between cells, as the place that follows it.
Place TerminalView::gapAt(QPoint pixel) const
{
    Place place = placeAt(pixel);
    if (pixel.x() > m_renderer.rectOf({place.column, 0}).center().x())
        ++place.column;
    return place;
}

void TerminalView::report(const QSinglePointEvent *event, Button button, bool pressed)
{
    vterm().reportMouse(m_renderer.cellAt(event->position().toPoint(), gridSize()), button, pressed,
                        event->modifiers());
    send(vterm().takeReplies());
}

void TerminalView::continueDrag()
{
    const Span reached = m_drag == Drag::Words ? wordAt(cells(), placeAt(m_pointer))
                                               : Span{gapAt(m_pointer), gapAt(m_pointer)};
    select(spanBetween(cells(), std::min(m_anchor.start, reached.start),
                       std::max(m_anchor.end, reached.end)));
}

} // namespace td::ui

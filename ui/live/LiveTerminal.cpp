#include "ui/live/LiveTerminal.h"

#include "ui/terminal/TerminalView.h"
#include "ui/widgets/Parts.h"

#include <QScopedValueRollback>
#include <QTimer>

namespace td::ui {

LiveTerminal::LiveTerminal(LiveLink &link, QString name, const QList<QKeySequence> &reserved)
    : m_link(link), m_name(std::move(name)), m_view(new TerminalView)
{
    m_view->setObjectName(m_name + u"Terminal"_s);
    m_view->reserveKeys(reserved);
    m_view->showLinks();
    setLayout(makeColumn({makeTerminalFrame(m_view)}));
    setFocusProxy(m_view);

    connect(&link, &LiveLink::told, this, &LiveTerminal::take);
    connect(&link, &LiveLink::sessionReplaced, this, [this] {
        m_view->reset();
        if (std::exchange(m_isAttached, false))
            attach();
    });
    connect(m_view, &TerminalView::placeChosen, this, &LiveTerminal::placeChosen);
    connect(m_view, &TerminalView::input, this, [this](const QByteArray &bytes) {
        if (!m_isReplaying)
            m_link.session()->type(m_name, bytes);
    });
    connect(m_view, &TerminalView::gridResized, this, [this](QSize grid) {
        if (m_isAttached)
            m_link.session()->resize(m_name, grid);
    });
}

void LiveTerminal::showEvent(QShowEvent * /*event*/)
{
    // Its lines are broken for the size that it has once it is laid out.
    QTimer::singleShot(0, this, &LiveTerminal::attach);
}

void LiveTerminal::attach()
{
    if (std::exchange(m_isAttached, true))
        return;
    m_link.session()->resize(m_name, m_view->gridSize());
    m_link.session()->attach(m_name);
}

void LiveTerminal::setHint(const QString &hint)
{
    m_showsHint = true;
    m_view->feedHint(hint);
}

void LiveTerminal::start(live::Program program)
{
    attach();
    program.terminal = m_name;
    m_link.session()->start(program);
    setFocus();
}

void LiveTerminal::take(const live::Event &event)
{
    if (const auto *output = std::get_if<live::Output>(&event);
        output && output->terminal == m_name) {
        if (std::exchange(m_showsHint, false) || output->followsGap)
            m_view->reset();
        const QScopedValueRollback replaying(m_isReplaying, output->isOld);
        m_view->feed(output->bytes);
        m_link.session()->confirm(*output);
    } else if (const auto *state = std::get_if<live::TerminalState>(&event);
               state && state->terminal == m_name) {
        m_state = *state;
        emit stateChanged();
    }
}

} // namespace td::ui

#include "ui/live/ShellTab.h"

#include "ui/live/LiveTerminal.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Parts.h"

#include <QTimer>

namespace td::ui {

ShellTab::ShellTab(LiveLink &link, const QList<QKeySequence> &reserved)
    : m_banner(new Banner(u"liveShellBanner"_s)),
      m_terminal(new LiveTerminal(link, u"shell"_s, reserved))
{
    setLayout(makeColumn({m_banner, m_terminal}));
    connect(m_terminal, &LiveTerminal::placeChosen, this, &ShellTab::placeChosen);
    connect(m_terminal, &LiveTerminal::stateChanged, this, [this] {
        if (m_terminal->state().exitCode)
            m_banner->showNotice(tr("The shell has ended."), tr("New shell"), [this] { open(); });
        else
            m_banner->clear();
    });
}

void ShellTab::showEvent(QShowEvent * /*event*/)
{
    QTimer::singleShot(0, this, &ShellTab::open);
}

void ShellTab::open()
{
    if (!m_terminal->state().isRunning)
        m_terminal->start(live::shellProgram({}));
    m_terminal->setFocus();
}

} // namespace td::ui

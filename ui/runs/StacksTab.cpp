#include "ui/runs/StacksTab.h"

#include "core/usage/Stacks.h"
#include "ui/runs/SourceOpener.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/LogView.h"
#include "ui/widgets/Parts.h"

#include <QScrollBar>

namespace td::ui {

StacksTab::StacksTab(const QList<RunRef> &parts, Workspace &workspace)
    : m_parts(parts),
      m_job(workspace.prompter()),
      m_banner(new Banner(u"stacksBanner"_s)),
      m_time(new ElidedLabel(TextRole::Muted)),
      m_view(new LogView(u"stacks"_s))
{
    QPushButton *again =
        makeButton(u"readStacksAgain"_s, tr("Look again"), Icon::Reload, ButtonKind::Flat);
    m_view->setAccessibleName(tr("Python stacks"));
    m_view->showLinks();
    QHBoxLayout *bar = makeRow({m_time, again});
    bar->setStretch(0, 1);
    setLayout(makeColumn({m_banner, wrap(bar), m_view}));
    connect(again, &QPushButton::clicked, this, &StacksTab::read);
    connect(m_view, &LogView::placeChosen, this, [this, &workspace](const SourcePlace &place) {
        if (!m_parts.isEmpty())
            openSource(workspace, m_parts.first(), place, m_banner);
    });
}

void StacksTab::read()
{
    m_banner->clear();
    m_time->setText(tr("Asking the run's processes…"));
    m_job.start(
        [parts = m_parts](const Context &context) { return readStacks(parts, context); },
        [this](const Result<QList<PythonProcess>> &processes) {
            m_time->clear();
            if (!processes) {
                m_banner->showError(processes.error(), [this] { read(); });
                return;
            }
            m_time->setText(
                tr("As of %1. The run goes on.").arg(QTime::currentTime().toString(u"HH:mm:ss")));
            m_view->reset();
            m_view->setFollowing(false);
            m_view->addOutput(describeStacks(*processes).toUtf8());
            m_view->verticalScrollBar()->setValue(0);
        });
}

} // namespace td::ui

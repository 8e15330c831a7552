#include "ui/runs/DashboardTab.h"

#include "ui/runs/DashboardPane.h"
#include "ui/widgets/Parts.h"

namespace td::ui {

namespace {

DashboardPane::Watch watchOf(const RunRef &subject)
{
    return [subject](const UrlSink &publish, const Context &context) {
        return watchDashboard(*subject.machine, subject.run, publish, context);
    };
}

} // namespace

DashboardTab::DashboardTab(const RunRef &subject, Workspace &workspace)
    : RunTab(subject),
      m_pane(new DashboardPane(workspace, subject.run.record.name, subject.run.record.dashboard,
                               watchOf(subject)))
{
    setLayout(makeColumn({m_pane}));
}

void DashboardTab::suspend()
{
    m_pane->suspend();
}

void DashboardTab::bringUpToDate()
{
    if (subject().run.record.dashboard == DashboardKind::None) {
        m_pane->showPlaceholder(tr("No dashboard"),
                                tr("To get one, set the project's dashboard to TensorBoard or "
                                   "MindInsight and run again."));
    } else if (subject().run.state() == RunState::NotStarted) {
        m_pane->showPlaceholder(tr("Not started"),
                                tr("The dashboard opens once the run has started."));
    } else {
        m_pane->setWatch(watchOf(subject())); // It matters whether the run has ended since.
        m_pane->resume();
    }
}

} // namespace td::ui

#include "ui/runs/LinkView.h"

#include "core/services/Workspace.h"
#include "core/share/Share.h"
#include "ui/runs/DashboardPane.h"
#include "ui/runs/SharedTabs.h"
#include "ui/widgets/Parts.h"
#include <QTabWidget>

namespace td::ui {

LinkView::LinkView(Workspace &workspace, const std::shared_ptr<Machine> &machine, const Link &link)
    : m_machine(machine), m_title(link.name.isEmpty() ? link.run : link.name)
{
    QLabel *title = new ElidedLabel(TextRole::Title);
    title->setObjectName(u"linkName"_s);
    title->setText(m_title);
    QLabel *summary = new ElidedLabel(TextRole::Muted);
    summary->setText(tr("%1  ·  shared with you, read-only").arg(machine->name()));
    QPushButton *close = makeButton(u"closeLink"_s, tr("Close"), Icon::Close);
    auto *pane = new DashboardPane(workspace, m_title, link.dashboard,
                                   [machine, link](const UrlSink &publish, const Context &context) {
                                       return watchLink(*machine, link, publish, context);
                                   });
    QVBoxLayout *layout = makePageLayout(this, title, summary, {close});
    if (link.filesPort == 0) {
        layout->addWidget(pane, 1);
    } else {
        // The deleter holds on to the server for as long as any job reads from it.
        const std::shared_ptr<SharedResults> results(
            new SharedResults(machine->host(), link.filesPort),
            [machine](const SharedResults *gone) { delete gone; });
        auto *tabs = new QTabWidget;
        tabs->setObjectName(u"linkTabs"_s);
        tabs->addTab(pane, tr("Dashboard"));
        tabs->addTab(new SharedCurvesTab(results), tr("Curves"));
        tabs->addTab(new SharedFilesTab(workspace, results, link.run), tr("Files"));
        layout->addWidget(tabs, 1);
    }
    connect(close, &QPushButton::clicked, this, &LinkView::closeRequested);
    pane->open(workspace.prompter());
}

} // namespace td::ui

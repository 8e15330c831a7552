#include "ui/runs/BoardTabs.h"

#include "ui/runs/DashboardPane.h"
#include "ui/widgets/Parts.h"

#include <QTabWidget>

namespace td::ui {

void addBoardTabs(QTabWidget &tabs, Workspace &workspace,
                  const QList<std::shared_ptr<Machine>> &machines,
                  const std::function<QList<RunRef>()> &runsNow)
{
    constexpr qsizetype kMostOnBoard = 250; // They are all named in one command.
    for (const auto &machine : machines) {
        const QString name = u"board "_s + machine->name();
        const QString title =
            machines.size() == 1
                ? u"TensorBoard"_s
                : Tr::tr("TensorBoard on %1").arg(withoutMnemonics(machine->name()));
        if (auto *known = tabs.findChild<DashboardPane *>(name)) {
            tabs.setTabText(tabs.indexOf(known), title);
            continue;
        }
        auto *pane =
            new DashboardPane(workspace, Tr::tr("Comparison"), DashboardKind::TensorBoard, {});
        pane->showRunList();
        pane->setObjectName(name);
        tabs.addTab(pane, title);
        QObject::connect(&tabs, &QTabWidget::currentChanged, pane, [&tabs, pane, machine, runsNow] {
            if (tabs.currentWidget() != pane)
                return;
            QList<Run> runs;
            for (const RunRef &one : runsNow()) {
                if (one.machine == machine && runs.size() < kMostOnBoard)
                    runs.append(one.run);
            }
            pane->setWatch([machine, dashboard = comparisonOf(runs)](const UrlSink &publish,
                                                                     const Context &context) {
                return watchDashboard(*machine, dashboard, publish, context);
            });
            pane->resume();
        });
    }
}

} // namespace td::ui

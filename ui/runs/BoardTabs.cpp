#include "ui/runs/BoardTabs.h"

#include "ui/runs/DashboardPane.h"

#include <QTabWidget>

namespace td::ui {

void addBoardTabs(QTabWidget &tabs, Workspace &workspace,
                  const std::function<QList<RunRef>()> &runsNow)
{
    constexpr qsizetype kMostOnBoard = 250; // They are all named in one command.
    QList<std::shared_ptr<Machine>> machines;
    for (const RunRef &one : runsNow()) {
        if (!machines.contains(one.machine))
            machines.append(one.machine);
    }
    for (const auto &machine : std::as_const(machines)) {
        auto *pane =
            new DashboardPane(workspace, Tr::tr("Comparison"), DashboardKind::TensorBoard, {});
        pane->showRunList();
        tabs.addTab(pane,
                    machines.size() == 1
                        ? u"TensorBoard"_s
                        : Tr::tr("TensorBoard on %1").arg(machine->name().replace(u'&', u"&&"_s)));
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

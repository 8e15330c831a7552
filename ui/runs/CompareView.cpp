#include "ui/runs/CompareView.h"

#include "ui/results/RunCurves.h"
#include "ui/runs/BoardTabs.h"
#include "ui/runs/DifferencesTable.h"
#include "ui/widgets/Banner.h"

#include <QTabWidget>

namespace td::ui {

CompareView::CompareView(Workspace &workspace, const QList<RunRef> &chosen)
    : m_chosen(chosen), m_curves(new RunCurves(u"compared"_s))
{
    auto *banner = new Banner(u"compareBanner"_s);
    auto *tabs = new QTabWidget;
    m_curves->setRuns(chosen);
    tabs->addTab(wrap(makeColumn({banner, m_curves})), tr("Curves"));
    tabs->addTab(new DifferencesTable(chosen), tr("Differences"));
    QList<std::shared_ptr<Machine>> machines;
    for (const RunRef &one : chosen) {
        if (!machines.contains(one.machine))
            machines.append(one.machine);
    }
    addBoardTabs(*tabs, workspace, machines, [this] { return m_chosen; });
    if (std::ranges::any_of(chosen, [](const RunRef &one) { return !one.run.isOwn; })) {
        banner->showWarning({ErrorCode::Failed,
                             tr("The files of other people's runs are usually closed to you."),
                             tr("Their curves are in the TensorBoard tab all the same.")});
    } else if (chosen.size() > RunCurves::kMostRuns) {
        banner->showWarning({ErrorCode::Failed,
                             tr("Only the first %1 runs are drawn here.").arg(RunCurves::kMostRuns),
                             tr("The TensorBoard tab has all of them.")});
    }

    QLabel *title = makeLabel(tr("Comparison"), TextRole::Title);
    QLabel *summary = new ElidedLabel(TextRole::Muted);
    summary->setObjectName(u"comparedRuns"_s);
    summary->setText(namesOfRuns(chosen).join(u"  ·  "));
    makePageLayout(this, title, summary, {})->addWidget(tabs, 1);
}

bool CompareView::update(const QList<RunRef> &chosen)
{
    const auto identity = [](const RunRef &one) {
        return std::pair(one.machine.get(), one.run.record.id);
    };
    if (!std::ranges::is_permutation(chosen, m_chosen, {}, identity, identity))
        return false;
    for (RunRef &known : m_chosen)
        known = *std::ranges::find(chosen, identity(known), identity);
    m_curves->setRuns(m_chosen);
    return true;
}

} // namespace td::ui

#include "ui/runs/GroupView.h"

#include "core/base/Files.h"
#include "core/project/Parameters.h"
#include "core/project/Trials.h"
#include "core/results/FetchBest.h"
#include "core/results/Keep.h"
#include "core/run/Purpose.h"
#include "core/run/Queue.h"
#include "core/run/SweepRecord.h"
#include "ui/projects/SweepEditor.h"
#include "ui/results/GoalPlots.h"
#include "ui/results/RunCurves.h"
#include "ui/results/TablePanel.h"
#include "ui/runs/BoardTabs.h"
#include "ui/runs/RowActions.h"
#include "ui/runs/RunGrouping.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Dialogs.h"

#include <QDir>
#include <QTabWidget>

namespace td::ui {

GroupView::GroupView(Workspace &workspace, const RunIndex &index, TableScope scope)
    : m_workspace(workspace),
      m_index(index),
      m_scope(std::move(scope)),
      m_title(new ElidedLabel(TextRole::Title)),
      m_badge(new Pill),
      m_summary(new ElidedLabel(TextRole::Muted)),
      m_best(new ElidedLabel(TextRole::Body)),
      m_pause(makeButton(u"pauseSweep"_s, {})),
      m_cancel(makeButton(u"cancelSweep"_s, tr("Stop…"), Icon::Stop, ButtonKind::Danger)),
      m_fetch(
          makeButton(u"fetchBest"_s, tr("Fetch the best"), Icon::Download, ButtonKind::Primary)),
      m_queueBanner(new Banner(u"queueBanner"_s)),
      m_banner(new Banner(u"groupBanner"_s)),
      m_actions(new RowActions(workspace, m_banner,
                               [this] { return allRunsOfRows(m_table->selectedRows()); })),
      m_tabs(new QTabWidget),
      m_table(new TablePanel(m_scope)),
      m_curves(new RunCurves(u"groupCurve"_s)),
      m_plots(new GoalPlots)
{
    m_title->setObjectName(u"groupName"_s);
    m_badge->setObjectName(u"groupState"_s);
    m_summary->setObjectName(u"groupSummary"_s);
    m_best->setObjectName(u"bestRun"_s);
    m_fetch->setToolTip(tr("Downloads the best checkpoint of the best run."));
    QPushButton *add = makeButton(u"addTrials"_s, tr("Add trials…"), Icon::Add);
    QPushButton *save =
        makeButton(u"exportTable"_s, tr("Export CSV…"), Icon::Download, ButtonKind::Flat);
    for (QAction *action : m_actions->actions())
        m_table->addRowAction(action);
    QHBoxLayout *footer = makeRow({m_best, save});
    footer->setStretch(0, 1);
    m_tabs->addTab(wrap(makeColumn({m_table, wrap(footer)})), tr("Table"));
    m_tabs->addTab(m_curves, tr("Curves"));
    m_tabs->addTab(m_plots, tr("Parameters"));
    QVBoxLayout *layout =
        makePageLayout(this, wrap(makeRow({m_title, m_badge, nullptr}, space::kMedium)), m_summary,
                       {m_pause, m_cancel, add, m_fetch});
    layout->addWidget(m_queueBanner);
    layout->addWidget(m_banner);
    layout->addWidget(m_tabs, 1);
    add->setHidden(m_scope.sweep.isEmpty());
    m_fetch->setEnabled(false);

    connect(m_table, &TablePanel::changed, this, &GroupView::updateResults);
    connect(m_tabs, &QTabWidget::currentChanged, this, &GroupView::updateResults);
    connect(m_table, &TablePanel::opened, this,
            [this](const TableRow &row) { emit m_workspace.runRequested(row.server, row.run); });
    connect(m_table, &TablePanel::starClicked, this,
            [this](const TableRow &row) { m_actions->toggleStar(allRunsOfRows({row})); });
    connect(m_pause, &QPushButton::clicked, this, &GroupView::pauseOrResume);
    connect(m_cancel, &QPushButton::clicked, this, &GroupView::confirmCancel);
    connect(add, &QPushButton::clicked, this, &GroupView::askForTrials);
    connect(m_fetch, &QPushButton::clicked, this, &GroupView::fetchBest);
    connect(save, &QPushButton::clicked, this, &GroupView::exportCsv);
    refresh();
}

void GroupView::refresh()
{
    updateHeader();
    m_table->setSources(m_index.tableSources());
}

QList<RunRef> GroupView::runsOfRows(const QList<TableRow> &rows) const
{
    QList<RunRef> runs;
    for (const TableRow &row : rows)
        runs += m_index.partsOf(RunIndex::keyOf(row.server, row.run));
    return runs;
}

QList<RunRef> GroupView::allRunsOfRows(const QList<TableRow> &rows) const
{
    QList<RunRef> runs = runsOfRows(rows);
    for (const TableRow &row : rows) {
        for (const auto &[server, run] : row.otherSeeds)
            runs += m_index.partsOf(RunIndex::keyOf(server, run));
    }
    return runs;
}

QList<RunRef> GroupView::sweepParts() const
{
    QMap<QString, RunRef> parts;
    for (const auto &[server, run] : m_index.entriesIn(m_scope)) {
        if (run->record.trial && !run->isDamaged && !parts.contains(run->record.trial->sweep))
            parts.insert(run->record.trial->sweep, {m_workspace.machine(server), *run});
    }
    return parts.values();
}

void GroupView::updateHeader()
{
    RunTally tally;
    QStringList servers;
    QString name = m_scope.project;
    for (const auto &[server, run] : m_index.entriesIn(m_scope)) {
        tally.add(*run);
        servers.append(server);
        if (!m_scope.sweep.isEmpty() && run->record.trial && !run->isDamaged)
            name = run->record.trial->sweepName;
    }
    servers.removeDuplicates();
    if (std::exchange(m_servers, servers) != servers) {
        QList<std::shared_ptr<Machine>> machines;
        for (const QString &server : std::as_const(servers))
            machines.append(m_workspace.machine(server));
        addBoardTabs(*m_tabs, m_workspace, machines, [this] { return m_index.runsIn(m_scope); });
    }
    std::ranges::transform(servers, servers.begin(), Workspace::serverTitle);
    const bool isSweep = !m_scope.sweep.isEmpty();
    QStringList facts{servers.join(u", "), tally.toText()};
    if (isSweep && tally.sweep == SweepState::Going && tally.sweepPlace > 0)
        facts.append(tr("its next trial is number %1 in the server's queue").arg(tally.sweepPlace));
    m_title->setText(name);
    m_summary->setText(servers.isEmpty() ? tr("You have no runs of this project.")
                                         : facts.join(u"  ·  "));
    m_badge->setBadge(isSweep ? tally.badge() : Badge());
    m_badge->setVisible(isSweep);

    const SweepState state = isSweep ? tally.sweep : SweepState::Going;
    if (std::exchange(m_state, state) != state) {
        m_queueBanner->clear();
        if (const auto problem = sweepProblem(state); problem && state != SweepState::Paused)
            m_queueBanner->showWarning(*problem);
    }
    setButtonText(m_pause, state == SweepState::Going ? tr("Pause") : tr("Resume"));
    m_pause->setVisible(isSweep && tally.count(RunState::Waiting) > 0 && state != SweepState::Lost);
    m_cancel->setVisible(isSweep &&
                         tally.count(RunState::Waiting) + tally.count(RunState::Running) > 0);
}

void GroupView::updateResults()
{
    constexpr qsizetype kUsualCurves = 8;
    const RunTable &table = m_table->table();
    m_fetch->setEnabled(table.bestRow >= 0);
    if (table.bestRow >= 0) {
        const TableRow &best = table.rows[table.bestRow];
        const QString text = tr("The best is %1, with %2 %3.")
                                 .arg(best.cells.first().text, table.goal.metric,
                                      best.cells[table.goalColumn].toText());
        m_best->setText(table.isGoalGuessed
                            ? text + u' ' + tr("That metric is a guess; choose another above.")
                            : text);
    } else {
        m_best->setText(table.goal.metric.isEmpty()
                            ? tr("No run has logged a loss or a score yet. A run's Curves tab says "
                                 "how to get some.")
                            : tr("No run has logged %1 yet.").arg(table.goal.metric));
    }
    if (m_tabs->currentWidget() == m_plots)
        m_plots->present(table, m_table->shownRows());
    if (m_tabs->currentWidget() != m_curves)
        return;
    // Those that are selected, or else the first of the table. Their order gives them their
    // colours.
    QList<TableRow> rows = m_table->selectedRows().mid(0, RunCurves::kMostRuns);
    for (const qsizetype row : rows.size() > 1 ? Indexes() : m_table->shownRows()) {
        const TableRow &one = table.rows[row];
        if (rows.size() < kUsualCurves && one.state != RunState::Waiting &&
            rows.value(0).run != one.run)
            rows.append(one);
    }
    std::ranges::sort(rows, {},
                      [](const TableRow &row) { return std::pair(row.run.size(), row.run); });
    m_curves->setLeading(table.goal.metric);
    m_curves->setRuns(runsOfRows(rows));
}

void GroupView::pauseOrResume()
{
    const bool pauses = m_state == SweepState::Going;
    m_actions->perform(
        pauses ? tr("Pause %1").arg(m_title->text()) : tr("Resume %1").arg(m_title->text()),
        sweepParts(), [pauses](const QList<RunRef> &parts, const Context &context) -> Result<> {
            for (const auto &[machine, trial] : parts)
                TD_CHECK((pauses ? pauseSweep : resumeSweep)(*machine, trial, context));
            return {};
        });
}

void GroupView::confirmCancel()
{
    const auto stop = [this](bool sparesRunning) {
        QList<RunRef> runs = m_index.runsIn(m_scope);
        runs.removeIf(
            [sparesRunning](const RunRef &one) { return sparesRunning && one.run.isAlive(); });
        m_actions->perform(tr("Stop %1").arg(m_title->text()), runs, stopSeveral);
    };
    QDialog *dialog = ask(this, {u"cancelDialog"_s, tr("Stop %1?").arg(m_title->text()),
                                 tr("The trials that wait will not start. Those that run can go "
                                    "on, or be stopped with time to save."),
                                 tr("Stop all"), ButtonKind::Danger});
    QPushButton *waiting =
        makeButton(u"cancelWaiting"_s, tr("Only those that wait"), {}, ButtonKind::Primary);
    waiting->setAutoDefault(false);
    addChoice(dialog, waiting);
    connect(dialog, &QDialog::accepted, this, [stop] { stop(false); });
    connect(waiting, &QPushButton::clicked, this, [stop, dialog] {
        dialog->reject();
        stop(true);
    });
}

void GroupView::askForTrials()
{
    const QList<RunRef> parts = sweepParts().mid(0, 1);
    if (parts.isEmpty())
        return;
    auto *editor = new SweepEditor(SweepEditor::Use::MoreTrials);
    editor->load({.name = {}, .params = parametersOf(parts.first().run.record.spec)});
    QDialog *dialog =
        ask(this, {u"addTrialsDialog"_s, tr("Add trials to %1").arg(m_title->text()),
                   tr("They get the same code, image and data, and go to the end of its queue."),
                   tr("Add"), ButtonKind::Primary, editor});
    dialog->setFixedSize(720, dialog->layout()->totalHeightForWidth(720) + space::kPage);
    auto *accept = dialog->findChild<QPushButton *>(u"accept"_s);
    connect(editor, &SweepEditor::edited, accept,
            [editor, accept] { accept->setEnabled(editor->trials().has_value()); });
    connect(dialog, &QDialog::accepted, this, [this, editor, parts] {
        int last = 0;
        for (const auto &[server, run] : m_index.entriesIn(m_scope))
            last = std::max(last, run->record.trial.value_or(TrialOf()).number);
        m_actions->perform(
            tr("Add trials to %1").arg(m_title->text()), parts,
            [more = Sweep{{}, editor->trials().value_or(QList<Parameters>())},
             last](const QList<RunRef> &part, const Context &context) -> Result<> {
                TD_CHECK(addTrials(*part.first().machine, part.first().run, more, last, context));
                return {};
            });
    });
}

void GroupView::fetchBest()
{
    const RunTable &table = m_table->table();
    const QList<RunRef> best =
        table.bestRow < 0 ? QList<RunRef>() : runsOfRows({table.rows[table.bestRow]});
    if (best.isEmpty())
        return;
    const RunRef &subject = best.first();
    m_banner->clear();
    m_workspace.activities().start(
        {tr("Download from %1").arg(subject.run.record.name), downloadKey(subject.run)},
        [subject, goal = table.goal,
         folder = homeFolderOf(keepRuleOf(m_workspace.settings(), subject.run))](
            const Context &context) { return fetchBestCheckpoint(subject, goal, folder, context); },
        this,
        [this](const Result<QString> &outcome) {
            if (outcome)
                m_banner->showSuccess(*outcome);
            else
                m_banner->showError(outcome.error(), [this] { fetchBest(); });
        });
}

void GroupView::exportCsv()
{
    const QDir folder(downloadsFolder(m_workspace.settings().preferences));
    choosePath(this, PathKind::NewFile, tr("Export the table"),
               folder.filePath(m_title->text().replace(u'/', u'-') + u".csv"_s),
               [this](const QString &path) {
                   m_workspace.activities().start(
                       {tr("Export the table")},
                       // Excel takes a file for UTF-8 only if it begins with this mark.
                       [path, csv = QByteArray("\xEF\xBB\xBF" + m_table->csv())](const Context &) {
                           return writeAtomically(path, csv);
                       },
                       this,
                       [this, path](const Result<> &written) {
                           if (written)
                               m_banner->showSuccess(
                                   tr("Saved the table as %1.").arg(shortPath(path)));
                           else
                               m_banner->showError(written.error());
                       });
               });
}

} // namespace td::ui

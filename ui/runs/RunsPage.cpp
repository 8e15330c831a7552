#include "ui/runs/RunsPage.h"

#include "core/run/Purpose.h"
#include "core/services/RunMonitor.h"
#include "core/services/Workspace.h"
#include "ui/runs/CompareView.h"
#include "ui/runs/GroupView.h"
#include "ui/runs/LinkView.h"
#include "ui/runs/RowActions.h"
#include "ui/runs/RunGrouping.h"
#include "ui/runs/RunView.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/EmptyState.h"

#include <QAction>
#include <QScopedValueRollback>

namespace td::ui {
namespace {

// Each costs a web page here and a command slot on its server.
constexpr int kOpenDashboards = 3;
constexpr int kKeptViews = 8;

} // namespace

RunsPage::RunsPage(Workspace &workspace)
    : ListPage(u"runs"_s, tr("Runs"),
               makeButton(u"openLink"_s, tr("Open link…"), Icon::Link, ButtonKind::Flat)),
      m_workspace(workspace),
      m_index(workspace),
      m_filter(new RunFilter),
      m_serverBanner(new Banner(u"offlineBanner"_s)),
      m_connect(makeButton(u"connectServer"_s, tr("Connect"), Icon::Connect, ButtonKind::Primary))
{
    QPushButton *projects =
        makeButton(u"goToProjects"_s, tr("Go to projects"), Icon::Folder, ButtonKind::Primary);
    QPushButton *link = makeButton(u"openFirstLink"_s, tr("Open a shared link…"), Icon::Link);
    m_noRuns = new EmptyState(Icon::Runs, {}, {}, {projects, link});
    QLabel *hint =
        makeParagraph(tr("Ctrl-click several runs to compare or delete them."), TextRole::Muted);
    hint->setContentsMargins(18, space::kSmall, space::kSmall, space::kSmall);
    auto *problem = new Banner(u"listBanner"_s);
    addBanner(problem);
    addListTools(m_filter, hint);
    const auto *actions = new RowActions(workspace, problem, [this] { return chosenRuns(); });
    for (QAction *action : actions->actions())
        addListAction(action);
    // Here Delete goes through deleteChosen(), since a single run's view can also offer to rescue
    // its files.
    actions->deleteAction()->disconnect(actions);
    connect(actions->deleteAction(), &QAction::triggered, this, &RunsPage::deleteChosen);
    m_relist.setSingleShot(true);
    m_relist.setInterval(200);
    connect(&m_relist, &QTimer::timeout, this, [this] {
        listRows();
        if (m_group && m_group->isVisible())
            m_group->refresh();
    });
    connect(&m_index, &RunIndex::metricsChanged, this, [this] {
        if (!m_relist.isActive())
            m_relist.start();
    });
    connect(m_filter, &RunFilter::changed, this, [this] {
        const QScopedValueRollback updating(m_isUpdating, true);
        listRows();
    });
    for (QPushButton *button : {link, findChild<QPushButton *>(u"openLink"_s)})
        connect(button, &QPushButton::clicked, this, &RunsPage::linkRequested);
    m_serverState = new EmptyState(Icon::Servers, {}, {}, {m_connect});
    QVBoxLayout *layout = makeColumn({m_serverBanner, m_serverState});
    layout->setStretch(1, 1);
    layout->setContentsMargins(space::kPage, space::kLarge, space::kPage, space::kLarge);
    m_serverPane = wrap(layout);
    showPane(m_serverPane);
    showPane(m_noRuns);

    connect(projects, &QPushButton::clicked, this, &RunsPage::projectsRequested);
    connect(m_connect, &QPushButton::clicked, this, [this] {
        m_workspace.monitor(m_index.find(currentKey()).server)->refresh(m_workspace.prompter());
    });
    connect(&workspace, &Workspace::serversChanged, this, &RunsPage::updateRows);
}

void RunsPage::showRun(const QString &server, const QString &runId)
{
    m_filter->showAll();
    updateRows(); // It may have been launched just now.
    const TableScope sweep{{}, runId};
    choose(m_index.entriesIn(sweep).isEmpty() ? RunIndex::keyOf(server, runId) : keyOfScope(sweep));
    listRows(); // A trial has a row only while its sweep is open.
}

void RunsPage::focusSearch()
{
    m_filter->setFocus();
}

void RunsPage::showLink(const Link &link, const SavedServer &server)
{
    const bool isSaved = m_workspace.settings().findServer(server.name);
    const Run *listed =
        isSaved ? m_index.find(RunIndex::keyOf(server.name, link.run)).run : nullptr;
    if (listed && (listed->isOwn || link.filesPort == 0)) {
        showRun(server.name, link.run);
        return;
    }
    const QString key = link.toText();
    delete m_links.value(key);
    const auto machine = isSaved ? m_workspace.machine(server.name)
                                 : Machine::remote(server, m_workspace.sshConfigFile());
    LinkView *view = m_links[key] = new LinkView(m_workspace, machine, link);
    connect(view, &LinkView::closeRequested, this, [this, key] {
        m_links.take(key)->deleteLater();
        listRows();
    });
    listRows();
    choose(key);
}

void RunsPage::showEvent(QShowEvent *event)
{
    ListPage::showEvent(event);
    m_index.followMetrics(true);
}

void RunsPage::hideEvent(QHideEvent * /*event*/)
{
    m_index.followMetrics(false);
}

void RunsPage::updateView(RunView &view, const QString &key)
{
    if (const auto [server, run] = m_index.find(key); run) {
        view.setRun(*run, m_index.partsOf(key),
                    m_workspace.monitor(server)->state() == RunMonitor::State::Online);
    }
}

void RunsPage::updateRows()
{
    m_index.update();
    for (const QString &key : m_views.keys()) {
        RunView *view = m_views[key];
        const RunIndex::Entry entry = m_index.find(key);
        if (entry.run && view->machine() == m_workspace.machine(entry.server)) {
            updateView(*view, key);
        } else if (entry.run ||
                   !view->isBusy()) { // It may still be deleting the run's other parts.
            m_recent.removeAll(key);
            m_views.take(key)->deleteLater();
        }
    }

    m_index.followMetrics(isVisible());
    const QScopedValueRollback updating(m_isUpdating, true);

    listRows();
    if (hasSeveralChosen() || !m_views.contains(currentKey()))
        showRowWhenVisible();
}

void RunsPage::listRows()
{
    QList<ListRow> rows;
    for (const auto &[key, view] : m_links.asKeyValueRange())
        rows.append({key, view->title(), view->machine()->name(), {tr("Shared"), Tone::Accent}});
    setNarrowed(m_filter->isNarrowing());
    const QList<RunFilter::Candidate> runs = m_filter->apply(m_index.candidates());
    m_listedSweeps = openSweeps();
    if (m_filter->isNarrowing()) {
        for (const RunFilter::Candidate &one : runs)
            rows.append(*one.row);
    } else {
        rows += groupedRows(runs, m_listedSweeps) + m_index.absentServers();
    }
    setRows(rows);
}

QSet<QString> RunsPage::openSweeps() const
{
    QSet<QString> sweeps;
    for (const QString &key : chosenKeys()) {
        const Run *run = m_index.find(key).run;
        sweeps.insert(run && run->record.trial ? run->record.trial->wholeSweep()
                                               : scopeOfKey(key).value_or(TableScope()).sweep);
    }
    sweeps.remove({});
    return sweeps;
}

/// A sweep's row stands for all its trials, unless other rows are chosen too.
QList<RunRef> RunsPage::chosenRuns() const
{
    QList<RunRef> runs;
    for (const QString &key : chosenKeys())
        runs += m_index.partsOf(key);
    if (const auto scope = scopeOfKey(currentKey());
        scope && !scope->sweep.isEmpty() && !hasSeveralChosen())
        runs += m_index.runsIn(*scope);
    return runs;
}

void RunsPage::deleteChosen()
{
    RunView *view = m_views.value(currentKey());
    const Run *run = m_index.find(currentKey()).run;
    if (!hasSeveralChosen() && view && run && run->isOwn && !view->isBusy() &&
        std::ranges::none_of(m_index.partsOf(currentKey()), &Run::mayGoOn, &RunRef::run)) {
        view->confirmDelete();
        return;
    }
    deleteSeveralRuns(this, m_workspace, chosenRuns());
}

void RunsPage::showComparison()
{
    QList<RunRef> parts;
    for (const QString &key : chosenKeys()) {
        if (const RunIndex::Entry entry = m_index.find(key); entry.run)
            parts.append({m_workspace.machine(entry.server), *entry.run});
    }
    if (!m_comparison || !m_comparison->update(parts)) {
        delete m_comparison;
        m_comparison = new CompareView(m_workspace, parts);
    }
    showPane(m_comparison);
}

void RunsPage::showGroup(const TableScope &scope)
{
    if (m_group && m_group->scope() == scope) {
        m_group->refresh();
    } else {
        if (m_group) // This may come from one of its own signals.
            m_group->deleteLater();
        m_group = new GroupView(m_workspace, m_index, scope);
    }
    showPane(m_group);
}

void RunsPage::showRow(const QString &key)
{
    if (openSweeps() != m_listedSweeps) // The list cannot change while it tells of its selection.
        QTimer::singleShot(0, this, &RunsPage::listRows);
    if (hasSeveralChosen()) {
        showComparison();
        return;
    }
    delete std::exchange(m_comparison, nullptr);
    if (const auto scope = scopeOfKey(key)) {
        showGroup(*scope);
        return;
    }
    if (LinkView *view = m_links.value(key)) {
        showPane(view);
        return;
    }
    const RunIndex::Entry entry = m_index.find(key);
    if (entry.server.isEmpty()) {
        if (m_filter->isNarrowing()) {
            m_noRuns->setText(tr("No run matches"), tr("The search looks at names, notes, tags, "
                                                       "owners, servers, states and commands."));
        } else {
            m_noRuns->setText(tr("No runs yet"),
                              tr("Open a project and press Run. Runs live on their server, so they "
                                 "go on when you close Traindock."));
        }
        showPane(m_noRuns);
        return;
    }
    if (!entry.run) {
        showServer(entry.server);
        return;
    }
    if (AgainView *again = m_again.value(key)) {
        showPane(again);
        return;
    }
    RunView *view = m_views.value(key);
    if (!view) {
        view = m_views[key] = new RunView(m_workspace, entry.server, *entry.run, parentOfPanes());
        connect(view, &RunView::againRequested, this,
                [this, key](const Rerun &rerun) { showAgain(key, rerun); });
        connect(view, &RunView::partChosen, this,
                [this, key](int index) { showRow(m_index.partKeys(key).value(index, key)); });
        connect(view, &RunView::tabChosen, this, [this](bool isLog) { m_prefersLog = isLog; });
        if (m_prefersLog && entry.run->isAlive() && entry.run->record.purpose != Purpose::Shell)
            view->showLog();
        updateView(*view, key);
        // A server's report or a search has led here, and not a click. Making the view and
        // showing it get a turn of the event loop each, so that the window stays responsive.
        if (m_isUpdating) {
            addPane(view);
            m_recent.append(key);
            QTimer::singleShot(10, view, [this, view, key] {
                if (currentKey() == key && currentPane() != view)
                    showRowWhenVisible();
            });
            return;
        }
    }
    showPane(view);
    m_recent.removeAll(key);
    m_recent.prepend(key);
    releaseOldViews();
}

void RunsPage::releaseOldViews()
{
    if (m_recent.size() > kOpenDashboards)
        m_views[m_recent[kOpenDashboards]]->suspend();
    for (qsizetype index = m_recent.size() - 1; index >= kKeptViews; --index) {
        if (m_views[m_recent[index]]->isDispensable())
            m_views.take(m_recent.takeAt(index))->deleteLater();
    }
}

void RunsPage::showAgain(const QString &shownKey, const Rerun &rerun)
{
    // A checkpoint is on its own server; all else starts from the first.
    const QString rowKey = m_index.partKeys(shownKey).first();
    const RunIndex::Entry entry = m_index.find(rerun.checkpoint.isEmpty() ? rowKey : shownKey);
    if (!entry.run || m_again.contains(rowKey))
        return;
    const Result<Project> project = projectOf(*entry.run);
    if (!project) {
        emit m_workspace.warned(project.error());
        return;
    }
    auto *view = m_again[rowKey] =
        new AgainView(m_workspace, entry.server, *entry.run, *project, rerun);
    const auto close = [this, view, rowKey, shownKey] {
        m_again.remove(rowKey);
        if (currentKey() == rowKey)
            showRow(shownKey);
        view->deleteLater();
    };
    connect(view, &AgainView::closeRequested, this, close);
    connect(view, &AgainView::launched, this, [=, this](const QString &server, const Run &run) {
        // An evaluation's result shows beside the checkpoint.
        const bool follows =
            view->isVisible() && (rerun.purpose != Purpose::Evaluate || rerun.checkpoint.isEmpty());
        close();
        if (follows && run.isLive())
            emit m_workspace.runRequested(server, run.record.id);
        else if (follows)
            showRun(server, run.record.trial ? run.record.trial->wholeSweep() : run.record.id);
    });
    showPane(view);
    view->runIfSettled();
}

void RunsPage::showServer(const QString &server)
{
    const RunMonitor *monitor = m_workspace.monitor(server);
    const bool offline = monitor->state() == RunMonitor::State::Offline;
    const bool wantsLogin = offline && monitor->problem().code == ErrorCode::LoginNeeded;
    m_connect->setVisible(offline);
    m_serverState->setText(
        offline ? tr("Not connected to %1").arg(server) : tr("Connecting to %1…").arg(server),
        wantsLogin ? monitor->problem().message
                   : tr("Its runs go on without you, and show up once you are connected."));
    if (offline && !wantsLogin)
        m_serverBanner->showError(monitor->problem());
    else
        m_serverBanner->clear();
    showPane(m_serverPane);
}

} // namespace td::ui

#include "ui/runs/RunView.h"

#include "core/base/Units.h"
#include "core/run/Purpose.h"
#include "core/run/Queue.h"
#include "core/run/RunActions.h"
#include "core/services/RunMonitor.h"
#include "core/services/Workspace.h"
#include "ui/results/RunCurves.h"
#include "ui/runs/CacheStatus.h"
#include "ui/runs/CodeTab.h"
#include "ui/runs/DashboardTab.h"
#include "ui/runs/DetailsTab.h"
#include "ui/runs/FilesTab.h"
#include "ui/runs/LogTab.h"
#include "ui/runs/PortLinks.h"
#include "ui/runs/ResourcesTab.h"
#include "ui/runs/RowActions.h"
#include "ui/runs/RunGrouping.h"
#include "ui/runs/ShareCard.h"
#include "ui/runs/StacksTab.h"
#include "ui/runs/VerdictCard.h"
#include "ui/terminal/ShellPane.h"
#include "ui/widgets/Banner.h"
#include "ui/workspace/ServerState.h"

#include <QTabWidget>

namespace td::ui {

using namespace std::chrono_literals;

RunView::RunView(Workspace &workspace, QString server, const Run &run, QWidget *parent)
    : QWidget(parent),
      m_workspace(workspace),
      m_server(std::move(server)),
      m_subject{workspace.machine(m_server), run},
      m_parts{m_subject},
      m_title(new ElidedLabel(TextRole::Title)),
      m_state(new Pill),
      m_summary(new ElidedLabel(TextRole::Muted)),
      m_part(makeComboBox(u"runMember"_s)),
      m_share(makeButton(u"shareRun"_s, tr("Share"), Icon::Share)),
      m_again(makeButton(u"runAgain"_s, tr("Vary…"), Icon::Again)),
      m_debug(makeButton(u"debugRun"_s, tr("Debug this"), Icon::Terminal, ButtonKind::Primary)),
      m_goFirst(makeButton(u"goFirst"_s, tr("Move to the front"), Icon::Up)),
      m_stop(makeButton(u"stopRun"_s, tr("Stop…"), Icon::Stop, ButtonKind::Danger)),
      m_logIn(makeButton(u"reconnect"_s, tr("Connect"), Icon::Connect, ButtonKind::Primary)),
      m_delete(makeButton(u"deleteRun"_s, run.record.adopted ? tr("Stop watching…") : tr("Delete…"),
                          Icon::Delete)),
      m_banner(new Banner(u"runBanner"_s)),
      m_shareCard(new ShareCard(m_subject, workspace, m_server)),
      m_note(makeLineEdit(u"runNote"_s, tr("Add a note"))),
      m_verdict(new VerdictCard(m_subject, workspace)),
      m_cache(new CacheStatus(m_subject)),
      m_ports(new PortLinks(m_subject)),
      m_tabs(new QTabWidget),
      m_dashboard(new DashboardTab(m_subject, workspace)),
      m_curves(new RunCurves(u"curve"_s)),
      m_log(new LogTab(m_subject, workspace)),
      m_files(new FilesTab(m_subject, workspace, m_server)),
      m_resources(new ResourcesTab(m_subject)),
      m_shell(new ShellPane(m_subject, workspace.prompter()))
{
    m_title->setObjectName(u"runName"_s);
    m_goFirst->setToolTip(
        tr("It goes before your other runs that wait. Nobody else loses their place."));
    m_state->setObjectName(u"runState"_s);
    m_summary->setObjectName(u"runSummary"_s);
    m_part->setAccessibleName(tr("The server whose log, files and shell are shown"));
    m_part->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    QPushButton *rerun = makeButton(u"rerun"_s, tr("Run again"), Icon::Play);
    QVBoxLayout *layout = makePageLayout(
        this, wrap(makeRow({m_title, m_state, nullptr}, space::kMedium)), m_summary,
        {m_part, m_logIn, m_share, m_debug, rerun, m_again, m_goFirst, m_stop, m_delete});
    for (QWidget *widget :
         std::initializer_list<QWidget *>{m_banner, m_shareCard, m_verdict, m_cache, m_ports})
        layout->addWidget(widget);
    layout->addWidget(m_tabs, 1);

    // The tabs come last, because Qt styles all that is in a widget anew when it gets a parent.
    m_tabs->setObjectName(u"runTabs"_s);
    m_tabs->addTab(m_dashboard, tr("Dashboard"));
    m_tabs->addTab(m_curves, tr("Curves"));
    m_tabs->addTab(m_log, tr("Log"));
    m_tabs->addTab(m_files, tr("Files"));
    if (run.record.code && run.isInCharge()) {
        auto *code = new CodeTab(m_subject, workspace);
        m_tabs->addTab(code, tr("Code"));
        connect(code, &CodeTab::repeatRequested, this, [this] {
            emit againRequested({.purpose = m_subject.run.record.purpose, .isExact = true});
        });
    }
    m_tabs->addTab(m_resources, tr("Resources"));
    m_tabs->addTab(m_shell, tr("Shell"));
    m_tabs->addTab(new DetailsTab(m_subject), tr("Details"));
    m_tabs->setTabVisible(m_tabs->indexOf(m_curves), run.isOwn);
    m_tabs->setTabVisible(m_tabs->indexOf(m_files), run.isOwn);
    m_tabs->setTabVisible(m_tabs->indexOf(m_resources), run.isInCharge());
    m_note->setAccessibleName(tr("Note"));
    m_note->setMaxLength(kLongestNote);
    m_note->setMinimumWidth(200);
    m_tabs->setCornerWidget(wrap(makeRow({m_note})));
    // This is the one click after an edit.
    rerun->setVisible(run.isInCharge() && run.record.purpose == Purpose::Train &&
                      !run.record.group && hasProjectFolder(run));
    rerun->setToolTip(
        tr("Runs the code as it is now, with this run's settings and on its server."));
    m_again->setToolTip(tr("Starts from this run's settings, which you can change first."));
    connect(rerun, &QPushButton::clicked, this,
            [this] { emit againRequested({.startsAtOnce = true}); });
    m_note->setVisible(run.isOwn);
    m_again->setVisible(run.isInCharge() && !run.isDamaged);
    m_share->setVisible(run.record.dashboard != DashboardKind::None);
    if (run.record.purpose == Purpose::Shell && run.state() == RunState::Running)
        m_tabs->setCurrentWidget(m_shell);
    else if (run.record.dashboard == DashboardKind::None || run.state() == RunState::Failed ||
             run.state() == RunState::Waiting)
        m_tabs->setCurrentWidget(m_log);

    connect(m_stop, &QPushButton::clicked, this, [this] {
        confirmStop(this, {m_subject},
                    [this] { act(tr("Stop %1").arg(m_subject.run.record.name), stopTogether); });
    });
    connect(m_goFirst, &QPushButton::clicked, this, [this] {
        act(tr("Reorder the queue"), [](const QList<RunRef> &parts, const Context &context) {
            return moveInQueue(*parts.first().machine, parts.first().run, QueueEnd::Front, context);
        });
    });
    connect(m_tabs, &QTabWidget::tabBarClicked, this,
            [this](int index) { emit tabChosen(m_tabs->widget(index) == m_log); });
    m_debug->setToolTip(tr("Opens Live with this run's code, data, parameters and checkpoints."));
    connect(m_debug, &QPushButton::clicked, this,
            [this] { emit againRequested({.purpose = Purpose::Live, .startsAtOnce = true}); });
    connect(m_log, &LogTab::stacksRequested, this, &RunView::showStacks);
    connect(m_share, &QPushButton::clicked, m_shareCard, &ShareCard::share);
    connect(m_note, &QLineEdit::editingFinished, this, &RunView::saveNote);
    connect(m_delete, &QPushButton::clicked, this, &RunView::confirmDelete);
    connect(m_again, &QPushButton::clicked, this,
            [this] { emit againRequested({m_subject.run.record.purpose}); });
    const auto runWith = [this](const Spec &spec) {
        emit againRequested({m_subject.run.record.purpose, {}, spec});
    };
    connect(m_verdict, &VerdictCard::againRequested, this, runWith);
    connect(m_resources, &ResourcesTab::fixChosen, this, runWith);
    connect(m_resources, &ResourcesTab::adviceCounted, this, [this](int count) {
        m_tabs->setTabIcon(m_tabs->indexOf(m_resources),
                           count > 0 ? icon(Icon::Warning, theme().warning) : QIcon());
    });
    connect(m_verdict, &VerdictCard::filesRescued, this, &RunView::showRescuedFiles);
    connect(m_files, &FilesTab::checkpointChosen, this,
            [this](Purpose purpose, const QString &path) { emit againRequested({purpose, path}); });
    connect(m_part, &QComboBox::activated, this, [this](int index) {
        updateParts(); // This view goes on showing its own server.
        emit partChosen(index);
    });
    connect(m_logIn, &QPushButton::clicked, this,
            [this] { m_workspace.monitor(m_server)->refresh(m_workspace.prompter()); });
    connect(&workspace.activities(), &Activities::ended, this, &RunView::updateHeader);
    connect(&m_clock, &QTimer::timeout, this, &RunView::updateHeader);
    updateParts();
    updateHeader();
}

void RunView::setRun(const Run &run, const QList<RunRef> &parts, bool online)
{
    const bool isNews = run.state() != m_subject.run.state() || !m_online;
    if (run.state() == RunState::Failed && m_subject.run.state() != RunState::Failed) {
        m_tabs->setCurrentWidget(m_log);
        m_dashboard->suspend(); // A viewer would keep it up.
    }
    const bool hasStarted =
        run.state() == RunState::Running && m_subject.run.state() != run.state();
    m_subject.run = run;
    m_curves->setLeading(goalOf(run.record.spec).metric);
    m_curves->setRuns({m_subject});
    m_parts = parts;
    m_online = online;
    if (!m_note->isModified() && !m_noting.isRunning() && m_note->text() != run.note) {
        m_note->setText(run.note);
        m_note->setCursorPosition(0);
    }
    updateParts();
    updateHeader();
    // Only now is it known in which worker, or on which node, its shell is.
    if (hasStarted && (run.record.trial || run.record.job)) {
        const int place = m_tabs->indexOf(m_shell);
        delete std::exchange(m_shell, new ShellPane(m_subject, m_workspace.prompter()));
        m_tabs->insertTab(place, m_shell, tr("Shell"));
    }
    if (hasStarted && run.record.purpose == Purpose::Shell)
        m_tabs->setCurrentWidget(m_shell);
    if (!online)
        return;
    m_verdict->refresh();
    m_cache->refresh();
    if (run.isInCharge() && (isVisible() || !run.isAlive()))
        m_resources->follow();
    if (auto *tab = dynamic_cast<RunTab *>(m_tabs->currentWidget()); tab && isNews)
        tab->runReported();
}

void RunView::showLog()
{
    m_tabs->setCurrentWidget(m_log);
}

void RunView::suspend()
{
    m_dashboard->suspend();
    m_resources->suspend();
}

QString RunView::actionKey() const
{
    return u"act "_s + m_subject.run.record.id;
}

bool RunView::isBusy() const
{
    return m_workspace.activities().isRunning(actionKey());
}

bool RunView::isDispensable() const
{
    return !m_subject.run.isAlive() && !m_note->isModified() && !isBusy() &&
           !m_files->isDownloading();
}

void RunView::showEvent(QShowEvent * /*event*/)
{
    if (m_subject.run.isInCharge())
        m_resources->follow();
}

void RunView::saveNote()
{
    if (!m_note->isModified())
        return;
    m_noting.start(
        [subject = m_subject, note = m_note->text().trimmed()](const Context &context) {
            return writeNote(*subject.machine, subject.run, note, context);
        },
        [this, typed = m_note->text()](const Result<> &result) {
            if (!result) {
                m_banner->showError(result.error(), [this] { saveNote(); });
                return;
            }
            m_note->setModified(m_note->text() != typed);
            if (RunMonitor *monitor = m_workspace.monitor(m_server))
                monitor->setNote(m_subject.run.record.id, typed.trimmed());
        });
}

void RunView::updateParts()
{
    m_part->setVisible(m_parts.size() > 1);
    while (m_part->count() > m_parts.size())
        m_part->removeItem(0);
    for (int index = 0; const auto &[machine, run] : std::as_const(m_parts)) {
        if (index == m_part->count())
            m_part->addItem({});
        m_part->setItemText(index, tr("%1: %2").arg(machine->name(), runStateTitle(run.state())));
        if (run.record.id == m_subject.run.record.id)
            m_part->setCurrentIndex(index);
        ++index;
    }
}

QStringList RunView::describe() const
{
    const Run &run = m_subject.run;
    QStringList facts{Workspace::serverTitle(m_server)};
    if (const auto &group = run.record.group) {
        facts[0] = tr("%1, server %2 of %3")
                       .arg(facts[0], QString::number(group->rank + 1),
                            QString::number(group->servers.size()));
    }
    if (const auto job = run.job(); job && !job->id.isEmpty()) {
        facts.append(job->nodes.isEmpty() || job->isPending
                         ? tr("job %1").arg(job->id)
                         : tr("job %1 on %2").arg(job->id, job->nodes));
    }
    if (const auto elapsed = run.elapsed(QDateTime::currentDateTimeUtc()))
        facts.append(formatDuration(*elapsed));
    if (!run.isOwn)
        facts.append(tr("a run of %1, read-only").arg(run.record.owner));
    else if (run.record.adopted)
        facts.append(tr("started by hand, read-only"));
    else if (run.state() == RunState::Damaged)
        facts.append(tr("its run.json cannot be read, but its log and files are still there"));
    else if (run.state() == RunState::Waiting)
        facts.append(describePlace(run));
    else if (run.gpus().isEmpty())
        facts.append(tr("no GPU"));
    else
        facts.append(tr("GPU %1").arg(joinNumbers(run.gpus(), u", ")));
    if (run.hasTimedOut())
        facts.append(tr("stopped at its time limit"));
    if (run.state() == RunState::Running && !m_progress.text().isEmpty())
        facts.append(m_progress.text());
    return facts;
}

void RunView::updateHeader()
{
    const Run &run = m_subject.run;
    const bool isAlive =
        std::ranges::any_of(m_parts, [](const RunRef &part) { return part.run.isAlive(); });
    if (isVisible() && m_online && run.isInCharge() && run.state() == RunState::Running)
        m_progress.poll(m_subject);
    m_title->setText(run.record.name);
    QStringList facts = describe();
    const RunMonitor *monitor = m_online ? nullptr : m_workspace.monitor(m_server);
    if (monitor)
        facts.append(tr("last known state: %1").arg(runStateTitle(run.state())));
    m_summary->setText(facts.join(u"  ·  "));
    m_state->setBadge(monitor ? badgeOf(*monitor) : badgeOf(jointState(m_parts)));
    m_logIn->setVisible(monitor && !monitor->isReconnecting());
    m_tabs->setTabVisible(m_tabs->indexOf(m_shell),
                          run.state() == RunState::Running && run.isInCharge());
    m_ports->refresh();
    m_log->offerStacks(run.state() == RunState::Running && run.isInCharge() && run.isSupervised());
    m_debug->setVisible(run.isInCharge() && !run.isDamaged && !isAlive &&
                        jointState(m_parts) == RunState::Failed);
    m_goFirst->setVisible(run.isInCharge() && run.state() == RunState::Waiting &&
                          run.queue.place > 1);
    m_stop->setVisible((isAlive || run.isQueuedTrial()) && run.isInCharge());
    m_delete->setVisible(run.isOwn && !run.isQueuedTrial() && (!isAlive || run.record.adopted));
    m_stop->setEnabled(!isBusy());
    m_delete->setEnabled(!isBusy());
    if (!isAlive)
        m_clock.stop();
    else if (!m_clock.isActive())
        m_clock.start(1s);
}

void RunView::confirmDelete()
{
    for (const RunRef &part : std::as_const(m_parts)) {
        if (const auto obstacle = findDeletionObstacle(m_workspace, part.run)) {
            m_banner->showWarning(*obstacle);
            return;
        }
    }
    confirmDeletion(
        this, m_workspace, m_parts,
        [this](const RunsAction &action) {
            m_tabs->setCurrentIndex(m_tabs->count() - 1); // The dashboard must not start again.
            suspend();
            act(tr("Delete %1").arg(m_subject.run.record.name), action);
        },
        [this] {
            m_verdict->lookForFiles();
            showRescuedFiles();
        });
}

void RunView::showStacks()
{
    if (!m_stacks) {
        m_stacks = new StacksTab(m_parts, m_workspace);
        m_tabs->insertTab(m_tabs->indexOf(m_log) + 1, m_stacks, tr("Stacks"));
    }
    m_tabs->setCurrentWidget(m_stacks);
    m_stacks->read();
}

void RunView::showRescuedFiles()
{
    m_banner->showSuccess(tr("The files are among the outputs now. Download them before you "
                             "delete the run."));
    m_tabs->setCurrentWidget(m_files);
    m_files->runReported();
}

void RunView::act(const QString &title, const RunsAction &action)
{
    m_banner->clear();
    warnOfAbsentParts();
    m_workspace.activities().start(
        {title, actionKey()},
        [parts = m_parts, action](const Context &context) { return action(parts, context); }, this,
        [this, title, action](const Result<> &result) {
            if (!result)
                m_banner->showError(result.error(), [=, this] { act(title, action); });
            refreshServersOf(m_workspace, m_parts);
        });
    updateHeader();
}

void RunView::warnOfAbsentParts()
{
    const auto &group = m_subject.run.record.group;
    if (!group || m_parts.size() >= group->servers.size())
        return;
    emit m_workspace.warned(
        {ErrorCode::NotFound,
         tr("Only %1 of the servers of %2 are connected, so this does not reach the others.")
             .arg(QString::number(m_parts.size()), m_subject.run.record.name),
         tr("It ran on: %1. Add or connect them on the Servers page.")
             .arg(group->servers.join(u", "))});
}

} // namespace td::ui

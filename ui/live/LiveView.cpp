#include "ui/live/LiveView.h"

#include "core/live/Actions.h"
#include "core/run/Queue.h"
#include "core/services/Launches.h"
#include "core/services/LiveKeeper.h"
#include "core/services/RunMonitor.h"
#include "ui/live/CommandTab.h"
#include "ui/live/JupyterTab.h"
#include "ui/live/LiveNotices.h"
#include "ui/live/ShellTab.h"
#include "ui/runs/FilesTab.h"
#include "ui/runs/LogTab.h"
#include "ui/runs/PortLinks.h"
#include "ui/runs/RunGrouping.h"
#include "ui/runs/SourceOpener.h"
#include "ui/storage/DeleteDialog.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/Parts.h"
#include "ui/workspace/ServerState.h"

#include <QDir>
#include <QShortcut>
#include <QTabWidget>
#include <QTimer>

namespace td::ui {
namespace {

constexpr QKeyCombination kTryKey = Qt::Key_F5;
constexpr QKeyCombination kRealRunKey = Qt::CTRL | Qt::Key_F5;

} // namespace

Badge badgeOf(const LiveLink &link)
{
    const RunState state = link.subject().run.state();
    if (link.isConnected())
        return {LiveView::tr("Live"), Tone::Good};
    if (state == RunState::Running)
        return {LiveView::tr("Connecting"), Tone::Warning};
    return state == RunState::Finished || state == RunState::Stopped
               ? Badge{LiveView::tr("Ended"), Tone::Neutral}
               : badgeOf(state);
}

LiveView::LiveView(LiveLink &link, Workspace &workspace)
    : m_link(link),
      m_workspace(workspace),
      m_subject(link.subject()),
      m_title(new ElidedLabel(TextRole::Title)),
      m_state(new Pill),
      m_summary(new ElidedLabel(TextRole::Muted)),
      m_run(makeButton(u"startRealRun"_s, tr("Start a run"), Icon::Send)),
      m_browser(makeButton(u"jupyterInBrowser"_s, tr("Jupyter in the browser"), Icon::External,
                           ButtonKind::Flat)),
      m_end(makeButton(u"endLive"_s, tr("End"), Icon::Stop, ButtonKind::Danger)),
      m_delete(makeButton(u"deleteLive"_s, tr("Delete…"), Icon::Delete)),
      m_logIn(makeButton(u"reconnectLive"_s, tr("Connect"), Icon::Connect, ButtonKind::Primary)),
      m_notices(new LiveNotices(link, workspace)),
      m_tabs(new QTabWidget),
      m_command(new CommandTab(link, {kTryKey, kRealRunKey})),
      m_jupyter(new JupyterTab(link, workspace)),
      m_files(new FilesTab(m_subject, workspace, link.server())),
      m_log(new LogTab(m_subject, workspace))
{
    auto *shell = new ShellTab(link, {kTryKey, kRealRunKey});
    m_title->setObjectName(u"liveName"_s);
    m_state->setObjectName(u"liveState"_s);
    m_summary->setObjectName(u"liveSummary"_s);
    m_run->setToolTip(tr(
        "Launches the command as a real run, with the code as it is on this computer (Ctrl+F5)."));
    m_tabs->setObjectName(u"liveTabs"_s);
    m_tabs->addTab(m_command, tr("Command"));
    m_tabs->addTab(shell, tr("Shell"));
    m_tabs->addTab(m_jupyter, tr("Jupyter"));
    m_tabs->addTab(m_files, tr("Files"));
    m_tabs->addTab(m_log, tr("Log"));
    m_tabs->setCornerWidget(wrap(makeRow({m_browser})));
    QVBoxLayout *layout =
        makePageLayout(this, wrap(makeRow({m_title, m_state, nullptr}, space::kMedium)), m_summary,
                       {m_logIn, m_run, m_end, m_delete});
    layout->addWidget(m_notices);
    auto *ports = new PortLinks(m_subject);
    layout->addWidget(ports);
    layout->addWidget(m_tabs, 1);
    ports->refresh();
    if (!m_subject.run.record.ports.isEmpty()) { // Nothing tells when a port has been forwarded.
        auto *clock = new QTimer(ports);
        connect(clock, &QTimer::timeout, ports, &PortLinks::refresh);
        clock->start(std::chrono::seconds(1));
    }
    setFocusProxy(m_command);

    connect(new QShortcut(kTryKey, this), &QShortcut::activated, this, &LiveView::tryCommand);
    connect(new QShortcut(kRealRunKey, this), &QShortcut::activated, m_run, &QPushButton::click);
    connect(m_run, &QPushButton::clicked, this, &LiveView::startRun);
    connect(m_end, &QPushButton::clicked, this, &LiveView::requestEnd);
    connect(m_delete, &QPushButton::clicked, this,
            [this] { deleteSeveralRuns(this, m_workspace, {m_subject}); });
    connect(m_logIn, &QPushButton::clicked, this,
            [this] { m_workspace.monitor(m_link.server())->refresh(m_workspace.prompter()); });
    connect(m_browser, &QPushButton::clicked, m_jupyter, &JupyterTab::openInBrowser);
    connect(m_jupyter, &JupyterTab::wanted, this, [this] { m_tabs->setCurrentWidget(m_jupyter); });
    connect(m_command, &CommandTab::placeChosen, this, &LiveView::openPlace);
    connect(shell, &ShellTab::placeChosen, this, &LiveView::openPlace);
    connect(m_notices, &LiveNotices::toolAdded, this, [this](live::Tool tool) {
        if (tool == live::Tool::Jupyter)
            m_jupyter->open();
        else
            m_command->start(CommandTab::Mode::Debugged);
    });
    connect(&link, &LiveLink::resultsGathered, m_files, &RunTab::runReported);
    connect(&link, &LiveLink::told, this, &LiveView::take);
    connect(&link, &LiveLink::changed, this, &LiveView::updateHeader);
    connect(&workspace.activities(), &Activities::ended, this, &LiveView::updateHeader);
    updateHeader();
}

void LiveView::take(const live::Event &event)
{
    if (const auto *sync = std::get_if<live::SyncState>(&event))
        m_sync = *sync;
    else if (const auto *idle = std::get_if<live::IdleState>(&event))
        m_idleLimit = idle->limit;
    else if (const auto *arrived = std::get_if<live::FileArrived>(&event))
        m_arrived = arrived->path;
    else if (const auto *interrupted = std::get_if<live::Interrupted>(&event))
        m_interruption = interrupted->cause;
    else if (std::holds_alternative<live::Connected>(event))
        m_interruption.reset();
    else
        return;
    updateHeader();
}

QStringList LiveView::describe() const
{
    const Run &run = m_subject.run;
    QStringList facts{Workspace::serverTitle(m_link.server())};
    if (const QString debugged = run.record.live.value_or(LiveRecord()).debuggedName;
        !debugged.isEmpty())
        facts.append(tr("debugs %1").arg(debugged));
    if (run.ending()) {
        return facts << (run.state() == RunState::Failed ? tr("its log says why it has failed")
                         : run.state() == RunState::Finished
                             ? tr("it was idle, and has left these files")
                             : tr("it has left these files"));
    }
    if (run.state() == RunState::Waiting)
        return facts << describePlace(run);
    facts.append(run.gpus().isEmpty() ? tr("no GPU")
                                      : tr("GPU %1").arg(joinNumbers(run.gpus(), u", ")));
    if (!m_link.isConnected())
        return facts << (m_interruption ? tr("its programs go on: %1").arg(m_interruption->message)
                                        : tr("starting"));
    if (m_link.followsFiles() && !m_sync.problem) {
        facts.append(m_sync.isElsewhere ? tr("files follow another window or command")
                     : m_sync.isBusy    ? tr("sending files…")
                     : m_sync.isPolling
                         ? tr("files in step, with a delay as not all folders can be watched")
                         : tr("files in step"));
    }
    if (!m_arrived.isEmpty())
        facts.append(tr("%1 came back").arg(m_arrived));
    if (m_idleLimit && m_idleLimit->count() > 0)
        facts.append(
            tr("ends after %1 idle minutes").arg(double(m_idleLimit->count()) / 60, 0, 'g', 4));
    return facts;
}

void LiveView::updateHeader()
{
    const bool isNews = m_subject.run.state() != m_link.subject().run.state();
    m_subject = m_link.subject();
    const Run &run = m_subject.run;
    const bool isOver = !run.mayGoOn();
    const RunMonitor *monitor = m_workspace.monitor(m_link.server());
    m_title->setText(run.record.name);
    m_state->setBadge(badgeOf(m_link));
    m_summary->setText(describe().join(u"  ·  "));
    m_logIn->setVisible(monitor && monitor->state() == RunMonitor::State::Offline &&
                        !monitor->isReconnecting());
    m_run->setVisible(!isOver && m_link.following());
    m_run->setEnabled(m_run->isVisibleTo(this) &&
                      !m_workspace.activities().isRunning(kLaunchActivity) &&
                      !m_workspace.activities().isRunning(LiveKeeper::endingKey(run)));
    m_browser->setVisible(!isOver);
    m_end->setVisible(!isOver);
    m_end->setEnabled(!m_workspace.activities().isRunning(LiveKeeper::endingKey(run)));
    m_delete->setVisible(isOver);
    if (isOver && m_tabs->isTabVisible(0)) {
        m_tabs->setCurrentWidget(run.state() == RunState::Failed ? static_cast<QWidget *>(m_log)
                                                                 : m_files);
        for (int index = 0; index < m_tabs->indexOf(m_files); ++index)
            m_tabs->setTabVisible(index, false);
    }
    if (auto *tab = dynamic_cast<RunTab *>(m_tabs->currentWidget()); tab && isNews)
        tab->runReported();
}

void LiveView::tryCommand()
{
    if (!m_subject.run.mayGoOn())
        return;
    m_tabs->setCurrentWidget(m_command);
    m_command->start(CommandTab::Mode::Plain);
}

void LiveView::startRun()
{
    Banner *banner = m_notices->outcome();
    banner->clear();
    const Result<Project> project = m_command->currentProject();
    Result<LaunchRequest> request =
        project ? live::realRunRequest(m_subject, *project) : project.error();
    if (!request) {
        banner->showError(request.error());
        return;
    }
    if (const KnownProject *known = m_workspace.settings().findProject(request->project.folder))
        request->trustedDigest = known->trusted;
    const QString server = m_link.server();
    const Job *job = startLaunch(
        m_workspace, *request, {server}, this, [=, this](const Result<QList<Run>> &runs, Job *) {
            if (!runs) {
                banner->showError(runs.error(), [this] { startRun(); });
                return;
            }
            const RunRecord &record = runs->first().record;
            const QString text = record.waitsForGpus || record.job
                                     ? tr("%1 runs as soon as it has GPUs. If it needs those of "
                                          "this Live, end this.")
                                     : tr("%1 has started.");
            banner->showNotice(
                text.arg(record.name), tr("Show %1").arg(record.name.left(30)),
                [this, server, id = record.id] { emit m_workspace.runRequested(server, id); });
        });
    connect(job, &Job::warned, &m_workspace, &Workspace::warned);
    updateHeader();
}

void LiveView::requestEnd()
{
    if (m_subject.run.state() != RunState::Running) {
        end();
        return;
    }
    if (!m_link.isConnected()) {
        confirmEnd();
        return;
    }
    m_workCheck.start(
        [session = m_link.session()](const Context &context) {
            return session->isWorking(context.withDeadline(std::chrono::seconds(3)));
        },
        [this](const Result<bool> &isWorking) {
            if (isWorking.value_or(true))
                confirmEnd();
            else
                end();
        });
}

void LiveView::confirmEnd()
{
    const bool filesComeBack = m_link.isConnected() && m_link.followsFiles() && !m_sync.problem;
    const QString text =
        filesComeBack
            ? tr("Its programs and kernels end, and what a notebook has not saved is lost. "
                 "Saved source files come back first, and results are kept.")
            : tr("Its programs and kernels end, and what a notebook has not saved is lost. "
                 "No files come back to this computer. Saved ones are kept among its results.");
    const QDialog *dialog =
        ask(this, {u"endLiveDialog"_s, tr("End %1?").arg(m_subject.run.record.name), text,
                   tr("End"), ButtonKind::Danger});
    connect(dialog, &QDialog::accepted, this, &LiveView::end);
}

void LiveView::end()
{
    const Job *job = m_workspace.activities().start(
        {tr("End %1").arg(m_subject.run.record.name), LiveKeeper::endingKey(m_subject.run)},
        [subject = m_subject, session = m_link.isConnected() ? m_link.session() : nullptr](
            const Context &context) { return live::end(subject, session.get(), context); },
        this,
        [this](const Result<live::Remains> &remains) {
            m_files->runReported();
            if (!remains)
                m_notices->outcome()->showError(remains.error(), [this] { end(); });
        });
    connect(job, &Job::ended, m_workspace.monitor(m_link.server()),
            [monitor = m_workspace.monitor(m_link.server())] { monitor->refresh(); });
    updateHeader();
}

void LiveView::openPlace(const SourcePlace &place)
{
    const QString relative = pathInCode(m_subject.run, place.path);
    QString localFile;
    if (const auto &following = m_link.following();
        following && !relative.isEmpty() && !m_sync.held.contains(relative))
        localFile =
            QDir(following->project.resolve(following->project.spec.code)).filePath(relative);
    openSource(m_workspace, m_subject, place, m_notices->outcome(), localFile);
}

} // namespace td::ui

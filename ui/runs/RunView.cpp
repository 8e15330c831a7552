#include "ui/runs/RunView.h"

#include "core/base/Units.h"
#include "core/run/Runs.h"
#include "ui/RunMonitor.h"
#include "ui/Workspace.h"
#include "ui/runs/DashboardTab.h"
#include "ui/runs/DetailsTab.h"
#include "ui/runs/FilesTab.h"
#include "ui/runs/LogTab.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/ShellPane.h"

#include <QTabWidget>

namespace td::ui {

using namespace std::chrono_literals;

Badge badgeOf(const Run &run)
{
    const RunState state = run.state();
    Tone tone = Tone::Neutral;
    if (state == RunState::Running)
        tone = Tone::Accent;
    else if (state == RunState::Finished)
        tone = Tone::Good;
    else if (state == RunState::Failed)
        tone = Tone::Bad;
    return {runStateTitle(state), tone};
}

RunView::RunView(Workspace &workspace, QString server, const Run &run)
    : m_workspace(workspace),
      m_server(std::move(server)),
      m_subject{workspace.machine(m_server), run},
      m_action(workspace.prompter()),
      m_state(new Pill),
      m_summary(new ElidedLabel(TextRole::Muted)),
      m_stop(makeButton(u"stopRun"_s, tr("Stop"), Icon::Stop, ButtonKind::Danger)),
      m_logIn(makeButton(u"reconnect"_s, tr("Connect"), Icon::Connect, ButtonKind::Primary)),
      m_delete(makeButton(u"deleteRun"_s, tr("Delete…"), Icon::Delete)),
      m_banner(new Banner(u"runBanner"_s)),
      m_tabs(new QTabWidget),
      m_dashboard(new DashboardTab(m_subject, workspace.prompter())),
      m_log(new LogTab(m_subject, workspace.prompter())),
      m_files(new FilesTab(m_subject, workspace)),
      m_shell(new ShellPane(m_subject.machine, run.containerName(ContainerRole::Training),
                            workspace.prompter()))
{
    QLabel *title = new ElidedLabel(TextRole::Title);
    title->setObjectName(u"runName"_s);
    title->setText(run.record.name);
    m_state->setObjectName(u"runState"_s);
    m_tabs->setObjectName(u"runTabs"_s);
    m_tabs->addTab(m_dashboard, tr("Dashboard"));
    m_tabs->addTab(m_log, tr("Log"));
    m_tabs->addTab(m_files, tr("Files"));
    m_tabs->addTab(m_shell, tr("Shell"));
    m_tabs->addTab(new DetailsTab(m_subject), tr("Details"));
    if (run.record.dashboard == DashboardKind::None || run.state() == RunState::Failed)
        m_tabs->setCurrentWidget(m_log);

    QVBoxLayout *layout =
        makePageLayout(this, wrap(makeRow({title, m_state, nullptr}, space::kMedium)), m_summary,
                       {m_logIn, m_stop, m_delete});
    layout->addWidget(m_banner);
    layout->addWidget(m_tabs, 1);

    connect(m_stop, &QPushButton::clicked, this,
            [this] { act(tr("Stop %1").arg(m_subject.run.record.name), stopRun); });
    connect(m_delete, &QPushButton::clicked, this, &RunView::confirmDelete);
    connect(m_logIn, &QPushButton::clicked, this,
            [this] { m_workspace.monitor(m_server)->refresh(m_workspace.prompter()); });
    connect(&m_clock, &QTimer::timeout, this, &RunView::updateHeader);
    updateHeader();
}

void RunView::setRun(const Run &run, bool online)
{
    const bool hasJustFailed =
        run.state() == RunState::Failed && m_subject.run.state() != RunState::Failed;
    const bool isNews = run.state() != m_subject.run.state() || !m_online;
    m_subject.run = run;
    m_online = online;
    updateHeader();
    if (hasJustFailed) {
        m_banner->showError(
            {ErrorCode::Failed,
             tr("The run failed with exit code %1.").arg(run.exitCode().value_or(0)),
             tr("The end of its log usually says why.")});
        m_tabs->setCurrentWidget(m_log);
    }
    if (auto *tab = dynamic_cast<RunTab *>(m_tabs->currentWidget()); tab && online && isNews)
        tab->runReported();
}

void RunView::suspend()
{
    m_dashboard->suspend();
}

void RunView::updateHeader()
{
    const Run &run = m_subject.run;
    const bool running = run.state() == RunState::Running;
    QStringList facts{Workspace::serverTitle(m_server)};
    if (const auto elapsed = run.elapsed(QDateTime::currentDateTimeUtc()))
        facts.append(formatDuration(*elapsed));
    facts.append(run.record.gpus.isEmpty() ? tr("no GPU")
                                           : tr("GPU %1").arg(joinNumbers(run.record.gpus, u", ")));
    const RunMonitor *monitor = m_online ? nullptr : m_workspace.monitor(m_server);
    if (monitor)
        facts.append(tr("last known state: %1").arg(runStateTitle(run.state())));
    m_summary->setText(facts.join(u"  ·  "));
    m_state->setBadge(monitor ? monitor->badge() : badgeOf(run));
    m_logIn->setVisible(monitor && !monitor->isReconnecting());
    m_tabs->setTabVisible(m_tabs->indexOf(m_shell), running);
    m_stop->setVisible(running);
    m_delete->setVisible(!running);
    m_stop->setEnabled(!isBusy());
    m_delete->setEnabled(!isBusy());
    if (!running)
        m_clock.stop();
    else if (!m_clock.isActive())
        m_clock.start(1s);
}

void RunView::confirmDelete()
{
    if (m_files->isDownloading()) {
        m_banner->showWarning({ErrorCode::Busy, tr("Files of this run are still being downloaded."),
                               tr("Wait for that, or cancel it, before you delete the run.")});
        return;
    }
    const Run &run = m_subject.run;
    const QString title = tr("Delete %1").arg(run.record.name);
    const QDialog *dialog = ask(
        this, {u"deleteDialog"_s, tr("Delete %1?").arg(run.record.name),
               tr("This removes its containers, its log and the folder %1 on %2. Checkpoints that "
                  "you have not downloaded will be lost.")
                   .arg(run.folder, m_subject.machine->name()),
               tr("Delete"), ButtonKind::Danger});
    connect(dialog, &QDialog::accepted, this, [this, title] {
        m_tabs->setCurrentIndex(m_tabs->count() - 1); // The dashboard must not start again.
        suspend();
        act(title, deleteRun);
    });
}

void RunView::act(const QString &title, Result<> (*action)(Machine &, const Run &, const Context &))
{
    m_banner->clear();
    m_action.start(
        [subject = m_subject, action](const Context &context) {
            return action(*subject.machine, subject.run, context);
        },
        [this, title, action](const Result<> &result) {
            if (!result)
                m_banner->showError(result.error(), [=, this] { act(title, action); });
            updateHeader();
            if (RunMonitor *monitor = m_workspace.monitor(m_server))
                monitor->refresh();
        });
    emit m_workspace.activityStarted(&m_action, title);
    updateHeader();
}

} // namespace td::ui

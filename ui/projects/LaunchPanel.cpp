#include "ui/projects/LaunchPanel.h"

#include "core/live/Actions.h"
#include "core/project/Blanks.h"
#include "core/project/Trials.h"
#include "core/project/Trust.h"
#include "core/services/Launches.h"
#include "core/services/LiveKeeper.h"
#include "core/services/RunMonitor.h"
#include "core/services/Workspace.h"
#include "ui/projects/LaunchOptions.h"
#include "ui/projects/LaunchProgress.h"
#include "ui/projects/PlatformBar.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Dialogs.h"
#include "ui/workspace/ServerPicker.h"

#include <QPlainTextEdit>
#include <QSpinBox>
#include <QTabWidget>

namespace td::ui {

LaunchPanel::LaunchPanel(Workspace &workspace, Parts parts)
    : m_workspace(workspace),
      m_parts(std::move(parts)),
      m_idEnding(LaunchRequest().idEnding),
      m_progress(new LaunchProgress),
      m_server(new ServerPicker(u"runServer"_s, workspace, ServerPicker::Offer::AllOrAny)),
      m_run(makeButton(u"run"_s, tr("Run"), Icon::Play, ButtonKind::Primary)),
      m_options(new LaunchOptions),
      m_atOnce(new QSpinBox),
      m_runOnce(makeButton(u"runOnce"_s, tr("Just one run"), Icon::Play, ButtonKind::Flat)),
      m_platform(new PlatformBar(workspace)),
      m_error(new Banner(u"launchBanner"_s)),
      m_warning(new Banner(u"launchWarning"_s)),
      m_tabs(new QTabWidget)
{
    m_run->setMinimumWidth(96);
    QWidget *options = makeOptions();
    m_tabs->addTab(m_parts.settings, tr("Settings"));
    m_tabs->addTab(m_progress, tr("Launch"));
    m_tabs->setTabVisible(m_tabs->indexOf(m_progress), false);
    m_tabs->setCornerWidget(options);
    QVBoxLayout *layout =
        makePageLayout(this, m_parts.title, m_parts.subtitle,
                       {makeLabel(tr("Run on"), TextRole::Muted), m_server, m_run, m_parts.close});
    layout->addWidget(m_error);
    layout->addWidget(m_warning);
    layout->addWidget(m_platform);
    layout->addWidget(m_tabs, 1);
    m_platform->setServer(server());
    showOptions();

    connect(m_run, &QPushButton::clicked, this, &LaunchPanel::run);
    connect(m_progress, &LaunchProgress::rebuildRequested, this,
            [this] { begin(Action::Rebuild); });
    connect(m_server, &QComboBox::currentIndexChanged, this, [this] {
        m_platform->setServer(server());
        showOptions();
        prepareShells();
        emit serverChanged(server());
    });
    connect(m_platform, &PlatformBar::changed, this, &LaunchPanel::showOptions);
    connect(&workspace, &Workspace::settingsChanged, this, &LaunchPanel::showOptions);
    connect(this, &LaunchPanel::launchingChanged, this, [=, this] {
        for (QWidget *widget :
             std::initializer_list<QWidget *>{m_run, m_parts.close, m_server, options})
            widget->setEnabled(!isLaunching());
    });
}

void LaunchPanel::showEvent(QShowEvent *event)
{
    QWidget::showEvent(event);
    prepareShells();
}

void LaunchPanel::hideEvent(QHideEvent *event)
{
    QWidget::hideEvent(event);
    m_shells.reset();
}

void LaunchPanel::prepareShells()
{
    constexpr int kFirstCommands = 6;
    const std::shared_ptr<Machine> machine = isVisible() ? m_workspace.machine(server()) : nullptr;
    m_shells = machine ? machine->host().startShells(kFirstCommands) : nullptr;
}

QWidget *LaunchPanel::makeOptions()
{
    QPushButton *openLive = makeButton(u"openLive"_s, tr("Live"), Icon::Terminal, ButtonKind::Flat);
    openLive->setToolTip(
        tr("Try and debug on the server's GPUs, in a folder that follows your edits."));
    connect(m_options, &LaunchOptions::previewRequested, this, [this] { begin(Action::Preview); });
    connect(openLive, &QPushButton::clicked, this, [this] { begin(Action::Live); });
    m_atOnce->setObjectName(u"atOnce"_s);
    m_atOnce->setAccessibleName(tr("The most trials at once"));
    m_atOnce->setRange(0, 32);
    m_atOnce->setSpecialValueText(tr("All that fit at once"));
    m_atOnce->setSuffix(u' ' + tr("at once"));
    m_atOnce->setToolTip(tr("The most trials that run at a time on a server. Without GPUs, it is "
                            "one unless you say otherwise."));
    m_atOnce->setStyleSheet(u"padding: 2px 7px;"_s);
    m_runOnce->setToolTip(tr("Runs the command once, with each parameter's own value."));
    connect(m_runOnce, &QPushButton::clicked, this, [this] { begin(Action::RunOnce); });
    QWidget *options = wrap(makeRow({m_atOnce, m_runOnce, openLive, m_options}));
    m_atOnce->hide();
    m_runOnce->hide();
    return options;
}

void LaunchPanel::showProject(const QString &folder, const Spec &spec)
{
    m_hasSweep = !spec.sweep.isEmpty();
    const qsizetype count = trialsOf(spec.sweep, spec.params).value_or(QList<Parameters>()).size();
    setButtonText(m_run, count > 1 ? tr("Run %1 trials").arg(count) : tr("Run"));
    m_platform->setProject(folder, spec);
    showOptions();
}

void LaunchPanel::showOptions()
{
    // In a sweep and on Slurm, every run waits.
    m_options->offerWaiting(!m_hasSweep && !m_platform->engine().hasSlurm());
    m_atOnce->setVisible(m_hasSweep);
    m_runOnce->setVisible(m_hasSweep);
    QStringList offered = m_workspace.serverNames();
    offered.removeAll(server());
    // With one saved server, this computer is offered only if an earlier run has trained on both.
    const bool hasChoice =
        m_workspace.settings().servers.size() > 1 || !m_options->otherServers().isEmpty();
    if (m_hasSweep || !hasChoice || server() == ServerPicker::kAny ||
        !keepsContainers(m_platform->engine().kind))
        offered.clear();
    m_options->offerServers(offered);
}

QString LaunchPanel::server() const
{
    return m_server->server();
}

bool LaunchPanel::setServer(const QString &server)
{
    if (m_server->setServer(server))
        return true;
    m_error->showError({ErrorCode::NotFound, tr("There is no saved server “%1”.").arg(server),
                        tr("Choose one above, or add it on the Servers page.")});
    return false;
}

void LaunchPanel::setOtherServers(const QStringList &servers)
{
    m_options->setOtherServers(servers);
    showOptions();
}

void LaunchPanel::setWaitsForGpus(bool waits)
{
    m_options->setWaitsForGpus(waits);
}

void LaunchPanel::showWarning(const Error &warning)
{
    if (holdsLaunch(warning))
        m_holding.append(warning);
    // A launch can warn of several things, and none may hide another.
    Error all = m_warning->content();
    if (all.message.isEmpty()) {
        all = warning;
    } else if (!all.toText().contains(warning.message)) {
        all.remedy += u"\n\n"_s + warning.toLine();
        all.detail = (all.detail + u'\n' + warning.detail).trimmed();
    }
    m_warning->showWarning(all);
}

void LaunchPanel::begin(Action action)
{
    if (isLaunching())
        return;
    m_error->clear();
    m_warning->clear();
    m_holding.clear();
    std::optional<LaunchRequest> request = m_parts.request();
    if (!request) {
        m_tabs->setCurrentWidget(m_parts.settings);
        return;
    }
    if (action == Action::Live && request->purpose != Purpose::Live) {
        request->purpose = Purpose::Live;
        request->checkpoint.reset();
    }
    // The fields to fill in are among the settings, so those stay in view.
    if (const Result<> filled = checkNoBlanks(request->project.spec.command);
        !filled && request->purpose != Purpose::Live) {
        m_error->showError(filled.error());
        m_tabs->setCurrentWidget(m_parts.settings);
        return;
    }
    request->live.idleSeconds = m_workspace.settings().preferences.liveIdleMinutes * 60;
    const Privileges privileges = privilegesOf(request->project);
    request->trustedDigest = privileges.digest;
    request->waitsForGpus = m_options->waitsForGpus();
    request->idEnding = m_idEnding;
    request->rebuilds = action == Action::Rebuild;
    if (action != Action::Preview)
        request->overruled = m_overruled;
    const bool isAlone = isInteractive(request->purpose) || request->purpose == Purpose::Evaluate;
    const QStringList servers =
        QStringList{server()} + (isAlone ? QStringList() : m_options->otherServers());
    const auto proceed = [=, this] { start(action, *request, servers); };

    const KnownProject *known = m_workspace.settings().findProject(request->project.folder);
    if (privileges.digest.isEmpty() || privileges.digest == m_trusted ||
        (known && known->trusted == privileges.digest)) {
        proceed();
        return;
    }
    auto *list = new QPlainTextEdit(privileges.descriptions.join(u'\n'));
    list->setReadOnly(true);
    list->setFixedHeight(110);
    const QDialog *dialog = ask(
        this,
        {u"trustDialog"_s, tr("Trust the project %1?").arg(request->project.spec.name),
         tr("Its settings ask for the following. You will be asked again if that changes."),
         action == Action::Preview ? tr("Trust") : tr("Trust and run"), ButtonKind::Primary, list});
    connect(dialog, &QDialog::accepted, this, proceed);
}

void LaunchPanel::start(Action action, const LaunchRequest &request, const QStringList &servers)
{
    m_trusted = request.trustedDigest;
    m_server->setServer(servers.first());
    emit confirmed(request, servers.first());
    const bool takesAny = servers.first() == ServerPicker::kAny;
    const QStringList targets = takesAny ? m_workspace.serverNames().mid(1) : servers;
    for (const QString &name : targets) {
        // Reading the settings may have shown that another window removed a server.
        if (!m_workspace.machine(name) && !setServer(name))
            return;
    }

    if (request.purpose == Purpose::Live && action != Action::Preview &&
        returnToLive(request, targets))
        return;
    m_tabs->setTabVisible(m_tabs->indexOf(m_progress), true);
    m_tabs->setCurrentWidget(m_progress);
    if ((action == Action::Run || action == Action::Rebuild) && request.purpose == Purpose::Train &&
        !request.project.spec.sweep.isEmpty()) {
        queueSweep(action, request, takesAny ? targets : targets.first(1));
    } else if (takesAny) {
        follow(startChoosingServer(m_workspace, request, targets, this,
                                   [=, this](const Result<QString> &chosen) {
                                       if (!chosen)
                                           fail(action, request.project.spec.name, chosen.error());
                                       else if (m_workspace.machine(*chosen))
                                           launchOn(action, request, {*chosen});
                                   }));
    } else {
        launchOn(action, request, targets);
    }
}

bool LaunchPanel::returnToLive(const LaunchRequest &request, const QStringList &servers)
{
    for (const QString &name : servers) {
        const QList<Run> runs = m_workspace.monitor(name)->runs();
        if (const Run *open = live::findOpen(runs, request)) {
            m_workspace.lives().follow(name, *open, request, QDateTime::currentDateTimeUtc());
            if (const auto outdated = live::findOutdated(*open, request))
                emit m_workspace.warned(*outdated);
            emit launched(name, *open);
            return true;
        }
    }
    return false;
}

void LaunchPanel::queueSweep(Action action, const LaunchRequest &request,
                             const QStringList &servers)
{
    m_idEnding = LaunchRequest().idEnding;
    follow(startSweep(
        m_workspace, request, m_atOnce->value(), servers, this,
        [=, this, project = request.project.spec.name](const Result<QueuedSweep> &queued) {
            if (!queued) {
                fail(action, project, queued.error());
                return;
            }
            const auto share = std::ranges::find_if_not(queued->trials, &QList<Run>::isEmpty);
            finish(servers[share - queued->trials.begin()], share->first(), nullptr);
        }));
}

void LaunchPanel::launchOn(Action action, const LaunchRequest &request, const QStringList &servers)
{
    const QString project = request.project.spec.name;
    if (action == Action::Preview) {
        follow(startPreview(m_workspace, request, servers, this,
                            [=, this](const Result<QList<LaunchPreview>> &previews) {
                                if (previews)
                                    m_progress->showPreview(servers, *previews);
                                else
                                    fail(action, project, previews.error());
                            }));
        return;
    }
    m_idEnding = LaunchRequest().idEnding;
    follow(startLaunch(m_workspace, request, servers, this,
                       [=, this](const Result<QList<Run>> &runs, const Job *dashboard) {
                           if (runs)
                               finish(servers.first(), runs->first(), dashboard);
                           else
                               fail(action, project, runs.error());
                       }));
}

void LaunchPanel::follow(Job *job)
{
    m_job = job;
    m_progress->begin(job);
    connect(job, &Job::warned, this, &LaunchPanel::showWarning);
    connect(job, &Job::ended, this, &LaunchPanel::launchingChanged);
    emit launchingChanged();
}

void LaunchPanel::finish(const QString &server, const Run &run, const Job *dashboard)
{
    m_progress->finish(LaunchProgress::Outcome::Succeeded);
    m_progress->followDashboard(dashboard);
    if (dashboard)
        connect(dashboard, &Job::warned, this, &LaunchPanel::showWarning);
    m_tabs->setCurrentWidget(m_parts.settings);
    if (m_workspace.monitor(server))
        emit launched(server, run);
}

void LaunchPanel::fail(Action action, const QString &project, const Error &error)
{
    using Outcome = LaunchProgress::Outcome;
    const bool cancelled = error.code == ErrorCode::Cancelled;
    if (error.code == ErrorCode::Warning) {
        m_progress->finish(Outcome::Held);
        m_warning->offer(tr("Run anyway"), [this, action] {
            for (const Error &warning : std::as_const(m_holding))
                m_overruled.add(warning);
            begin(action);
        });
    } else {
        m_progress->finish(cancelled ? Outcome::Cancelled : Outcome::Failed);
        const bool mayWait =
            error.code == ErrorCode::GpusBusy && m_options->otherServers().isEmpty();
        const auto again = [=, this] {
            if (mayWait)
                m_options->setWaitsForGpus(true);
            begin(action);
        };
        m_error->showError(error, again, mayWait ? LaunchOptions::waitText() : QString());
    }
    if (error.reason == Reason::BigSnapshot) {
        m_tabs->setCurrentWidget(m_parts.settings);
        emit codeTooBig();
    }
    // The banner is out of sight on another page.
    if (!cancelled && !isVisible()) {
        emit m_workspace.warned(
            {ErrorCode::Failed, tr("%1 did not launch.").arg(project), error.message});
    }
}

} // namespace td::ui

#include "ui/desktop/Notifier.h"

#include "core/base/Units.h"
#include "core/diagnosis/Explain.h"
#include "core/run/Queue.h"
#include "core/services/CopyKeeper.h"
#include "core/services/LiveKeeper.h"
#include "core/services/RunMonitor.h"
#include "core/services/Workspace.h"
#include "core/sync/Listing.h"
#include "ui/desktop/Notification.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Parts.h"

#include <QApplication>

namespace td::ui {

Notifier::Notifier(Workspace &workspace, QWidget *window)
    : QObject(window),
      m_workspace(workspace),
      m_disks(workspace),
      m_banner(new Banner(u"newsBanner"_s)),
      m_menu(new QMenu(window))
{
    m_menu->setObjectName(u"trayMenu"_s);
    m_belowNews = m_menu->addSeparator();
    m_menu->addAction(tr("Show Traindock"), this, &Notifier::windowRequested);
    m_menu->addAction(tr("Quit"), this, &Notifier::quitRequested);
    // Finding the tray takes a call on the desktop's bus, which the first paint need not wait for.
    QTimer::singleShot(500, this, &Notifier::makeTray);

    connect(&workspace, &Workspace::serversChanged, this, &Notifier::updateTray);
    connect(&workspace, &Workspace::runEnded, this, &Notifier::tellOfEnd);
    connect(&workspace.copies(), &CopyKeeper::arrived, this, &Notifier::tellOfArrival);
    connect(&workspace.lives(), &LiveKeeper::news, this, &Notifier::tell);
    connect(&m_disks, &DiskWatch::fillingUp, this,
            [this](const QString &server, const Run &run, qint64 freeBytes) {
                const QString title =
                    tr("The disk on %1 is filling up").arg(Workspace::serverTitle(server));
                const QString text = tr("Only %1 is free for %2. The server's Storage tab shows "
                                        "what can go.")
                                         .arg(formatBytes(freeBytes), run.record.name);
                tell(server, run, title, text);
                tellInWindow(server, run, tr("%1: %2").arg(title, text));
            });
}

void Notifier::tellOfArrival(const QString &server, const Run &run, QStringList paths)
{
    // Logs arrive every few seconds, which is no news.
    paths.removeIf([](const QString &path) { return onlyGrows(path.toUtf8()); });
    if (paths.isEmpty())
        return;
    const QString title = tr("A checkpoint of %1 has arrived").arg(run.record.name);
    const QString text = paths.mid(0, 5).join(u", ");
    tell(server, run, title, text);
    const bool isSoonAfterOpening = m_opened.secsTo(QDateTime::currentDateTimeUtc()) < 3600;
    if (run.record.created < m_opened && isSoonAfterOpening && !m_caughtUp.contains(run.record.id))
        tellInWindow(server, run, tr("%1: %2").arg(title, text));
    m_caughtUp.insert(run.record.id);
}

void Notifier::tellInWindow(const QString &server, const Run &run, const QString &line)
{
    constexpr qsizetype kMostLines = 6;
    if (m_banner->isHidden())
        m_lines.clear();
    m_lines.prepend(line);
    QStringList shown = m_lines.mid(0, kMostLines);
    if (m_lines.size() > kMostLines)
        shown.append(tr("and %1 more").arg(m_lines.size() - kMostLines));
    m_banner->showNotice(
        shown.join(u'\n'), tr("Show %1").arg(run.record.name.left(30)),
        [this, server, id = run.record.id] { emit m_workspace.runRequested(server, id); });
}

void Notifier::makeTray()
{
    if (!QSystemTrayIcon::isSystemTrayAvailable())
        return;
    m_tray = new QSystemTrayIcon(QApplication::windowIcon(), this);
    m_tray->setContextMenu(m_menu);
    connect(m_tray, &QSystemTrayIcon::activated, this,
            [this](QSystemTrayIcon::ActivationReason reason) {
                if (reason == QSystemTrayIcon::Trigger)
                    emit windowRequested();
            });
    updateTray();
    m_tray->show();
}

void Notifier::updateTray()
{
    if (!m_tray)
        return;
    qsizetype alive = 0;
    for (const QString &server : m_workspace.serverNames())
        alive += std::ranges::count_if(m_workspace.monitor(server)->runs(),
                                       [](const Run &run) { return run.isOwn && run.isAlive(); });
    m_tray->setToolTip(tr("Traindock: %1 running").arg(alive));
}

/// A sweep is news once nothing more of it will run by itself.
void Notifier::tellOfTrial(const QString &server, const Run &trial, bool wasMissed)
{
    const TrialOf own = trial.record.trial.value_or(TrialOf());
    std::optional<Error> problem;
    int finished = 0;
    int all = 0;
    for (const Run &run : m_workspace.monitor(server)->runs()) {
        if (!run.record.trial || run.record.trial->sweep != own.sweep)
            continue;
        if (run.isQueuedTrial() && run.queue.sweep == SweepState::Failing)
            problem = sweepProblem(run.queue.sweep);
        else if (run.mayGoOn())
            return;
        finished += run.state() == RunState::Finished ? 1 : 0;
        ++all;
    }
    const QString title =
        problem ? tr("%1 has paused").arg(own.sweepName) : tr("%1 has ended").arg(own.sweepName);
    const QString text = problem ? problem->message
                                 : tr("%1 of its %2 trials have finished.").arg(finished).arg(all);
    if (std::exchange(m_sweepNews[own.sweep], text) == text)
        return;
    Run sweep = trial;
    sweep.record.id = own.wholeSweep();
    sweep.record.name = own.sweepName;
    tell(server, sweep, title, text);
    if (wasMissed)
        tellInWindow(server, sweep, tr("%1: %2").arg(title, text));
}

void Notifier::tellOfEnd(const QString &server, const Run &run, bool wasMissed)
{
    if (run.record.trial) {
        tellOfTrial(server, run, wasMissed);
        return;
    }
    const auto report = [=, this](const QString &title, const QString &text) {
        tell(server, run, title, text);
        if (wasMissed)
            tellInWindow(server, run, tr("%1: %2").arg(title, text));
    };
    if (run.state() == RunState::Finished && !run.isLive()) {
        const auto elapsed = run.elapsed({}).value_or(std::chrono::seconds());
        report(
            tr("%1 has finished").arg(run.record.name),
            tr("It took %1 on %2.").arg(formatDuration(elapsed), Workspace::serverTitle(server)));
    } else if (run.state() == RunState::Failed) {
        auto *job = new Job(nullptr, this);
        job->start(
            [machine = m_workspace.machine(server), run](const Context &context) {
                return diagnosis::explainRun(*machine, run, context);
            },
            [=](const Result<diagnosis::Explanation> &why) {
                job->deleteLater();
                report(tr("%1 has failed").arg(run.record.name),
                       why ? why->finding.summary
                           : tr("Its exit code is %1.").arg(run.exitCode().value_or(0)));
            });
    }
}

void Notifier::tell(const QString &server, const Run &run, const QString &title,
                    const QString &text)
{
    constexpr qsizetype kMostNews = 6;
    auto *entry = new QAction(withoutMnemonics(title), m_menu);
    connect(entry, &QAction::triggered, this, [this, server, id = run.record.id] {
        emit windowRequested();
        emit m_workspace.runRequested(server, id);
    });
    const auto twin = std::ranges::find(m_news, entry->text(), &QAction::text);
    if (twin != m_news.end() || m_news.size() == kMostNews)
        delete m_news.takeAt(twin != m_news.end() ? twin - m_news.begin() : 0);
    m_news.append(entry);
    m_menu->insertAction(m_belowNews, entry);
    if (!m_workspace.settings().preferences.notifies)
        return;
    auto *job = new Job(nullptr, this);
    job->start([title, text](const Context &) { return notifyDesktop(title, text); },
               [=, this](bool isShown) {
                   job->deleteLater();
                   if (!isShown && m_tray)
                       m_tray->showMessage(title, text);
               });
}

} // namespace td::ui

#include "core/services/FinishWatch.h"

#include "core/base/Text.h"
#include "core/run/RunList.h"
#include "core/services/RunMonitor.h"
#include "core/services/Workspace.h"
#include "core/storage/Loss.h"

namespace td {
namespace {

/// The names of the runs that still go on, or have results that are only on the server.
Result<QStringList> findUnfinished(const std::shared_ptr<Machine> &machine,
                                   const Settings &settings, const Context &context)
{
    TD_TRY(runs, listRuns(*machine, context, Whose::Everyone));
    QStringList names;
    for (const Run &run : std::as_const(runs)) {
        TD_TRY(loss, run.isInCharge() && !run.mayGoOn()
                         ? findLoss(settings, {machine, run}, context)
                         : Loss());
        if (run.mayGoOn() || !loss.isNone())
            names.append(run.record.name);
    }
    return names;
}

} // namespace

FinishWatch::FinishWatch(Workspace &workspace) : m_workspace(workspace)
{
    m_review.setSingleShot(true);
    connect(&m_review, &QTimer::timeout, this, &FinishWatch::review);
    connect(&workspace, &Workspace::serversChanged, this, &FinishWatch::review);
    // A download may have brought the last results home.
    connect(&workspace.activities(), &Activities::ended, this, [this] {
        for (auto &[server, watch] : m_watches)
            watch.nextLook = {};
        m_review.start(0);
    });
}

QString FinishWatch::status(const QString &server) const
{
    const auto found = m_watches.find(server);
    return found == m_watches.end() ? QString() : found->second.status;
}

bool FinishWatch::tell(Watch &watch, const QString &status)
{
    if (std::exchange(watch.status, status) == status)
        return false;
    emit changed();
    return true;
}

void FinishWatch::review()
{
    const auto removed = std::erase_if(m_watches, [this](const auto &entry) {
        const SavedServer *saved = m_workspace.settings().findServer(entry.first);
        return !saved || saved->whenDone.command.isEmpty();
    });
    if (removed > 0)
        emit changed();
    for (const SavedServer &server : m_workspace.settings().servers) {
        const RunMonitor *monitor = m_workspace.monitor(server.name);
        if (server.whenDone.command.isEmpty() || !monitor)
            continue;
        Watch &watch = m_watches[server.name];
        const bool isOnline = monitor->state() == RunMonitor::State::Online;
        if (isOnline && std::ranges::any_of(monitor->runs(), &Run::mayGoOn)) {
            watch.hasSeenWork = true;
            watch.due.reset();
            watch.nextLook = {};
            watch.job.abandon();
            tell(watch, tr("“%1” will run once the runs have ended and their results are here.")
                            .arg(server.whenDone.command));
        } else if (!watch.hasSeenWork) {
            tell(watch, tr("“%1” will run after the next runs.").arg(server.whenDone.command));
        } else {
            m_review.start(std::chrono::seconds(5));
            if (isOnline && watch.nextLook.hasExpired() && !watch.job.isRunning())
                look(server.name, watch);
        }
    }
}

void FinishWatch::look(const QString &server, Watch &watch)
{
    watch.job.start(
        [machine = m_workspace.machine(server), settings = m_workspace.settings()](
            const Context &context) { return findUnfinished(machine, settings, context); },
        [this, server, &watch](const Result<QStringList> &lacking) {
            takeLook(server, watch, lacking);
        });
}

void FinishWatch::takeLook(const QString &server, Watch &watch, const Result<QStringList> &lacking)
{
    using namespace std::chrono_literals;
    const WhenDone wanted = m_workspace.settings().resolve(server).value_or(SavedServer()).whenDone;
    watch.nextLook = QDeadlineTimer(30s);
    if (!lacking || !lacking->isEmpty()) {
        watch.due.reset();
        tell(watch, lacking
                        ? tr("“%1” waits until the results of these runs are here or deleted: %2.")
                              .arg(wanted.command, lacking->mid(0, 5).join(u", "))
                        : lacking.error().message);
        return;
    }
    if (!watch.due) {
        watch.due.emplace(std::chrono::minutes(wanted.minutes));
        tell(watch, tr("All is done on %1, so “%2” will run at %3.")
                        .arg(server, wanted.command,
                             QTime::currentTime().addSecs(60 * wanted.minutes).toString(u"HH:mm")));
        if (wanted.minutes > 0) {
            emit m_workspace.warned(
                {ErrorCode::Warning, watch.status,
                 tr("A new run puts that off. To prevent it, edit the server.")});
        }
    }
    watch.nextLook = *watch.due;
    // A launch that is still sending its files has no run yet.
    if (watch.due->hasExpired() && !m_workspace.activities().isRunning(kLaunchActivity)) {
        watch.hasSeenWork = false;
        watch.due.reset();
        runCommand(server);
    }
}

void FinishWatch::runCommand(const QString &server)
{
    const QString command =
        m_workspace.settings().resolve(server).value_or(SavedServer()).whenDone.command;
    m_workspace.activities().start(
        {tr("Finish on %1").arg(server)},
        [machine = m_workspace.machine(server), command](const Context &context) -> Result<> {
            // The providers' own commands are often on the PATH only in a login shell.
            const Command shell{"bash", "-lc", command};
            context.report->command(machine->name(), shell);
            const Result<Exit> exit = machine->host().run(shell, context);
            if (!exit) // A server that shuts down does not answer any more.
                return exit.error().code == ErrorCode::ConnectionLost ? Result<>() : exit.error();
            if (exit->ok())
                return {};
            return commandFailed(
                shell, *exit,
                Tr::tr("“%1” has failed on %2, which may still be billed.")
                    .arg(command, machine->name()),
                Tr::tr("Shut it down on its provider's page, and correct the command."));
        },
        this,
        [this](const Result<> &result) {
            if (!result)
                emit m_workspace.warned(result.error());
            review();
        });
}

} // namespace td

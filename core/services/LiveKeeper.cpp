#include "core/services/LiveKeeper.h"

#include "core/live/Actions.h"
#include "core/services/RunMonitor.h"
#include "core/services/Workspace.h"

namespace td {

LiveKeeper::LiveKeeper(Workspace &workspace) : m_workspace(workspace)
{
    connect(&workspace, &Workspace::serversChanged, this, &LiveKeeper::review);
    connect(&workspace, &Workspace::settingsChanged, this, &LiveKeeper::passOnIdleLimit);
    connect(&workspace, &Workspace::runEnded, this, &LiveKeeper::tellOfIdleEnd);
}

QList<LiveLink *> LiveKeeper::links() const
{
    QList<LiveLink *> all;
    for (const auto &[key, kept] : m_kept)
        all.append(kept.link.get());
    return all;
}

LiveLink *LiveKeeper::find(const QString &server, const QString &runId) const
{
    const auto found = m_kept.find({server, runId});
    return found == m_kept.end() ? nullptr : found->second.link.get();
}

void LiveKeeper::follow(const QString &server, const Run &run, const LaunchRequest &request,
                        const QDateTime &requested)
{
    review();
    if (LiveLink *link = find(server, run.record.id))
        link->follow(live::followingOf(request, run, requested));
}

QString LiveKeeper::endingKey(const Run &run)
{
    return u"end "_s + run.record.id;
}

void LiveKeeper::review()
{
    auto former = std::exchange(m_kept, {});
    QSet<QString> ids; // A server may be saved under two names.
    bool hasNew = false;
    for (const QString &server : m_workspace.serverNames()) {
        for (const Run &run : m_workspace.monitor(server)->runs()) {
            if (!run.isLive() || !run.isOwn || ids.contains(run.record.id))
                continue;
            const auto old = former.find({server, run.record.id});
            if (old != former.end() &&
                old->second.link->subject().machine == m_workspace.machine(server))
                m_kept.insert(former.extract(old));
            else if (run.state() == RunState::NotStarted && run.launch == LaunchState::UnderWay)
                continue;
            else
                hasNew = true;
            ids.insert(run.record.id);
            take(server, run);
        }
    }
    if (hasNew || !former.empty())
        emit changed();
}

void LiveKeeper::take(const QString &server, const Run &run)
{
    Kept &kept = m_kept[{server, run.record.id}];
    if (!kept.link) {
        kept.link = std::make_unique<LiveLink>(server, RunRef{m_workspace.machine(server), run});
        connect(kept.link.get(), &LiveLink::told, this,
                [this, link = kept.link.get()](const live::Event &event) {
                    tellOfEvent(*link, event);
                });
    }
    kept.link->setRun(run);
    // One that has failed stays, for its log.
    const bool hasEndedWell = run.state() == RunState::Finished || run.state() == RunState::Stopped;
    if (hasEndedWell && m_workspace.monitor(server)->state() == RunMonitor::State::Online &&
        !std::exchange(kept.hasStartedClearing, true) &&
        !m_workspace.activities().isRunning(endingKey(run))) {
        kept.clearing.start(
            [subject = kept.link->subject()](const Context &context) {
                return live::deleteIfEmpty(subject, context);
            },
            [this, server, link = kept.link.get()](const Result<live::Remains> &remains) {
                emit link->resultsGathered();
                if (RunMonitor *monitor = m_workspace.monitor(server);
                    monitor && remains && *remains == live::Remains::Nothing)
                    monitor->refresh();
            });
    }
}

void LiveKeeper::tellOfEvent(const LiveLink &link, const live::Event &event)
{
    const Run &run = link.subject().run;
    if (const auto *idle = std::get_if<live::IdleState>(&event); idle && idle->left) {
        emit news(link.server(), run, tr("%1 is idle").arg(run.record.name),
                  tr("It ends in %1 and gives its GPUs back, unless you use it.")
                      .arg(formatDuration(*idle->left)));
    } else if (const auto *conflict = std::get_if<live::Conflict>(&event)) {
        emit news(link.server(), run, conflict->toWarning().message, conflict->toWarning().remedy);
    }
}

void LiveKeeper::tellOfIdleEnd(const QString &server, const Run &run)
{
    // A Live that the user has ended counts as stopped, so only an idle one finishes.
    if (!run.isLive() || run.state() != RunState::Finished)
        return;
    const QString title = tr("%1 was idle, and has ended").arg(run.record.name);
    const QString text = tr("Its GPUs are free again.");
    emit news(server, run, title, text);
    emit m_workspace.warned({ErrorCode::Failed, title + u'.', text});
}

void LiveKeeper::passOnIdleLimit()
{
    const int minutes = m_workspace.settings().preferences.liveIdleMinutes;
    if (std::exchange(m_idleMinutes, minutes).value_or(minutes) == minutes)
        return;
    for (const LiveLink *link : links())
        link->session()->keep(std::chrono::minutes(minutes));
}

} // namespace td

#include "ui/runs/RunIndex.h"

#include "core/run/Queue.h"
#include "core/services/MetricsMonitor.h"
#include "core/services/RunMonitor.h"
#include "core/services/Workspace.h"
#include "ui/runs/RunGrouping.h"
#include "ui/workspace/ServerState.h"

namespace td::ui {

RunIndex::RunIndex(Workspace &workspace) : m_workspace(workspace) {}

RunIndex::~RunIndex() = default;

QString RunIndex::keyOf(const QString &server, const QString &runId)
{
    return runId + u'@' + server;
}

void RunIndex::update()
{
    for (auto next = m_sources.begin(); next != m_sources.end();) {
        auto &[server, source] = *next;
        if (source.metrics->machine() == m_workspace.machine(server)) {
            ++next;
        } else {
            take(server, source, {});
            next = m_sources.erase(next);
        }
    }
    for (const QString &server : m_workspace.serverNames()) {
        const RunMonitor *monitor = m_workspace.monitor(server);
        Source &source = m_sources[server];
        if (!source.metrics) {
            source.metrics = std::make_unique<MetricsMonitor>(monitor->machine());
            connect(source.metrics.get(), &MetricsMonitor::changed, this,
                    [this, server](const QString &runId) {
                        if (const auto item = m_items.find(keyOf(server, runId));
                            item != m_items.end())
                            item->second.row.reset();
                        emit metricsChanged();
                    });
        }
        // A desktop without Docker has no runs, and that is no fault.
        const bool isAbsent =
            monitor->state() != RunMonitor::State::Online && server != kLocalServerName;
        if (std::exchange(source.isAbsent, isAbsent) != isAbsent ||
            !source.runs.isSharedWith(monitor->runs()))
            take(server, source, monitor->runs());
    }
}

void RunIndex::take(const QString &server, Source &source, const QList<Run> &runs)
{
    for (const Run &run : std::as_const(source.runs)) {
        const QString key = keyOf(server, run.record.id);
        m_items.erase(key);
        if (run.record.group)
            m_groups.remove(run.record.group->id, key);
    }
    source.runs = runs;
    for (const Run &run : std::as_const(source.runs)) {
        const QString key = keyOf(server, run.record.id);
        if (!run.isLive()) // Those have a page of their own.
            m_items[key] = {{server, &run}};
        if (run.record.group)
            m_groups.insert(run.record.group->id, key);
    }
}

void RunIndex::followMetrics(bool isWanted)
{
    for (const auto &[server, source] : m_sources) {
        const RunMonitor *monitor = m_workspace.monitor(server);
        if (isWanted && monitor)
            source.metrics->follow(source.runs, monitor->state() == RunMonitor::State::Online);
        else
            source.metrics->pause();
    }
}

RunIndex::Entry RunIndex::find(const QString &key) const
{
    if (const auto item = m_items.find(key); item != m_items.end())
        return item->second.entry;
    const auto source = m_sources.find(key.mid(1));
    const bool isAbsent =
        source != m_sources.end() && source->second.isAbsent && key == keyOf(source->first, {});
    return isAbsent ? Entry{source->first} : Entry();
}

QStringList RunIndex::partKeys(const QString &key) const
{
    const Run *own = find(key).run;
    if (!own || !own->record.group)
        return {key};
    QStringList parts = m_groups.values(own->record.group->id);
    parts.sort();
    parts.append(key);
    QMap<int, QString> byRank; // A server that is saved under two names counts once.
    for (const QString &part : std::as_const(parts))
        byRank.insert(find(part).run->record.group.value_or(Group()).rank, part);
    return byRank.values();
}

QList<RunRef> RunIndex::partsOf(const QString &key) const
{
    QList<RunRef> parts;
    for (const QString &part : partKeys(key)) {
        if (const auto [server, run] = find(part); run)
            parts.append({m_workspace.machine(server), *run});
    }
    return parts;
}

ListRow RunIndex::rowOf(const QString &key, const Entry &entry) const
{
    const Run &run = *entry.run;
    const auto &group = run.record.group;
    QStringList facts{group ? tr("%1 servers").arg(group->servers.size())
                            : Workspace::serverTitle(entry.server),
                      QLocale().toString(run.record.created.toLocalTime(), tr("d MMM HH:mm"))};
    if (!run.isOwn)
        facts.prepend(run.record.owner);
    const Source &source = m_sources.at(entry.server);
    const Digest digest = source.metrics->digest(run.record.id);
    ListRow row{key,
                run.record.name,
                facts.join(u"  ·  "),
                badgeOf(group ? jointState(partsOf(key)) : run.state()),
                digest.toText(2),
                run.note};
    if (run.userLabels.isStarred)
        row.title.prepend(u"★ "_s);
    if (run.state() == RunState::Waiting && (run.queue.place > 0 || run.record.job))
        row.figures = describePlace(run);
    if (source.isAbsent && (run.isAlive() || run.isQueuedTrial()))
        row.badge = {tr("Unknown"), Tone::Neutral};
    for (const Point &point : digest.loss)
        row.curve.append({double(point.step), point.value});
    return row;
}

QList<RunFilter::Candidate> RunIndex::candidates()
{
    QList<RunFilter::Candidate> found;
    for (auto &[key, item] : m_items) {
        // A group's state also changes with the runs of other servers.
        const bool isGroup = item.entry.run->record.group.has_value();
        if (isGroup && partKeys(key).first() != key)
            continue;
        if (isGroup || !item.row) {
            item.row = rowOf(key, item.entry);
            item.digest =
                m_sources.at(item.entry.server).metrics->digest(item.entry.run->record.id);
        }
        found.append({&*item.row, item.entry.run, &item.digest});
    }
    return found;
}

QList<RunIndex::Entry> RunIndex::entriesIn(const TableScope &scope) const
{
    QList<Entry> entries;
    for (const auto &[server, source] : m_sources) {
        for (const Run &run : source.runs) {
            if (scope.contains(run))
                entries.append({server, &run});
        }
    }
    return entries;
}

QList<RunRef> RunIndex::runsIn(const TableScope &scope) const
{
    QList<RunRef> runs;
    for (const auto &[server, run] : entriesIn(scope))
        runs.append({m_workspace.machine(server), *run});
    return runs;
}

QList<TableSource> RunIndex::tableSources() const
{
    QList<TableSource> sources;
    for (const auto &[server, source] : m_sources)
        sources.append({server, source.runs, source.metrics->digests()});
    return sources;
}

QList<ListRow> RunIndex::absentServers() const
{
    QList<ListRow> rows;
    for (const auto &[server, source] : m_sources) {
        if (source.isAbsent)
            rows.append({keyOf(server, {}), Workspace::serverTitle(server),
                         tr("Server not connected"), badgeOf(*m_workspace.monitor(server))});
    }
    return rows;
}

} // namespace td::ui

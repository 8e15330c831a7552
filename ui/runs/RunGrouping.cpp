#include "ui/runs/RunGrouping.h"

namespace td::ui {
namespace {

const QString kProjectKey = u"project:"_s;
const QString kSweepKey = u"sweep:"_s;

/// Runs that follow each other in the list: a sweep's, or a single one.
using RunBlock = QList<RunFilter::Candidate>;

QList<ListRow> rowsOfBlock(const RunBlock &block, const QSet<QString> &open)
{
    const std::optional<TrialOf> &trial = block.first().run->record.trial;
    if (!trial)
        return {*block.first().row};
    RunTally tally;
    for (const RunFilter::Candidate &one : block)
        tally.add(*one.run);
    QList<ListRow> rows{{keyOfScope({{}, trial->wholeSweep()}), trial->sweepName,
                         Tr::tr("A sweep of %1 trials").arg(block.size()), tally.badge(),
                         tally.toText()}};
    for (const RunFilter::Candidate &one : open.contains(trial->wholeSweep()) ? block : RunBlock())
        rows.emplace_back(*one.row).isIndented = true;
    return rows;
}

} // namespace

Badge badgeOf(RunState state)
{
    Tone tone = Tone::Neutral;
    if (state == RunState::Running)
        tone = Tone::Accent;
    else if (state == RunState::Waiting || state == RunState::Damaged)
        tone = Tone::Warning;
    else if (state == RunState::Finished)
        tone = Tone::Good;
    else if (state == RunState::Failed)
        tone = Tone::Bad;
    return {runStateTitle(state), tone};
}

void RunTally::add(const Run &run)
{
    ++states[run.state()];
    if (!run.isQueuedTrial())
        return;
    sweep = std::max(sweep, run.queue.sweep);
    if (sweepPlace == 0)
        sweepPlace = run.queue.sweepPlace;
}

Badge RunTally::badge() const
{
    if (sweep != SweepState::Going)
        return {sweep == SweepState::Lost ? runStateTitle(RunState::Removed) : Tr::tr("Paused"),
                Tone::Warning};
    for (const RunState state :
         {RunState::Running, RunState::Waiting, RunState::Failed, RunState::Stopped}) {
        if (count(state) > 0)
            return badgeOf(state);
    }
    return badgeOf(states.isEmpty() ? RunState::NotStarted : states.firstKey());
}

QString RunTally::toText() const
{
    QStringList parts;
    for (const auto &[state, number] : states.asKeyValueRange())
        parts.append(u"%1 %2"_s.arg(runStateTitle(state)).arg(number));
    return parts.join(u", ");
}

QString keyOfScope(const TableScope &scope)
{
    return scope.sweep.isEmpty() ? kProjectKey + scope.project : kSweepKey + scope.sweep;
}

std::optional<TableScope> scopeOfKey(const QString &key)
{
    if (key.startsWith(kProjectKey))
        return TableScope{key.mid(kProjectKey.size())};
    return key.startsWith(kSweepKey) ? std::optional(TableScope{{}, key.mid(kSweepKey.size())})
                                     : std::nullopt;
}

QList<ListRow> groupedRows(const QList<RunFilter::Candidate> &runs, const QSet<QString> &open)
{
    QStringList projects;
    QHash<QString, QList<RunBlock>> blocks;
    QHash<QString, qsizetype> blockOfSweep;
    for (const RunFilter::Candidate &one : runs) {
        const RunRecord &record = one.run->record;
        if (!blocks.contains(record.project))
            projects.append(record.project);
        QList<RunBlock> &own = blocks[record.project];
        const QString sweep =
            record.trial ? record.trial->wholeSweep() + record.project : QString();
        if (!record.trial || !blockOfSweep.contains(sweep)) {
            blockOfSweep.insert(sweep, own.size());
            own.emplace_back();
        }
        own[blockOfSweep[sweep]].append(one);
    }
    QList<ListRow> rows;
    for (const QString &project : std::as_const(projects)) {
        if (!project.isEmpty())
            rows.append({.key = keyOfScope({project}),
                         .title = project,
                         .subtitle = Tr::tr("Table"),
                         .isHeading = true});
        for (const RunBlock &block : std::as_const(blocks[project]))
            rows += rowsOfBlock(block, open);
    }
    return rows;
}

} // namespace td::ui

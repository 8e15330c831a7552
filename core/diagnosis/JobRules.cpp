#include "core/base/Tr.h"
#include "core/base/Units.h"
#include "core/diagnosis/Rules.h"
#include "core/slurm/Reasons.h"

namespace td::diagnosis {
namespace {

/// The advice for a job that could have gone on from its checkpoint.
Finding withRetries(Finding finding, const Facts &facts)
{
    constexpr int kOffered = 3;
    const bool hadNone = facts.spec && facts.spec->retries == 0;
    finding.remedy = Tr::tr("Resume from the last checkpoint, on the run's Files tab.") + u' ' +
                     (hadNone ? Tr::tr("With retries, the job is requeued and does that by itself.")
                              : Tr::tr("The project's retries are used up."));
    if (hadNone) {
        finding.fix = fixWith(facts, u"retries: %1"_s.arg(kOffered),
                              [](Spec &spec) { spec.retries = kOffered; });
    }
    return finding;
}

Finding timeLimitReached(const Facts &facts)
{
    constexpr int kKilled = 137;
    const bool wasKilled = facts.exitCode() == kKilled;
    Finding finding{
        Cause::TimeLimit, true,
        wasKilled ? Tr::tr("The run reached its time limit, and was killed before it had ended.")
                  : Tr::tr("The run reached its time limit, and was asked to save."),
        Tr::tr("Resume from the last checkpoint, on the run's Files tab.")};
    if (facts.isJob)
        finding = withRetries(finding, facts);
    if (wasKilled)
        finding.remedy += u' ' + Tr::tr("A checkpoint that it was writing may be incomplete.");
    const std::optional<int> limit = facts.spec ? facts.spec->time : std::nullopt;
    finding.evidence.append(
        limit ? u"time: "_s + timeSpelling(*limit)
              : Tr::tr("The project sets no time, so the cluster's own limit held."));
    finding.severity = Severity::Warning;
    return finding;
}

Finding jobOutOfMemory(const Facts &facts, qint64 limit)
{
    Finding finding{Cause::MemoryLimit, true,
                    limit > 0
                        ? Tr::tr("The job used more than the %1 of memory that it asked for.")
                              .arg(sizeSpelling(limit))
                        : Tr::tr("The job used more memory than the cluster gives by default."),
                    Tr::tr("Raise the project's memory limit, which is what Slurm is asked for, or "
                           "use fewer data-loader workers.")};
    const qint64 larger = limit > 0 ? 2 * limit : 16 * kGiB;
    finding.fix = fixWith(facts, u"memory: "_s + sizeSpelling(larger),
                          [larger](Spec &spec) { spec.memory = larger; });
    return finding;
}

} // namespace

std::optional<Finding> endedByScheduler(const Facts &facts, const LogReading & /*log*/)
{
    if (facts.stopRequested || !facts.container)
        return {};
    const Task &task = *facts.container;
    if (facts.hasTimedOut)
        return timeLimitReached(facts);
    if (facts.isJob && task.oomKilled && task.exitCode != 0)
        return jobOutOfMemory(facts, task.memoryLimit);
    const SlurmJob job = task.job.value_or(SlurmJob());
    switch (task.interruption) {
    case Interruption::Preempted:
        return withRetries(
            {Cause::Preempted, true,
             Tr::tr("Slurm ended the job to make room for one with a higher priority.")},
            facts);
    case Interruption::NodeFailed:
        return withRetries({Cause::NodeFailure,
                            true,
                            Tr::tr("A node of the job failed."),
                            {},
                            job.nodes.isEmpty()
                                ? QStringList()
                                : QStringList{Tr::tr("It ran on %1.").arg(job.nodes)}},
                           facts);
    case Interruption::Cancelled:
        return Finding{Cause::Killed, true,
                       Tr::tr("The job was cancelled with scancel, outside Traindock."),
                       Tr::tr("Resume from the last checkpoint, on the run's Files tab.")};
    case Interruption::Refused: {
        const QString limit = describeBrokenLimit(job.reason);
        return Finding{
            Cause::JobRefused, true,
            (Tr::tr("Slurm could never have started the job, so it was cancelled.") + u' ' + limit)
                .trimmed(),
            Tr::tr("Change the job's options or the project's limits, and run it again.")};
    }
    case Interruption::None:
    case Interruption::TimeLimit:
        break;
    }
    return {};
}

} // namespace td::diagnosis

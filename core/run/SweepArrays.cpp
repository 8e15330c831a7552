#include "core/run/SweepArrays.h"

#include "core/runtime/Labels.h"
#include <ranges>

namespace td {
namespace {

int jobsToBegin(int number, const Workers &workers)
{
    const Task array = workers.value(number);
    if (number >= 0 || array.state != TaskState::Running || !array.job)
        return 0;
    const auto begun = std::distance(workers.lowerBound(-number),
                                     workers.lowerBound(array.job->arraySize - number));
    return array.job->arraySize - int(begun);
}

} // namespace

bool areJobsOfArrays(const Workers &workers)
{
    return workers.contains(0);
}

std::optional<SlurmJob> pendingArrayOf(const Workers &workers)
{
    const QList<int> numbers = workers.keys();
    for (const int number : numbers | std::views::reverse) {
        if (jobsToBegin(number, workers) > 0)
            return workers[number].job;
    }
    return {};
}

Result<> submitArrays(Machine &machine, const QString &sweep, const Workers &workers,
                      qsizetype count, const Context &context)
{
    constexpr qsizetype kLargestArray = 1000; // Slurm's own default.
    TD_TRY(platform, machine.platform(context));
    const int atOnce = workers.value(0).labels.value(label::kAtOnce).toInt();
    JobArray array;
    for (const auto &[number, task] : workers.asKeyValueRange()) {
        const SlurmJob job = task.job.value_or(SlurmJob());
        if (number < 0)
            array.first = std::max(array.first, job.arraySize - number);
        // The limit holds within an array, so a further one waits for the last.
        if (atOnce > 0 && task.state == TaskState::Running &&
            job.id.section(u'_', 0, 0).toLongLong() > array.after.toLongLong())
            array.after = job.id.section(u'_', 0, 0);
    }
    for (; count > 0 && platform.scripts; count -= array.count, array.first += array.count) {
        array.count = int(std::min(count, kLargestArray));
        TD_CHECK(platform.scripts->startArray(workerName(sweep, 0), array, atOnce, context));
        if (atOnce > 0 && count > array.count) {
            TD_TRY(submitted, platform.scripts->find(workerName(sweep, -array.first), context));
            array.after = submitted.value_or(Task()).job.value_or(SlurmJob()).id;
        }
    }
    return {};
}

Result<bool> maintainArrays(Machine &machine, const QString &sweep, const SweepQueue &queue,
                            const Workers &workers, RestartCause restartCause,
                            const Context &context)
{
    TD_TRY(scheduler, machine.scheduler(context));
    const bool hasWork = !queue.waiting.isEmpty() && queue.state == SweepState::Going;
    qsizetype missing = queue.waiting.size();
    bool hasActed = false;
    for (const int number : workers.keys()) {
        const int toBegin = jobsToBegin(number, workers);
        missing -= toBegin;
        if (toBegin > 0 && !hasWork) {
            TD_CHECK(scheduler->stop(workers[number].id, {}, context));
            hasActed = true;
        }
    }
    // Jobs that are gone were cancelled by someone, or could not start. More would fare no better.
    if (!hasWork || missing <= 0 || restartCause == RestartCause::Listing)
        return hasActed;
    TD_CHECK(submitArrays(machine, sweep, workers, missing, context));
    return true;
}

} // namespace td

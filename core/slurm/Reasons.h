#pragma once

#include "core/slurm/ClusterStatus.h"
#include "core/slurm/JobOptions.h"

/// Slurm's words for why a job waits or is refused, in plain ones.
namespace td {

/// For example "waits for free GPUs or nodes". A word that is not known is quoted.
QString describePendingReason(const QString &reason);
/// Names the limit that a job broke. Empty if the word is no such limit.
QString describeBrokenLimit(const QString &reason);

/// What a job has asked for.
struct JobWish
{
    Spec spec;
    int gpus = 0;
    JobOptions options = {};
};

/// Slurm accepts a job that asks for more time than it may have, and then never starts it.
std::optional<Error> findExceededTime(const JobWish &wish, const ClusterStatus &status);
/// Why sbatch has refused a job with these `words`, with the choices that the cluster has.
Error explainRefusal(const QString &words, const JobWish &wish, const ClusterStatus &status,
                     const QString &server);

} // namespace td

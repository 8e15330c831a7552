#pragma once

#include "core/base/Json.h"
#include "core/base/Result.h"
#include "core/project/Spec.h"

namespace td {

/// What a cluster wants to know beyond a project's own settings. Empty texts leave it to Slurm.
struct JobOptions
{
    QString partition = {};
    QString account = {};
    QString qos = {};
    QString gpuType = {};
    int nodes = 1;
    QStringList extra = {}; ///< For sbatch, each as one word such as `--constraint=a100`.
    bool operator==(const JobOptions &) const = default;
};

constexpr int kMostNodes = 1024;

Json jobOptionsToJson(const JobOptions &options);
JobOptions jobOptionsFromJson(const Json &json);

/// Reads options for sbatch as they are typed. It refuses those that Traindock has to set itself.
Result<QStringList> parseSbatchOptions(const QString &text);
Result<> checkJobOptions(const JobOptions &options);

/// The options that say where a job goes and who pays for it.
QStringList placementOptions(const JobOptions &options);
/// The job's limit, which for a short `time` leaves room to save.
std::optional<int> jobMinutes(const Spec &spec);
/// All options that decide whether and when a job can run. `gpus` is the count on each node.
QStringList resourceOptions(const Spec &spec, int gpus, const JobOptions &options);
/// One `#SBATCH` line for each.
QString sbatchLines(const QStringList &options);

} // namespace td

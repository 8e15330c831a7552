#pragma once

#include "core/base/Result.h"

#include <QMap>

#include <optional>

namespace td {

struct ClusterNode
{
    QString name;
    QString state; ///< In Slurm's word, such as `mixed` or `drained`.
    QStringList partitions = {};
    QMap<QString, int> gpus = {}; ///< By their type, which may be empty.
    int usedGpus = 0;
    int cpus = 0;
    qint64 memory = 0;

    [[nodiscard]] bool takesJobs() const;
    /// Of any type, if `type` is empty.
    [[nodiscard]] int gpuCount(const QString &type = {}) const;
    [[nodiscard]] int freeGpus() const;
    /// For example "4 × a100".
    [[nodiscard]] QString gpusText() const;
};

struct Partition
{
    QString name;
    bool isDefault = false;
    QString timeLimit = {}; ///< As Slurm writes it.
    QList<ClusterNode> nodes = {};

    [[nodiscard]] int gpuCount() const;
    [[nodiscard]] int freeGpus() const;
    [[nodiscard]] int mostGpusOnANode(const QString &type) const;
    [[nodiscard]] QStringList gpuTypes() const;
};

/// One of the account's jobs, Traindock's or not.
struct QueuedJob
{
    QString id;
    QString partition;
    QString state;
    QString reason;
    QString elapsed;
    QString nodes;
    QString name;
};

struct ClusterStatus
{
    QList<Partition> partitions = {};
    QList<ClusterNode> nodes = {};
    QList<QueuedJob> jobs = {};
    // Without Slurm's accounting, these three are empty.
    QStringList accounts = {};
    QStringList qos = {};                  ///< Those that the account may use.
    QMap<QString, QString> qosLimits = {}; ///< In Slurm's words, for those that have any.
    QMap<QString, QString> qosTimes = {};  ///< The MaxWall of each.

    /// The default one, if `name` is empty. Of a list with commas, the first.
    [[nodiscard]] const Partition *findPartition(const QString &name) const;
    [[nodiscard]] QStringList partitionNames() const;
    [[nodiscard]] QStringList gpuTypes() const;
    /// For example "3 of 4 GPUs free".
    [[nodiscard]] QString summary() const;
};

/// Reads what slurm-status.sh prints.
ClusterStatus parseClusterStatus(const QByteArray &output);
/// Reads a time as sinfo writes it, such as `2-00:00:00`. Nothing means no limit.
std::optional<qint64> parseSlurmSeconds(const QString &text);

} // namespace td

#pragma once

#include "core/host/Runner.h"
#include "core/slurm/Reasons.h"

namespace td {

/// Asks a cluster's Slurm from its login node. Jobs are started and ended by the Scheduler.
class Slurm
{
public:
    /// `variables` are NAME=value, for Slurm's programs to be found.
    Slurm(std::shared_ptr<Runner> host, QStringList variables)
        : m_host(std::move(host)), m_variables(std::move(variables))
    {}

    /// The same command, with those variables.
    [[nodiscard]] Command withVariables(const Command &command) const;

    Result<ClusterStatus> readStatus(const Context &context) const;
    /// Fails with the reason if Slurm would refuse the job, or could never start it.
    Result<> checkJob(const JobWish &wish, const Context &context) const;
    /// Whether a job finds `runRoot`; nothing if no node was free to try. A yes is kept in `mark`.
    Result<std::optional<bool>> nodesSee(const QString &runRoot, const QString &mark,
                                         const JobWish &wish, const Context &context) const;

private:
    std::shared_ptr<Runner> m_host;
    QStringList m_variables;
};

} // namespace td

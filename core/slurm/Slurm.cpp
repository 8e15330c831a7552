#include "core/slurm/Slurm.h"

#include "core/base/Text.h"
#include "core/base/Tr.h"

namespace td {

Command Slurm::withVariables(const Command &command) const
{
    return m_variables.isEmpty() ? command
                                 : Command{"env"}.addAll(m_variables + command.arguments());
}

Result<ClusterStatus> Slurm::readStatus(const Context &context) const
{
    TD_TRY(exit,
           m_host->run(withVariables(Command::script(Script::load("slurm-status"))), context));
    if (exit.ok())
        return parseClusterStatus(exit.output);
    return commandFailed({"sinfo"}, exit,
                         Tr::tr("Slurm's controller on %1 does not answer.").arg(m_host->name()),
                         Tr::tr("Try again later. Jobs that are running go on."));
}

Result<> Slurm::checkJob(const JobWish &wish, const Context &context) const
{
    const Command command = Command{"sbatch", "--test-only", "--wrap=true"}.addAll(
        resourceOptions(wish.spec, wish.gpus, wish.options));
    TD_TRY(exit, m_host->run(withVariables(command), context));
    if (exit.ok() && !wish.spec.time)
        return {};
    const ClusterStatus status = readStatus(context).value_or(ClusterStatus());
    // Slurm says the second of a job that only has to wait until nodes are back.
    if (exit.ok() || exit.errors.contains("Required node not available")) {
        const std::optional<Error> exceeded = findExceededTime(wish, status);
        return exceeded ? *exceeded : context.checkStop();
    }
    Error error = explainRefusal(lastLines(exit.errors, 10), wish, status, m_host->name());
    error.detail = u"$ %1\n%2"_s.arg(command.toShell(), error.detail);
    return error;
}

Result<std::optional<bool>> Slurm::nodesSee(const QString &runRoot, const QString &mark,
                                            const JobWish &wish, const Context &context) const
{
    const Command command = Command::script(Script::load("slurm-visible"), {runRoot, mark})
                                .addAll(placementOptions(wish.options));
    TD_TRY(exit, m_host->run(withVariables(command), context));
    const QByteArray answer = exit.output.trimmed();
    return answer.endsWith("seen") ? std::optional(answer == "seen") : std::nullopt;
}

} // namespace td

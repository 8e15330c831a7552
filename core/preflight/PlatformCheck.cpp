#include "core/preflight/PlatformCheck.h"

#include "core/base/Memo.h"

namespace td {

Result<> checkFitsPlatform(const LaunchFacts &facts, const GpuNeed &need, int servers,
                           const QString &server, Reporter &report)
{
    const Engine &engine = facts.engine;
    if (keepsContainers(engine.kind))
        return {};
    if (servers > 1) {
        return Error{
            ErrorCode::InvalidInput,
            Tr::tr("%1 has neither Docker nor Podman, so it cannot train with other servers.")
                .arg(server),
            Tr::tr("Choose a single server. On a cluster, set the job's number of nodes.")};
    }
    if (engine.isHost() && facts.spec.command.isEmpty() && facts.purpose == Purpose::Train) {
        return Error{ErrorCode::InvalidInput,
                     Tr::tr("The project leaves its command to the image, which %1 does not use.")
                         .arg(server),
                     Tr::tr("Set the command, such as “python train.py”.")};
    }
    if (engine.hasSlurm())
        return checkJobOptions(facts.job);
    if (need.namesCards && facts.spec.command.contains(u"CUDA_VISIBLE_DEVICES")) {
        report.warning(
            Error{ErrorCode::Warning,
                  Tr::tr("The command sets CUDA_VISIBLE_DEVICES. Without a container, its numbers "
                         "mean the cards of all %1, whoever holds them.")
                      .arg(server),
                  Tr::tr("Take it out, and the run sees just the cards that it is given.")}
                .because(Reason::GpusShared, server));
    }
    return {};
}

Result<> checkPlatform(Machine &server, const JobWish &wish, const Context &context)
{
    TD_TRY(platform, server.platform(context));
    if (!platform.scripts)
        return {};
    const ScriptRuntime &runtime = platform.scripts->runtime();
    TD_TRY(account, server.account(context));
    // Entering an environment can take seconds. One that goes later shows in the run's log.
    const Memo entered("environments.1",
                       QStringList{account.hostId, account.user, runtime.choice().environment} +
                           runtime.choice().modules);
    if (!runtime.engine().isHost() || !entered.read()) {
        TD_CHECK(runtime.checkUsable(context));
        if (runtime.engine().isHost())
            entered.write({});
    }
    return platform.slurm() ? platform.slurm()->checkJob(wish, context) : Result<>();
}

Result<> checkNodesSeeRuns(Machine &server, const JobWish &wish, const Context &context)
{
    TD_TRY(platform, server.platform(context));
    if (!platform.slurm())
        return {};
    TD_TRY(account, server.account(context));
    const Memo seen("seen-by-nodes.1", {account.hostId, account.runRoot});
    if (seen.read())
        return {};
    TD_TRY(isSeen, platform.slurm()->nodesSee(account.runRoot,
                                              platform.scripts->folders().jobs + u"/.seen"_s, wish,
                                              context));
    const QString remedy =
        Tr::tr("Edit the server, and choose a folder for runs in your home or on "
               "the cluster's scratch disk.");
    if (isSeen == false) {
        return Error{ErrorCode::InvalidInput,
                     Tr::tr("The nodes of %1 cannot see the folder for runs, %2.")
                         .arg(server.name(), account.runRoot),
                     remedy};
    }
    if (isSeen) {
        seen.write({});
        return {};
    }
    context.report->warning(
        {ErrorCode::Failed,
         Tr::tr("It is not sure that the nodes of %1 see %2, since none was free to try.")
             .arg(server.name(), account.runRoot),
         Tr::tr("If the job fails at once, that is the likely cause.") + u' ' + remedy});
    return {};
}

} // namespace td

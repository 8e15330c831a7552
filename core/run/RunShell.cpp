#include "core/run/RunShell.h"

#include "core/run/RunList.h"
#include "core/runtime/docker/ContainerShell.h"

namespace td {
namespace {

using Beside = ScriptScheduler::Beside;

Result<Task> livingTask(Machine &machine, const Run &run, const Context &context)
{
    TD_TRY(now, refreshRun(machine, run, context));
    if (now.training && now.isAlive() && !now.job().value_or(SlurmJob()).isPending)
        return *now.training;
    return Error{ErrorCode::NotFound, Tr::tr("%1 is not running.").arg(run.record.name),
                 Tr::tr("Try again once it has started.")};
}

Result<Command> insideScript(Machine &machine, const ScriptScheduler &scheduler, const Run &run,
                             const Command &command, Beside how, const Context &context)
{
    TD_TRY(task, livingTask(machine, run, context));
    const QString own = scheduler.scriptPath(task.id, task.job.has_value());
    const QString script = run.record.trial ? run.launchFolder() + u'/' + kTrialScript : own;
    Command inside{"env", u"TRAINDOCK_RUN="_s + run.folder,
                   u"TRAINDOCK_TASK="_s + own.section(u'.', 0, -2)};
    // It would otherwise see every card that the run might have taken.
    if (!task.job && run.record.waitsForGpus) {
        inside.add({"CUDA_DEVICE_ORDER=PCI_BUS_ID",
                    u"CUDA_VISIBLE_DEVICES="_s + joinNumbers(run.gpus(), u",")});
    }
    inside.add({"sh", script, "--inside"}).addAll(command.arguments());
    return scheduler.beside(task, inside, how);
}

} // namespace

Result<Command> runShellCommand(Machine &machine, const Run &run, const Context &context)
{
    TD_TRY(platform, machine.platform(context));
    if (platform.docker)
        return containerShellCommand(*platform.docker, run.containerName(ContainerRole::Training));
    const Command shell =
        Command::script(Script(kPlainShell).after(uR"(export TERM="$1"; )"_s), {kTerminalType});
    return insideScript(machine, *platform.scripts, run, shell, Beside::OnTerminal, context);
}

Result<int> serveRunShell(TerminalLink &link, Machine &machine, const Run &run,
                          const Context &context)
{
    TD_TRY(platform, machine.platform(context));
    if (platform.docker) {
        return serveContainerShell(link, machine.host(), *platform.docker,
                                   run.containerName(ContainerRole::Training), context);
    }
    TD_TRY(shell, runShellCommand(machine, run, context));
    return link.serve(machine.host(), shell, context);
}

Result<std::unique_ptr<Process>> startInRun(Machine &machine, const Run &run,
                                            const Command &command, StreamMode mode,
                                            const Context &context)
{
    TD_TRY(platform, machine.platform(context));
    if (platform.docker) {
        return startInContainer(*platform.docker, run.containerName(ContainerRole::Training),
                                command, mode, context);
    }
    TD_TRY(inside,
           insideScript(machine, *platform.scripts, run, command, Beside::OnPipes, context));
    return machine.host().start(inside, mode, context);
}

// From inside a container of Apptainer's, the processes of another cannot be read.
Result<std::unique_ptr<Process>> startSampler(Machine &machine, const Run &run,
                                              const Context &context)
{
    TD_TRY(platform, machine.platform(context));
    const Script sampler = Script::load("resources-live");
    if (platform.docker) {
        return startInRun(machine, run, Command::script(sampler, {run.record.outputsAt}),
                          StreamMode::Piped, context);
    }
    TD_TRY(task, livingTask(machine, run, context));
    return machine.host().start(
        platform.scripts->beside(task, Command::script(sampler, {run.outputsFolder(), run.folder}),
                                 Beside::OnPipes),
        StreamMode::Piped, context);
}

Result<Exit> askForStacks(Machine &machine, const Run &run, const Context &context)
{
    TD_TRY(platform, machine.platform(context));
    TD_TRY(task, livingTask(machine, run, context));
    const Script script = Script::load("stacks");
    if (platform.docker)
        return finishProcess(
            startInRun(machine, run, Command::script(script), StreamMode::Plain, context), context);
    return machine.host().run(
        platform.scripts->beside(task, Command::script(script, {run.folder}), Beside::OnEachNode),
        context);
}

} // namespace td

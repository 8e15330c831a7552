#pragma once

#include "core/host/TerminalLink.h"
#include "core/machine/Machine.h"
#include "core/run/Run.h"

/// Commands in and beside a run that is going, whatever it runs in.
namespace td {

/// Shell code that becomes a shell with a prompt. An rc file could lead out of the run's
/// environment again, and Apptainer's own prompt has no folder.
constexpr const char *kPlainShell =
    R"(export LANG="${LANG:-C.UTF-8}" PS1='\w\$ '; unset PROMPT_COMMAND
command -v bash >/dev/null && exec bash --norc; PS1='$ ' exec sh)";

/// The command with which the user gets a shell in the run, on its server.
Result<Command> runShellCommand(Machine &machine, const Run &run, const Context &context);
/// Serves a terminal with such a shell. Stopping it hangs the shell up.
Result<int> serveRunShell(TerminalLink &link, Machine &machine, const Run &run,
                          const Context &context);

/// Runs a command with the run's programs, files and variables.
Result<std::unique_ptr<Process>> startInRun(Machine &machine, const Run &run,
                                            const Command &command, StreamMode mode,
                                            const Context &context);
/// Runs resources-live.sh where it sees the run's processes.
Result<std::unique_ptr<Process>> startSampler(Machine &machine, const Run &run,
                                              const Context &context);

/// The same for stacks.sh, on each of the run's nodes.
Result<Exit> askForStacks(Machine &machine, const Run &run, const Context &context);

} // namespace td

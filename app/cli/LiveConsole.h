#pragma once

#include "core/live/Session.h"

namespace td::cli {

struct ConsoleEnd
{
    std::optional<int> exitCode = {}; ///< Nothing if the Live has ended first.
    bool isInUse = false;             ///< Another window or command has a program running there.
    bool isCancelled = false;
};

/// Serves the session, and runs the program there with this process's stdin, stdout and stderr: on
/// a terminal if those are one, and otherwise on pipes. It returns once the edits that
/// the program has made are home. A cancel ends the program.
Result<ConsoleEnd> runOnConsole(live::Session &session, live::Program program,
                                const Context &context);

} // namespace td::cli

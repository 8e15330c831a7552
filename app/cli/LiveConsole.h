#pragma once

#include "core/live/Session.h"

namespace td::cli {

/// Serves the session, and runs the program there with this process's stdin, stdout and stderr: on
/// a terminal if those are one, and otherwise on pipes. Gives its exit code once the edits that it
/// has made are home, or nothing if the Live has ended first. A cancel ends the program.
Result<std::optional<int>> runOnConsole(live::Session &session, live::Program program,
                                        const Context &context);

} // namespace td::cli

#pragma once

#include "app/cli/Commands.h"

namespace td::cli {

/// `traindock-cli run`.
Subcommand launchCommand();

} // namespace td::cli

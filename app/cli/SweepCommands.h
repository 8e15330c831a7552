#pragma once

#include "app/cli/Commands.h"

namespace td::cli {

QList<Subcommand> sweepCommands();

} // namespace td::cli

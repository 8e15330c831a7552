#pragma once

#include "app/cli/Commands.h"

namespace td::cli {

QList<Subcommand> imageCommands();

} // namespace td::cli

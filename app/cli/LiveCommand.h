#pragma once

#include "app/cli/Commands.h"

namespace td::cli {

Subcommand liveCommand();

} // namespace td::cli

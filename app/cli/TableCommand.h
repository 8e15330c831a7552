#pragma once

#include "app/cli/Commands.h"

namespace td::cli {

Subcommand tableCommand();

} // namespace td::cli

#pragma once

#include "app/cli/Commands.h"

namespace td::cli {

Subcommand deleteCommand();

} // namespace td::cli

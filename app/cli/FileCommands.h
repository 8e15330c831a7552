#pragma once

#include "app/cli/Commands.h"

namespace td::cli {

Subcommand fetchCommand();
Subcommand pushCommand();

} // namespace td::cli

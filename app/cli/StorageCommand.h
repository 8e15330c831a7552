#pragma once

#include "app/cli/Commands.h"

namespace td::cli {

Subcommand storageCommand();

} // namespace td::cli

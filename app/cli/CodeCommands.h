#pragma once

#include "app/cli/Commands.h"

namespace td::cli {

/// `code` and `bake`.
QList<Subcommand> codeCommands();

} // namespace td::cli

#pragma once

#include "core/run/Run.h"

namespace td::cli {

/// A run as every command prints it with --json.
Json runToJson(const Run &run);

} // namespace td::cli

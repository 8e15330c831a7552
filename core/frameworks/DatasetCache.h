#pragma once

#include "core/runtime/Runtime.h"

namespace td {

/// Fails if the image has no cache server.
Result<> checkDatasetCache(const Runtime &runtime, const Image &image, const Context &context);

} // namespace td

#pragma once

#include "core/base/Context.h"
#include "core/project/Spec.h"

namespace td {

/// Downloads the file into the user's cache, unless it is there, and gives its path. For an archive
/// to unpack, that is the folder with its contents, less the one folder that may hold them all.
Result<QString> fetchWebFile(const WebFile &file, const Context &context);

} // namespace td

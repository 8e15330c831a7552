#pragma once

#include "core/services/Workspace.h"

namespace td {

/// What a bug report needs: the versions, the state of each server, and the end of the app's log.
/// It is in English, and holds no secrets. It reads the log's file, so call the result on a worker.
std::function<QString()> diagnosticsOf(const Workspace &workspace);

} // namespace td

#pragma once

#include "core/base/Result.h"

namespace td::ui {

/// Starts the user's editor at that line. `command` is Preferences::editor. False if that is empty
/// and no well-known editor is installed. It blocks for a moment.
Result<bool> startEditor(const QString &command, const QString &file, int line);

} // namespace td::ui

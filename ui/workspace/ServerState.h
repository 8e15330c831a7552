#pragma once

#include "core/services/RunMonitor.h"
#include "core/services/Workspace.h"
#include "ui/widgets/Pill.h"

namespace td::ui {

Badge badgeOf(const RunMonitor &monitor);

/// Calls `retry` when the server comes on line while `problem` can be seen, and for as long as that
/// widget exists.
void retryWhenBack(const Workspace &workspace, const QString &server, const QWidget *problem,
                   const std::function<void()> &retry);

} // namespace td::ui

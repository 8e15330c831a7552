#pragma once

#include "core/services/Workspace.h"

class QTabWidget;

namespace td::ui {

/// Adds a tab for each of the runs' servers that has none yet, with one TensorBoard over the runs
/// that `runsNow` gives when it is opened.
void addBoardTabs(QTabWidget &tabs, Workspace &workspace,
                  const std::function<QList<RunRef>()> &runsNow);

} // namespace td::ui

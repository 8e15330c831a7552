#pragma once

#include "core/services/Workspace.h"

class QTabWidget;

namespace td::ui {

/// Adds a tab for each of the machines that has none yet. It shows one TensorBoard over those runs
/// on that machine which `runsNow` gives when the tab is opened.
void addBoardTabs(QTabWidget &tabs, Workspace &workspace,
                  const QList<std::shared_ptr<Machine>> &machines,
                  const std::function<QList<RunRef>()> &runsNow);

} // namespace td::ui

#pragma once

#include "core/results/Outputs.h"
#include "core/services/Workspace.h"

#include <QWidget>

/// Deleting some of a run's outputs on the server. Each dialog names what would go and what of that
/// has no copy here. `done` is called with the outcome, if the user has agreed.
namespace td::ui {

using TidyHandler = std::function<void(const Result<> &)>;

void confirmDeletingOutputs(QWidget *parent, Workspace &workspace, const RunRef &subject,
                            const QList<Output> &outputs, const TidyHandler &done);

/// Keeps the best and the last checkpoint, or whichever the user chooses, and deletes the rest.
void confirmClearingCheckpoints(QWidget *parent, Workspace &workspace, const RunRef &subject,
                                const TidyHandler &done);

} // namespace td::ui

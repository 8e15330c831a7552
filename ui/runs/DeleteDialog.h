#pragma once

#include "core/run/RunGroup.h"
#include "core/services/Workspace.h"

#include <QWidget>

namespace td::ui {

/// Says what deleting a run loses, and calls `proceed` if the user agrees. If the user rescues
/// files from the container instead, the run stays and `rescued` is called.
void confirmDeletion(QWidget *parent, Workspace &workspace, const QList<RunRef> &parts,
                     const std::function<void()> &proceed, const std::function<void()> &rescued);

} // namespace td::ui

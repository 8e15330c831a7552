#pragma once

#include "core/run/RunGroup.h"
#include "core/services/Workspace.h"

#include <QWidget>

namespace td::ui {

using RunsAction = std::function<Result<>(const QList<RunRef> &, const Context &)>;

/// The key of the activity that downloads from a run.
QString downloadKey(const Run &run);
/// Why the run cannot be deleted now, if anything is in the way.
std::optional<Error> findDeletionObstacle(Workspace &workspace, const Run &run);

/// Says what deleting runs loses. If the user agrees, `proceed` gets the action that they chose,
/// which may download everything first. If the user rescues files from a container instead, the
/// run stays and `rescued` is called.
void confirmDeletion(QWidget *parent, Workspace &workspace, const QList<RunRef> &runs,
                     const std::function<void(const RunsAction &)> &proceed,
                     const std::function<void()> &rescued = {});

/// Asks in the same way, and deletes. A run with a part that cannot be deleted now is left out,
/// with a warning. That part need not be among the chosen.
void deleteSeveralRuns(QWidget *parent, Workspace &workspace, const QList<RunRef> &chosen,
                       const std::function<void()> &done = {});

} // namespace td::ui

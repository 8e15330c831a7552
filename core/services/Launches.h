#pragma once

#include "core/launch/Launch.h"
#include "core/launch/SweepLaunch.h"
#include "core/services/Workspace.h"

namespace td {

/// `dashboard` is the job that starts the dashboard, or null if none follows.
using LaunchDone = std::function<void(const Result<QList<Run>> &runs, Job *dashboard)>;

/// Launches on known servers, as one of the workspace's activities. The run is then listed, and its
/// dashboard follows as an activity of its own. Neither depends on `view`; only `done` does.
Job *startLaunch(Workspace &workspace, const LaunchRequest &request, const QStringList &servers,
                 const QObject *view, const LaunchDone &done);

/// The same for launchSweep().
Job *startSweep(Workspace &workspace, const LaunchRequest &request, int atOnce,
                const QStringList &servers, const QObject *view,
                const std::function<void(const Result<QueuedSweep> &)> &done);

/// Gives the one of `servers` that has the most cards free.
Job *startChoosingServer(Workspace &workspace, const LaunchRequest &request,
                         const QStringList &servers, const QObject *view,
                         const std::function<void(const Result<QString> &)> &done);

/// The same as startLaunch() for previewLaunch().
Job *startPreview(Workspace &workspace, const LaunchRequest &request, const QStringList &servers,
                  const QObject *view,
                  const std::function<void(const Result<QList<LaunchPreview>> &)> &done);

} // namespace td

#pragma once

#include "core/base/Tr.h"

namespace td {

/// The labels on a run's containers: what anyone with Docker access can learn without its folder.
namespace label {
inline const QString kRun = u"traindock.run"_s;
inline const QString kRole = u"traindock.role"_s;
inline const QString kName = u"traindock.name"_s;
inline const QString kOwner = u"traindock.owner"_s;
inline const QString kProject = u"traindock.project"_s;
inline const QString kFolder = u"traindock.folder"_s;
inline const QString kDashboard = u"traindock.dashboard"_s;
inline const QString kRendezvous = u"traindock.rendezvous"_s;
inline const QString kDashboardPort = u"traindock.dashboard-port"_s;
inline const QString kUser = u"traindock.user"_s;
inline const QString kAdopted = u"traindock.adopted"_s;
inline const QString kLogs = u"traindock.logs"_s;
inline const QString kLive = u"traindock.live"_s;
/// The version of the run's folder. Version 1 has no such label.
inline const QString kVersion = u"traindock.version"_s;
/// On a run that waits for GPUs, or has waited: how many it takes of those that it sees.
inline const QString kWantedGpus = u"traindock.gpus.wanted"_s;
/// On a sweep's worker, whose kRun is the sweep's ID: its number.
inline const QString kWorker = u"traindock.worker"_s;
/// On the worker that stands for a cluster's jobs: how many may run at a time, or 0.
inline const QString kAtOnce = u"traindock.at-once"_s;
} // namespace label

} // namespace td

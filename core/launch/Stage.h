#pragma once

#include "core/plan/LaunchPlan.h"
#include "core/plan/LaunchRequest.h"
#include "core/snapshot/SnapshotStore.h"

namespace td {

/// Where a run's dashboard program comes from.
enum class DashboardImage { Own, Bundled };

/// A project that is checked, and whose image, code and data are on its servers. Any number of runs
/// can be submitted from it.
struct Staged
{
    QList<Machine *> servers; ///< The caller keeps them alive.
    QList<LaunchFacts> facts; ///< One for each server.
    GpuNeed gpuNeed;
    QByteArray secrets;                           ///< NAME=value lines.
    std::optional<DashboardImage> dashboard = {}; ///< Nothing if the runs get none.
    /// One for each server. While they are open, the code and the datasets stay there.
    QList<std::shared_ptr<SnapshotStore>> stores = {};
    QList<ReadyShells> shells = {};
    Clock::time_point checkedAt = {}; ///< When the GPUs, the ports and the name were found free.
};

/// The first half of a launch: check, build, ship and data. It starts nothing.
Result<Staged> stage(const LaunchRequest &request, Machine &desktop,
                     const QList<Machine *> &servers, const Context &context);

/// What would set a run up on one server.
struct LaunchPreview
{
    Command command;
    QString script = {}; ///< What the command starts, where there is no container.
};

/// Checks and builds, and gives that for each server.
Result<QList<LaunchPreview>> previewLaunch(const LaunchRequest &request, Machine &desktop,
                                           const QList<Machine *> &servers, const Context &context);

} // namespace td

#pragma once

#include "core/gpu/SmiOutput.h"
#include "core/runtime/Task.h"

#include <QHash>
#include <QSet>

namespace td {

/// What a server says, apart from nvidia-smi, about who may be behind a card.
struct HolderFacts
{
    QDateTime now = {};                         ///< By the server's clock.
    std::optional<QList<Task>> containers = {}; ///< Nothing if the engine cannot be asked.
    /// By container ID: what a run that had to wait has taken. Empty while it waits.
    QHash<QString, QList<int>> taken = {};
    QByteArray procLines = {}; ///< From `grep -H` in /proc/PID/status, loginuid and cgroup.
    QByteArray accounts = {};  ///< NAME:UID lines.
    QSet<QString> paused = {}; ///< The IDs of sweeps' workers that want no card for now.
};

/// Gives each card its holders: the processes on it, and the containers that have asked for it.
GpuStatus findHolders(const SmiReadings &readings, const HolderFacts &facts);

/// Whether the container has asked for this very card, and runs or is about to. One that sees `all`
/// has not, and nor has one that waits.
bool claimsGpu(const Task &container, const Gpu &gpu, const HolderFacts &facts);

} // namespace td

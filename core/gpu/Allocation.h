#pragma once

#include "core/gpu/Gpu.h"
#include "core/machine/Machine.h"
#include "core/project/Spec.h"
#include "core/slurm/JobOptions.h"

namespace td {

struct GpuNeed
{
    GpuRequest request;
    bool waits = false; ///< For GPUs to come free, in the container.
    /// The command picks its cards by number, so the container must see only its own.
    bool namesCards = false;
    /// It is for a sweep, whose trials always go through the queue, and may take any card.
    bool isForSweep = false;
    JobOptions job = {}; ///< For a cluster.
};

/// The GPUs that a container is to get.
struct GpuAllocation
{
    QList<int> indexes = {}; ///< If it waits, those that it may take.
    int count = 0;           ///< How many it will use.
    int total = 0;           ///< How many the server has.
    GpuPassthrough method = GpuPassthrough::Flag;
    QStringList uuids = {}; ///< Of `indexes`.
    bool waits = false;
    bool isPicked = false; ///< Traindock chose them for being idle.
    QList<Gpu> cards = {}; ///< Of `indexes`, as they were read.

    [[nodiscard]] GpuAccess access() const;
};

/// Fails with GpusBusy if waiting would help. A launch asks twice: before the build, and before it
/// makes the container.
Result<GpuAllocation> allocateGpus(Machine &server, const GpuNeed &need, const Context &context);

/// To be asked between creating the container and starting it. False if another launch has taken
/// one of the picked GPUs meanwhile; then remove the container, pause, and ask for a new
/// allocation.
Result<bool> isSoleClaimant(Machine &server, const GpuAllocation &allocation,
                            const QString &container, const Context &context);

/// Reads the file `gpus`, which a container that has waited writes into kStateFolder.
QList<int> parseTakenGpus(const QByteArray &text);

} // namespace td

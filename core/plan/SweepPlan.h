#pragma once

#include "core/plan/LaunchPlan.h"

namespace td {

struct SweepOrder
{
    QString id;
    QString name;
    QList<NumberedTrial> trials;
    int atOnce = 0;          ///< With 0, as many as the GPUs allow, or one if it uses none.
    bool namesCards = false; ///< See GpuNeed.
};

struct SweepPlan
{
    QList<Run> trials;
    QList<Workload> workers; ///< Numbered as in Workers, and without the values of their secrets.
    QList<TarItem> files;    ///< For the sweep's folder.
    /// Without containers, the workers start this for each trial, as the script kTrialScript.
    std::optional<Workload> trial = {};
};

/// A worker gets the mounts of an ordinary run, so a trial's code sees what it would see there.
Result<SweepPlan> planSweep(LaunchFacts facts, const SweepOrder &order);

} // namespace td

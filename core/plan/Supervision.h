#pragma once

#include "core/base/TarWriter.h"
#include "core/gpu/Allocation.h"
#include "core/run/SweepRecord.h"
#include "core/runtime/Workload.h"

namespace td {

/// Inside a run: the scripts that the launch has put into the run's folder.
inline const QString kScriptsFolder = u"/traindock/scripts"_s;

/// Inside a run: where all runs mark their GPUs.
inline const QString kMarksFolder = u"/traindock/gpus"_s;

/// Lines of sh that a feature puts around the user's command, in the same shell.
struct CommandHooks
{
    QString before = {};
    QString atExit = {}; ///< These also run after Stop.
};

/// What the supervisor is to do for one run.
struct Supervision
{
    QString command;
    QList<CommandHooks> hooks;
    QStringList entrypoint;
    GpuAllocation gpus;
    QString outputsOwner; ///< UID:GID, if the command runs as someone else.
    QString retryCommand = {};
    bool isWorker = false; ///< See LaunchFacts.
};

/// Makes supervisor.sh the workload's command, and gives the workload what that needs.
RunScripts supervise(Workload &workload, const Run &run, const Spec &spec,
                     const Supervision &supervision);
/// A folder of resources/scripts, for the run's folder.
QList<TarItem> pythonFiles(const QString &folder);
/// The scripts for the run's folder.
QList<TarItem> supervisorFiles(const Spec &spec);
/// The programs that the supervisor needs in the image.
QStringList supervisorTools(const Spec &spec);

/// The supervisor's options for waiting for GPUs, or for marking them as taken.
Command gpuClaimOptions(const GpuAllocation &gpus);
/// Runs MindSpore's dataset cache server beside the command, with a session in SESSION_ID.
CommandHooks datasetCacheHooks(bool hasHostNetwork);

} // namespace td

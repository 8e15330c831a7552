#pragma once

#include "core/gpu/Allocation.h"
#include "core/plan/LaunchRequest.h"
#include "core/plan/LauncherCommand.h"
#include "core/run/Checkpoints.h"
#include "core/run/SweepRecord.h"

namespace td {

constexpr qint64 kDefaultShm = qint64(8) << 30;

/// Where the command starts in the container.
QString workDirOf(const Spec &spec, const Image &image);

/// The snapshot of a run's code on one server.
struct CodeFacts
{
    Snapshot snapshot;
    QString folder = {};            ///< Where this computer has it, if it does.
    QByteArray patch = {};          ///< The changes against the commit.
    QByteArrayList imageFiles = {}; ///< What the image's build has left in the working folder.
    bool isOverlay = false;
};

/// What has to be done about an image's own files, so that another account than its maker can work.
struct ImageLayout
{
    QString home = {};            ///< The home of its user, if the build has put something there.
    QStringList folders = {};     ///< In that home and the working folder: those closed to writing.
    QStringList closedFiles = {}; ///< In the same two: those closed to reading.
    bool hasVerbs = false;        ///< The library through which NCCL uses InfiniBand.
    bool hasPython = false;       ///< New enough for Live's agent. Only a Live looks for it.
};

/// A model or a download in a server's store.
struct PretrainedFacts
{
    QString tree;
    QString file; ///< This and the next two are those of Pretrained.
    QString at;
    bool isModel = false;
};

/// All that one server's part of a run depends on, gathered beforehand so that planning is a pure
/// function. stage() fills it in. submit() then renews the GPUs, the ports, the name, the ID and
/// the time.
struct LaunchFacts
{
    Spec spec; ///< The project's, whatever the purpose.
    QString projectFolder = {};
    Purpose purpose = Purpose::Train;
    Account account = {};
    Engine engine = {};
    bool mayLockMemory = true; ///< Whether the engine can lift the limit on that.
    Image image = {};
    QString imageReference = {};
    LauncherTools tools = {};
    GpuAllocation gpus = {};
    Rendezvous rendezvous = {};
    /// On the server; one for each of the spec's datasets, and of its mounts.
    QStringList datasetSources = {};
    QStringList mountSources = {};
    QStringList newVolumes = {}; ///< Those that this launch makes.
    std::optional<FoundCheckpoint> checkpoint = {};
    std::optional<Group> group = {};
    QString runId = {};
    QString runName = {};
    QDateTime now = {};
    GitState git = {};
    quint16 dashboardPort = 0;
    std::optional<CodeFacts> code = {};
    QStringList datasetVersions = {};
    /// For each dataset, the one folder on the server that stands for it. It is the source too,
    /// unless the dataset is uploaded in versions.
    QStringList datasetFolders = {};
    ImageLayout layout = {};
    QList<PretrainedFacts> pretrained = {};
    QStringList infiniBand = {}; ///< The server's devices for it.
    QString proposedResume = {}; ///< For retries, if the project does not say how to resume.
    /// The workload is to be a sweep's worker. It gets only the supervisor's options that all
    /// trials share, and the parameters are not filled in.
    bool isWorker = false;
    RuntimeChoice choice = {};
    JobOptions job = {}; ///< For a cluster.
    LiveOptions live = {};
    bool isBesideDebugged = false; ///< The run that a Live debugs is on this server.

    [[nodiscard]] QString workDir() const { return workDirOf(spec, image); }
    /// Whether the checkpoint is copied into the outputs. Otherwise it is only mounted.
    [[nodiscard]] bool inheritsOutputs() const
    {
        return checkpoint && purpose != Purpose::Evaluate;
    }
    /// The trees of the store that make up the working folder, from the bottom up.
    [[nodiscard]] QStringList codeTrees() const;
    /// Whether the project has chosen to start in this mount, which then holds the code.
    [[nodiscard]] bool startsIn(const Mount &mount) const;
};

struct LaunchPlan
{
    Run run;
    Workload workload;    ///< Without the values of its secrets.
    QList<TarItem> files; ///< For the run's folder.
    RunScripts scripts;
};

Result<LaunchPlan> planLaunch(const LaunchFacts &facts);

/// The error for a project and an image that both lack a command.
Error noCommand();

} // namespace td

#pragma once

#include "core/base/Json.h"
#include "core/host/Host.h"
#include "core/project/Spec.h"
#include "core/runtime/Labels.h"
#include "core/runtime/Task.h"

#include "core/base/Tr.h"
#include "core/runtime/Engine.h"
#include "core/runtime/Workload.h"
#include "core/slurm/JobOptions.h"
#include <memory>

namespace td {

class Machine;

enum class ContainerRole { Training, Dashboard, Worker };
constexpr EnumNames<ContainerRole, 3> kRoleNames{{"training", "dashboard", "worker"}};

struct GitState
{
    QString commit; ///< Empty outside a repository.
    bool dirty = false;
};

/// What a project is launched for.
enum class Purpose { Train, Resume, Evaluate, Shell, Live };
constexpr EnumNames<Purpose, 5> kPurposeNames{{"train", "resume", "evaluate", "shell", "live"}};

/// Whether the user gives the commands, so that the project's own is not started.
constexpr bool isInteractive(Purpose purpose)
{
    return purpose == Purpose::Shell || purpose == Purpose::Live;
}

/// A file or folder among the outputs of a run.
struct Checkpoint
{
    QString run;           ///< Its ID; a request may also give its name.
    QString path;          ///< Below its outputs folder.
    qint64 modified = 0;   ///< In seconds since 1970, when it was used.
    bool hasMoved = false; ///< Its run is on another server than the one that resumed from it.
};

/// The place of a run among those that train as one, each on a server of its own.
struct Group
{
    QString id; ///< That of the run of rank 0.
    int rank = 0;
    QStringList servers; ///< By rank, as the launching desktop called them.
};

/// The place of a run in a sweep.
struct TrialOf
{
    QString sweep; ///< Its ID.
    QString sweepName;
    int number = 0;

    /// The same on all the servers among which the sweep is shared.
    [[nodiscard]] QString wholeSweep() const;
};

/// The ID of a sweep on a server other than its first.
QString sweepPartId(const QString &sweep, qsizetype server);

/// A container that was started by hand, and is only watched.
struct Adoption
{
    QString container; ///< Its ID.
    QString logs;      ///< Its log folder, as the server has it.
};

/// The snapshot that a run works in.
struct RunCode
{
    QString snapshot;
    QString at = {}; ///< The working folder, in the container.
    bool holdsResults =
        false;              ///< No outputs folder is set, so all that the run writes there counts.
    bool isOverlay = false; ///< Otherwise the working folder began as a copy.
    QStringList mountPoints = {}; ///< Below the working folder.
};

/// What only a Live has.
struct LiveRecord
{
    QString debugged = {}; ///< The ID of the run that it was opened for, if any.
    QString debuggedName = {};
    Purpose commandPurpose = Purpose::Train; ///< That run's.
    bool hasOtherCode = false; ///< That run's code was in its image, and this has the folder's.
    Json launcher = {};        ///< What liveCommand() needs to know of the launch.
};

/// How a run ended. The times are by the server's clock, and `started` is invalid if the command
/// never began.
struct Ending
{
    int exitCode = 0;
    QDateTime started;
    QDateTime finished;
    bool oomKilled = false;
    bool timedOut = false; ///< It was stopped at its time limit.
    /// Any but the time limit, which Slurm and the supervisor both tell through `timedOut`.
    Interruption interruption = Interruption::None;
};

/// The version of run.json, the run folder and the labels. From 2 on, the supervisor writes the
/// log.
constexpr int kRunVersion = 2;

/// run.json: what was launched. It is written once.
struct RunRecord
{
    QString id;
    QString name;
    QString project;
    QString owner;
    QString hostId;
    QDateTime created;
    QString imageReference;
    QString imageId;
    QString imageFingerprint;
    GitState git;
    QList<int> gpus;
    QString command;       ///< As it ran, with any launcher.
    QString containerUser; ///< UID:GID
    DashboardKind dashboard = DashboardKind::None;
    Json spec;
    Purpose purpose = Purpose::Train;
    std::optional<Checkpoint> checkpoint = {};
    std::optional<Group> group = {};
    QString projectFolder = {};      ///< On the desktop that launched it.
    QStringList datasetSources = {}; ///< On the server.
    QString outputsAt = {};          ///< In the container; absolute.
    QList<int> ports = {};
    bool waitsForGpus = false; ///< Then `gpus` are those that it may take.
    bool hasCache = false;
    quint16 dashboardPort = 0; ///< On the server's loopback; 0 leaves the choice to Docker.
    std::optional<Adoption> adopted = {};
    int version = kRunVersion;
    std::optional<RunCode> code = {}; ///< Nothing if the image holds the code.
    QStringList datasetVersions = {}; ///< For each dataset, its snapshot's ID if it was uploaded.
    std::optional<TrialOf> trial = {};
    RuntimeKind runtime = RuntimeKind::Docker;
    std::optional<JobOptions> job = {}; ///< If Slurm runs it.
    std::optional<LiveRecord> live = {};
};

Json recordToJson(const RunRecord &record);
/// Nothing if this is not a run.json. Keys from a later release are ignored.
std::optional<RunRecord> recordFromJson(const Json &json);

enum class RunState { NotStarted, Running, Finished, Failed, Stopped, Removed, Waiting, Damaged };
constexpr EnumNames<RunState, 8> kRunStateNames{
    {"not-started", "running", "finished", "failed", "stopped", "removed", "waiting", "damaged"}};

QString runStateTitle(RunState state);

constexpr int kLongestNote = 2000;

bool isRunId(const QString &text);

/// Whether the launch that made a run's folder is over.
enum class LaunchState { Done, UnderWay, Abandoned };

/// Whether a sweep's trials that wait will start by themselves.
enum class SweepState {
    Going,
    Paused,
    Failing, ///< It has paused itself, because its first trials failed alike.
    Halted,  ///< Its workers have ended, and can be started again.
    Lost,    ///< Its workers were removed.
};

/// Where a run stands in the queue.
struct Queueing
{
    /// From 1: in the server's queue, or for a trial in its sweep's. It is 0 if that is not known.
    int place = 0;
    /// What gives it that place: its ticket, or a trial's entry in the sweep's folder `.waiting`.
    QString ticket = {};
    int worker = 0; ///< The one that runs this trial now.
    SweepState sweep = SweepState::Going;
    int sweepPlace = 0; ///< That of its sweep's next trial in the server's queue.
    std::optional<SlurmJob> array =
        {}; ///< On a cluster, the jobs that will take its sweep's trials.
    bool operator==(const Queueing &) const = default;
};

/// labels.json: what the owner has called a run since its launch.
struct RunLabels
{
    QString name = {}; ///< If there is one, the record has it in the place of the first.
    bool isStarred = false;
    QStringList tags = {};
};

Json labelsToJson(const RunLabels &labels);
RunLabels labelsFromJson(const Json &json);

/// A run's outputs for a container to mount: `below` is their path in `source`, or is empty.
struct OutputsMount
{
    QString source;
    QString below = {};
};

/// A run as its server shows it now. The folder says what has happened, and the scheduler's tasks
/// add whether it is alive.
struct Run
{
    RunRecord record;
    QString folder;
    std::optional<Task> training = {};
    std::optional<Task> dashboard = {};
    bool stopRequested = false;
    std::optional<QList<int>> takenGpus = {}; ///< Of a run that has waited, once it has them.

    std::optional<Ending> noted = {}; ///< See ending().
    QString note = {};
    bool isOwn = true;      ///< Of anyone else's, only the labels are known.
    bool hasFolder = false; ///< Its folder was read. Otherwise it is known by its labels.
    bool isDamaged = false; ///< Its run.json cannot be read.
    LaunchState launch = LaunchState::Done;
    QDateTime began = {};                  ///< When the command began, by the server's clock.
    std::chrono::seconds clockOffset = {}; ///< How far the server's clock is ahead of this one.
    Queueing queue = {};
    RunLabels userLabels = {};

    [[nodiscard]] RunState state() const;
    /// Whether this account may stop it, run it again and change its files.
    [[nodiscard]] bool isInCharge() const { return isOwn && !record.adopted; }
    /// Whether the supervisor runs it. Otherwise it is adopted, or from the first release.
    [[nodiscard]] bool isSupervised() const { return record.version >= 2 && !record.adopted; }
    [[nodiscard]] bool isLive() const { return record.purpose == Purpose::Live; }
    /// When the command began, and not the wait for GPUs. Invalid if it has not.
    [[nodiscard]] QDateTime startTime() const;
    /// From the folder, or from the task if the supervisor was killed.
    [[nodiscard]] std::optional<Ending> ending() const;
    /// Running, or waiting for GPUs.
    [[nodiscard]] bool isAlive() const;
    /// A trial that no worker has taken yet. It has no task.
    [[nodiscard]] bool isQueuedTrial() const { return record.trial && !queue.ticket.isEmpty(); }
    /// It is alive, or may still be started.
    [[nodiscard]] bool mayGoOn() const
    {
        return isAlive() || isQueuedTrial() || launch == LaunchState::UnderWay;
    }
    /// By its owner, or at its time limit.
    [[nodiscard]] bool wasStopped() const { return stopRequested || hasTimedOut(); }
    [[nodiscard]] bool hasTimedOut() const { return ending().value_or(Ending()).timedOut; }
    /// What Slurm says of it, if it has a job.
    [[nodiscard]] std::optional<SlurmJob> job() const
    {
        return training ? training->job : std::nullopt;
    }
    /// Those that it has or had; none while it waits.
    [[nodiscard]] QList<int> gpus() const;
    /// For each of its ports while it is alive. The preferred local port is the container's own.
    [[nodiscard]] QList<ForwardRequest> portForwards() const;
    [[nodiscard]] std::optional<int> exitCode() const;
    /// How long the command has run. `now` is by this computer's clock.
    [[nodiscard]] std::optional<std::chrono::seconds> elapsed(const QDateTime &now) const;
    [[nodiscard]] QString outputsFolder() const;
    [[nodiscard]] OutputsMount outputsMount() const;
    /// Holds what the launch has left beside the record: the run's folder, or a trial's sweep's.
    [[nodiscard]] QString launchFolder() const;
    /// Where a run with a snapshot writes, unless that is to a mount.
    [[nodiscard]] QString workingFolder() const { return folder + u"/project"_s; }
    /// What the container sees as kStateFolder.
    [[nodiscard]] QString stateFolder() const { return folder + u"/state"_s; }
    /// The same for a command that runs inside.
    [[nodiscard]] QString stateFolderInside() const
    {
        return record.runtime == RuntimeKind::Host ? stateFolder() : kStateFolder;
    }
    [[nodiscard]] QString containerName(ContainerRole role) const;
    [[nodiscard]] QMap<QString, QString> labels(ContainerRole role) const;
};

/// In a sweep's folder, where it has no containers: the script that runs any of its trials.
inline const QString kTrialScript = u"scripts/trial.sh"_s;

QString workerName(const QString &sweep, int number);

/// A run with its server.
struct RunRef
{
    std::shared_ptr<Machine> machine;
    Run run;
};

} // namespace td

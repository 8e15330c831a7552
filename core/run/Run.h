#pragma once

#include "core/base/Json.h"
#include "core/host/Host.h"
#include "core/project/Spec.h"
#include "core/runtime/Labels.h"
#include "core/runtime/Task.h"

#include <memory>

namespace td {

class Machine;

enum class ContainerRole { Training, Dashboard };
constexpr EnumNames<ContainerRole, 2> kRoleNames{{"training", "dashboard"}};

struct GitState
{
    QString commit; ///< Empty outside a repository.
    bool dirty = false;
};

/// What a project is launched for.
enum class Purpose { Train, Resume, Evaluate, Shell };
constexpr EnumNames<Purpose, 4> kPurposeNames{{"train", "resume", "evaluate", "shell"}};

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

/// How a run ended. The times are by the server's clock, and `started` is invalid if the command
/// never began.
struct Ending
{
    int exitCode = 0;
    QDateTime started;
    QDateTime finished;
    bool oomKilled = false;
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

    [[nodiscard]] RunState state() const;
    /// Whether this account may stop it, run it again and change its files.
    [[nodiscard]] bool isInCharge() const { return isOwn && !record.adopted; }
    /// Whether the supervisor runs it. Otherwise it is adopted, or from the first release.
    [[nodiscard]] bool isSupervised() const { return record.version >= 2 && !record.adopted; }
    /// When the command began, and not the wait for GPUs. Invalid if it has not.
    [[nodiscard]] QDateTime startTime() const;
    /// From the folder, or from the task if the supervisor was killed.
    [[nodiscard]] std::optional<Ending> ending() const;
    /// Running, or waiting for GPUs.
    [[nodiscard]] bool isAlive() const;
    /// It is alive, or may still be started.
    [[nodiscard]] bool mayGoOn() const { return isAlive() || launch == LaunchState::UnderWay; }
    /// Those that it has or had; none while it waits.
    [[nodiscard]] QList<int> gpus() const;
    /// For each of its ports while it is alive. The preferred local port is the container's own.
    [[nodiscard]] QList<ForwardRequest> portForwards() const;
    [[nodiscard]] std::optional<int> exitCode() const;
    /// How long the command has run. `now` is by this computer's clock.
    [[nodiscard]] std::optional<std::chrono::seconds> elapsed(const QDateTime &now) const;
    [[nodiscard]] QString outputsFolder() const;
    /// Where a run with a snapshot writes, unless that is to a mount.
    [[nodiscard]] QString workingFolder() const { return folder + u"/project"_s; }
    /// What the container sees as kStateFolder.
    [[nodiscard]] QString stateFolder() const { return folder + u"/state"_s; }
    [[nodiscard]] QString containerName(ContainerRole role) const;
    [[nodiscard]] QMap<QString, QString> labels(ContainerRole role) const;
};

/// A run with its server.
struct RunRef
{
    std::shared_ptr<Machine> machine;
    Run run;
};

} // namespace td

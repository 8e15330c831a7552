#pragma once

#include "core/docker/Objects.h"
#include "core/project/Spec.h"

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
} // namespace label

enum class ContainerRole { Training, Dashboard };
constexpr EnumNames<ContainerRole, 2> kRoleNames{{"training", "dashboard"}};

struct GitState
{
    QString commit; ///< Empty outside a repository.
    bool dirty = false;
};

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
    QString containerUser; ///< The value of `--user`.
    DashboardKind dashboard = DashboardKind::None;
    Json spec;
};

Json recordToJson(const RunRecord &record);
/// Nothing if this is not a run.json. Keys from a later release are ignored.
std::optional<RunRecord> recordFromJson(const Json &json);

enum class RunState { NotStarted, Running, Finished, Failed, Stopped, Removed };
constexpr EnumNames<RunState, 6> kRunStateNames{
    {"not-started", "running", "finished", "failed", "stopped", "removed"}};

QString runStateTitle(RunState state);

/// A run as its server shows it now.
struct Run
{
    RunRecord record;
    QString folder;
    std::optional<Container> training = {};
    std::optional<Container> dashboard = {};
    bool stopRequested = false;

    [[nodiscard]] RunState state() const;
    [[nodiscard]] std::optional<int> exitCode() const;
    [[nodiscard]] std::optional<std::chrono::seconds> elapsed(const QDateTime &now) const;
    [[nodiscard]] QString outputsFolder() const { return folder + u"/outputs"_s; }
    [[nodiscard]] QString containerName(ContainerRole role) const;
    /// The `--name` and `--label` options for one of the run's containers.
    [[nodiscard]] QStringList identityOptions(ContainerRole role) const;
};

} // namespace td

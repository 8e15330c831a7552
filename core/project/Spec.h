#pragma once

#include "core/base/EnumNames.h"
#include "core/base/Json.h"
#include "core/base/Result.h"

namespace td {

constexpr int kSpecVersion = 1;

enum class Launcher { None, Torchrun, TorchDistributedLaunch, Mpirun };
constexpr EnumNames<Launcher, 4> kLauncherNames{
    {"none", "torchrun", "torch.distributed.launch", "mpirun"}};

enum class DashboardKind { TensorBoard, MindInsight, None };
constexpr EnumNames<DashboardKind, 3> kDashboardNames{{"tensorboard", "mindinsight", "none"}};

/// Who the code runs as in the container. The outputs end up as the account's either way.
enum class ContainerUser { Me, Root };
constexpr EnumNames<ContainerUser, 2> kContainerUserNames{{"me", "root"}};

struct Variable
{
    QString name;
    QString value;
    bool operator==(const Variable &) const = default;
};

/// The values that fill the marks of a command, such as `{lr}`.
using Parameters = QList<Variable>;

enum class Scale { Linear, Log };
constexpr EnumNames<Scale, 2> kScaleNames{{"linear", "log"}};

/// Numbers between two bounds: evenly spaced ones, or random draws.
struct Range
{
    double from = 0;
    double to = 0;
    Scale scale = Scale::Linear;
    int count = 0;
    bool isRandom = false;
    int seed = 0;
    bool isWhole = false;
    bool operator==(const Range &) const = default;
};

/// The values that a sweep tries for one parameter.
struct SweepAxis
{
    QString name;
    QStringList values = {};
    std::optional<Range> range = {}; ///< In the place of `values`.
    bool operator==(const SweepAxis &) const = default;
};

/// Either a grid, or the trials one by one.
struct Sweep
{
    QList<SweepAxis> axes = {};
    QList<Parameters> trials = {};

    [[nodiscard]] bool isEmpty() const { return axes.isEmpty() && trials.isEmpty(); }
    bool operator==(const Sweep &) const = default;
};

/// The metric that tells which run is best.
struct Goal
{
    QString metric = {}; ///< Empty if there is no goal.
    bool isLowestBest = false;
    bool operator==(const Goal &) const = default;
};

/// Where an image is built. Left automatic, that is the desktop if its engine can do it.
enum class Builder { Automatic, Desktop, Server };
constexpr EnumNames<Builder, 3> kBuilderNames{{"auto", "desktop", "server"}};

struct ImageSource
{
    enum class Kind { Build, Use };
    Kind kind = Kind::Build;
    QString value = u"."_s;  ///< The folder to build, or the image to use.
    QString dockerfile = {}; ///< Relative to that folder; empty means `Dockerfile`.
    QList<Variable> arguments = {};
    QStringList watch = {}; ///< Patterns for more files whose change rebuilds the image.
    Builder builder = Builder::Automatic;
    QString target = {}; ///< The stage to build; empty means the last.
    bool operator==(const ImageSource &) const = default;
};

struct GpuRequest
{
    enum class Kind { None, Count, All, Devices };
    Kind kind = Kind::None;
    int count = 0;
    QList<int> devices = {};
    bool operator==(const GpuRequest &) const = default;
};

/// A folder that the container gets.
struct Mount
{
    enum class Origin { Server, Local, Volume };
    Origin origin = Origin::Server;
    QString path; ///< Or the volume's name.
    QString at;   ///< In the container: absolute, or relative to the image's WORKDIR.
    bool writable = false;
    bool operator==(const Mount &) const = default;
};
constexpr EnumNames<Mount::Origin, 3> kOriginNames{{"server", "local", "volume"}};

/// A repository on Hugging Face that the run finds in its cache.
struct HubModel
{
    QString name;
    QString revision = {};  ///< Empty means `main`.
    QStringList files = {}; ///< Patterns. Without any, it has one format of weights and the rest.

    /// From NAME or NAME@REVISION.
    static HubModel fromText(const QString &text);
    [[nodiscard]] QString toText() const;
    bool operator==(const HubModel &) const = default;
};

/// A file from the web that the run finds at a path.
struct WebFile
{
    QString url;
    QString at = {};      ///< As for a Mount, or from `~/`. Empty means where torch.hub looks.
    bool unpacks = false; ///< It is an archive, and `at` is the folder with its contents.

    /// `at`, or what it means when it is empty.
    [[nodiscard]] QString place() const;
    bool operator==(const WebFile &) const = default;
};

enum class Network { Private, Host, None };
constexpr EnumNames<Network, 3> kNetworkNames{{"private", "host", "none"}};
enum class Ipc { Private, Host };
constexpr EnumNames<Ipc, 2> kIpcNames{{"private", "host"}};

constexpr int kDefaultGraceSeconds = 60;
constexpr qint64 kDefaultLogLimit = qint64(64) << 20;
/// In the commands that resume and evaluate, this stands for the chosen checkpoint.
inline const QString kCheckpointMark = u"{checkpoint}"_s;

/// The contents of traindock.yaml; docs/project-file.md describes each key.
struct Spec
{
    QString name;
    ImageSource image = {};
    QString command = {}; ///< A shell command; empty means the image's own.
    Launcher launcher = Launcher::None;
    GpuRequest gpus = {};
    std::optional<qint64> shm = {};
    std::optional<qint64> memory = {};
    QList<Variable> env = {};
    QStringList secrets = {};
    QList<Mount> datasets = {};
    /// With `code` it may be empty, and then all that a run writes in its working folder counts.
    QString outputs = u"runs"_s;
    DashboardKind dashboard = DashboardKind::TensorBoard;
    ContainerUser user = ContainerUser::Me;
    QString resume = {};   ///< A shell command; empty means `command --resume {checkpoint}`.
    QString evaluate = {}; ///< A shell command.
    int grace = kDefaultGraceSeconds; ///< From Stop to the kill.
    std::optional<double> cpus = {};
    Ipc ipc = Ipc::Private;
    Network network = Network::Private;
    QString workDir = {}; ///< Absolute; empty means the image's.
    QList<Mount> mounts = {};
    QList<int> ports = {};  ///< In the container.
    QStringList extra = {}; ///< Arguments for `docker create`, as they are.
    bool cache = false;     ///< MindSpore's dataset cache.
    std::optional<qint64> logLimit = {};
    QString code = {}; ///< The folder of which each run gets a snapshot; empty if the image has it.
    QList<HubModel> models = {};
    QList<WebFile> downloads = {};
    Parameters params = {};
    Sweep sweep = {};
    Goal goal = {};
    int retries = 0;
    std::optional<int> time = {}; ///< The limit, in seconds.
    QString setup = {};           ///< A shell command that prepares a server's own environment.
    bool operator==(const Spec &) const = default;
};

/// The top-level keys of the file.
enum class SpecKey {
    Version,
    Name,
    Image,
    Command,
    Launcher,
    Gpus,
    Shm,
    Memory,
    Env,
    Secrets,
    Datasets,
    Outputs,
    Dashboard,
    User,
    Resume,
    Evaluate,
    Grace,
    Cpus,
    Ipc,
    Network,
    WorkDir,
    Mounts,
    Ports,
    Extra,
    Cache,
    LogLimit,
    Code,
    Models,
    Downloads,
    Params,
    Sweep,
    Goal,
    Retries,
    Time,
    Setup,
};
constexpr EnumNames<SpecKey, 35> kSpecKeyNames{
    {"version",   "name",     "image",   "command",  "launcher",  "gpus",      "shm",
     "memory",    "env",      "secrets", "datasets", "outputs",   "dashboard", "user",
     "resume",    "evaluate", "grace",   "cpus",     "ipc",       "network",   "workdir",
     "mounts",    "ports",    "extra",   "cache",    "log_limit", "code",      "models",
     "downloads", "params",   "sweep",   "goal",     "retries",   "time",      "setup"}};

/// Every key, with defaults filled in. The text of this JSON is itself a valid traindock.yaml.
Json specToJson(const Spec &spec);

Json variablesToJson(const QList<Variable> &variables);
/// These two read what specToJson() has written, as in a run's record.
Parameters parametersOf(const Json &spec);
Goal goalOf(const Json &spec);

/// For example `8h` or `1h30m`.
QString timeSpelling(int seconds);
QString joinNumbers(const QList<int> &numbers, QStringView separator);

} // namespace td

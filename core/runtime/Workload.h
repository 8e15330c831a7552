#pragma once

#include "core/base/Command.h"
#include "core/base/Tr.h"
#include "core/project/Spec.h"
#include "core/runtime/Image.h"

#include <QMap>

namespace td {

/// Inside a run: the folder in which the supervisor keeps the log, the times and the ending.
inline const QString kStateFolder = u"/traindock/state"_s;

/// Holds all of Traindock's own mounts. Without a container, a word that starts with one of them is
/// replaced by the path on the host.
inline const QString kOwnMounts = u"/traindock/"_s;
/// A home of the run's own, where there is no container to have one.
inline const QString kOwnHome = u"/traindock/home"_s;
/// The volume in which runs mark their GPUs. Runs of earlier releases share it, so its name must
/// not change.
inline const QString kMarksVolume = u"traindock-gpus"_s;
/// What stands for that volume where there is no engine.
inline const QString kSharedMarks = u"/var/tmp/traindock-gpus"_s;

/// A folder of the host, or a volume of the engine, at a path inside the workload.
struct Bind
{
    /// An overlay shows `layers`, and what is written to it goes into `source`.
    enum class Kind { Folder, Volume, Overlay };

    QString source;
    QString target;
    bool isReadOnly = false;
    Kind kind = Kind::Folder;
    QStringList layers = {}; ///< Folders of the host, from the bottom up.
    QString scratch = {};    ///< An empty folder for the kernel, on the same disk as `source`.
};

struct Limits
{
    std::optional<qint64> memory = {};
    std::optional<double> cpus = {};
    Ipc ipc = Ipc::Private;
    std::optional<qint64> shm = {};
    bool locksAnyMemory = false;
    std::optional<qint64> stack = {};
};

/// How an engine hands GPUs to a container.
enum class GpuPassthrough { Flag, Runtime, Cdi };

/// The workload gets exactly these cards.
struct GpuAccess
{
    QList<int> indexes = {};
    GpuPassthrough passthrough = GpuPassthrough::Flag;
    QMap<int, QString> instances = {}; ///< CARD:DEVICE, for each index that is a MIG instance.
    QStringList uuids = {};
    bool areInherited = false; ///< Slurm or a sweep's worker hands them out, so there is no list.
};

/// It is always published on the host's loopback only.
struct PublishedPort
{
    quint16 inside = 0;
    quint16 onHost = 0; ///< With 0, the runtime finds a free one.
};

/// A folder that has to have this mode and owner before the start.
struct PreparedFolder
{
    QString path;
    uint mode = 0755;
    uint uid = 0;
    uint gid = 0;
};

/// An account that the image does not know. It gets a line in /etc/passwd, and a home.
struct GuestAccount
{
    QString name;
    uint uid = 0;
    uint gid = 0;
    QString home;
    QString writableFolder; ///< One more folder of the image that becomes its own; may be empty.
    QString scratchFolder;  ///< On the host, for files that cannot be put into the image.
    QString imageFingerprint = {};
    QList<uint> groups = {};      ///< Its other groups.
    QStringList closedFiles = {}; ///< Files of the image that it could not read, and is given.
};

/// What a workload asks of Slurm.
struct JobRequest
{
    QStringList options; ///< For sbatch.
    QString starter;     ///< The path of slurm-job.sh.
    int retries = 0;
};

/// Something to run, with all that it gets. It names no engine.
struct Workload
{
    QString image;
    Command command; ///< It replaces the image's entrypoint too.
    QString name = {};
    QMap<QString, QString> labels = {};
    QString user = {};    ///< UID:GID; empty means the image's.
    QString workDir = {}; ///< Empty means the image's.
    QList<Bind> mounts = {};
    QList<Variable> env = {};
    QByteArray secrets = {}; ///< More variables, as NAME=value lines. They reach no command line.
    Limits limits = {};
    GpuAccess gpus = {};
    Network network = Network::None;
    QList<PublishedPort> ports = {};
    std::optional<int> grace = {}; ///< Seconds from Stop to the kill.
    QList<PreparedFolder> folders = {};
    std::optional<GuestAccount> guest = {};
    bool isRemovedAtEnd = false;
    QStringList extra = {};   ///< The user's own arguments for the engine, as they are.
    QStringList devices = {}; ///< Of the host, other than GPUs.

    // The rest is only for runtimes without containers, where an empty image means none at all.
    QString folder = {}; ///< The run's. A sweep's trials all use one script, each with its own.
    std::optional<JobRequest> job = {}; ///< Without one it runs on the login node.
    bool listensPrivately = false;      ///< It gets a Unix socket in the place of a port.
};

/// The image's entrypoint if it only sets up the environment and passes its arguments on, and
/// otherwise nothing.
QStringList wrapperEntrypoint(const Image &image);
/// A workload with no network and no GPU, which runs the command as the image would run it.
Workload commandInImage(const Image &image, const Command &command);

/// The name that images have for the processor that a kernel names.
QString imageArchitecture(const QString &kernel);

QStringList secretNamesOf(const Workload &workload);

} // namespace td

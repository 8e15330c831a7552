#pragma once

#include "core/base/EnumNames.h"

#include <QStringList>

namespace td {

/// What workloads run in. `Host` is the server's own environment.
enum class RuntimeKind { Docker, Podman, Apptainer, Host };
constexpr EnumNames<RuntimeKind, 4> kRuntimeNames{{"docker", "podman", "apptainer", "host"}};

/// Docker and Podman keep containers, with their state and their labels. With the others, a task is
/// a script, and Traindock keeps those in files.
constexpr bool keepsContainers(RuntimeKind kind)
{
    return kind == RuntimeKind::Docker || kind == RuntimeKind::Podman;
}

/// How the user wants things to run on a server.
struct RuntimeChoice
{
    std::optional<RuntimeKind> kind = {}; ///< Nothing means what is found there.
    /// For Host: a conda environment's name, or the folder of any environment.
    QString environment = {};
    QStringList modules = {};
    bool operator==(const RuntimeChoice &) const = default;
};

enum class ImageStore { Classic, Containerd };

/// What a runtime says of itself.
struct Engine
{
    QString version;
    QString architecture;
    bool rootless = false;
    QString root = {}; ///< Docker's own folder.
    ImageStore store = ImageStore::Classic;
    /// Where the system's containerd keeps the images; empty if they are in Docker's own folder.
    QString containerdRoot = {};
    int cpus = 0;
    QStringList runtimes = {};
    QString defaultRuntime = {};
    QStringList cdiFolders = {}; ///< Empty unless the engine has CDI switched on.
    QString storageDriver = {};
    bool remapsUsers = false; ///< With userns-remap, a container's accounts are not the server's.
    bool usesSelinux = false;
    RuntimeKind kind = RuntimeKind::Docker;
    QString cluster = {};     ///< Its name, if Slurm starts the runs.
    bool limitsMemory = true; ///< Rootless Podman cannot with the first version of control groups.

    [[nodiscard]] bool hasSlurm() const { return !cluster.isEmpty(); }
    [[nodiscard]] bool isHost() const { return kind == RuntimeKind::Host; }

    [[nodiscard]] bool isSnap() const { return root.startsWith(u"/var/snap/"); }

    [[nodiscard]] QString imageFolder() const
    {
        return containerdRoot.isEmpty() ? root : containerdRoot;
    }
};

} // namespace td

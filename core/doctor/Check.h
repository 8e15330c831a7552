#pragma once

#include "core/base/EnumNames.h"
#include "core/base/Json.h"

/// The checklist of a server.
namespace td::doctor {

enum class Topic {
    Login,
    Forwarding,
    Docker,
    Storage,
    DockerSpace,
    RunFolder,
    Driver,
    Toolkit,
    DaemonJson,
    Leftovers,
    GpuTrial,
    Tools,
    Confinement,
    Podman,
    Apptainer,
    Environment,
    Slurm,
    Logout,
};
constexpr EnumNames<Topic, 18> kTopicNames{
    {"login", "forwarding", "docker", "storage", "docker-space", "run-folder", "driver", "toolkit",
     "daemon-json", "leftovers", "gpu-trial", "tools", "confinement", "podman", "apptainer",
     "environment", "slurm", "logout"}};
QString topicTitle(Topic topic);

enum class State { Ok, Skipped, Warning, Failed };
constexpr EnumNames<State, 4> kStateNames{{"ok", "skipped", "warning", "failed"}};

enum class Fault {
    None,
    Unknown,
    ForwardingOff,
    DockerMissing,
    DockerStopped,
    DockerNotPermitted,
    DockerOld,
    SlowStorage,
    LittleSpace,
    Unwritable,
    DriverMissing,
    DriverNotLoaded,
    KernelUpgrade,
    SecureBoot,
    Nouveau,
    DriverMismatch,
    LostCard,
    ToolkitMissing,
    DockerNotRestarted,
    BadDaemonJson,
    RuntimeMissing,
    NvidiaDocker1,
    NoGpuInContainer,
    RemoteCommand,
    ToolsMissing,
    Unmountable,
    ApptainerMissing,
    NoEnvironment,
    SlurmDown,
    EndsAtLogout,
    SmallHome,
};
constexpr EnumNames<Fault, 31> kFaultNames{{"none",
                                            "unknown",
                                            "forwarding-off",
                                            "docker-missing",
                                            "docker-stopped",
                                            "docker-not-permitted",
                                            "docker-old",
                                            "slow-storage",
                                            "little-space",
                                            "unwritable",
                                            "driver-missing",
                                            "driver-not-loaded",
                                            "kernel-upgrade",
                                            "secure-boot",
                                            "nouveau",
                                            "driver-mismatch",
                                            "lost-card",
                                            "toolkit-missing",
                                            "docker-not-restarted",
                                            "bad-daemon-json",
                                            "runtime-missing",
                                            "nvidia-docker-1",
                                            "no-gpu-in-container",
                                            "remote-command",
                                            "tools-missing",
                                            "unmountable",
                                            "apptainer-missing",
                                            "no-environment",
                                            "slurm-down",
                                            "ends-at-logout",
                                            "small-home"}};

/// Commands for the user to run. Traindock never runs them.
struct Cure
{
    QStringList commands = {};
    // Both are empty unless `commands` need the internet.
    QStringList download = {}; ///< For a computer that has it; they fill a folder `packages`.
    QStringList offline = {};  ///< For the server, once that folder is in the user's home.

    /// What the commands do to other people's jobs; empty if nothing.
    [[nodiscard]] QString caution() const;
    /// The way without the internet, as commands with comments between them.
    [[nodiscard]] QString offlineText() const;
};

/// All texts are plain text, and may quote the server.
struct Check
{
    Topic topic = Topic::Login;
    State state = State::Ok;
    QString summary = {};
    Fault fault = Fault::None;
    QString remedy = {};
    QStringList evidence = {};
    Cure cure = {};
    bool certain = true;

    [[nodiscard]] bool isFinding() const { return state >= State::Warning; }
    [[nodiscard]] QString toText() const;
    [[nodiscard]] Json toJson() const;
};

} // namespace td::doctor

#pragma once

#include "core/project/Spec.h"

/// Why a run has ended, and what it has left in its container.
namespace td::diagnosis {

enum class Cause {
    None,
    Unknown,
    Stopped,
    Killed,
    DaemonRestart,
    MemoryLimit,
    HostMemory,
    SharedMemory,
    GpuMemory,
    DiskFull,
    NoGpuSupport,
    GpuAccessLost,
    GpuDriver,
    OldDriver,
    GpuArchitecture,
    NoGpu,
    Nccl,
    PeerLost,
    CommandNotFound,
    MissingModule,
    MissingFile,
    NotPermitted,
    LocalRank,
    OfflineDownload,
    PortInUse,
    CpuArchitecture,
    Crash,
    CudaError,
    GpuBusy,
    LineEnds,
    NoCompiler,
    NoLogin,
    NoKeyboard,
    VersionMismatch,
    OldDocker,
    Proxy,
    OpenFiles,
    TimeLimit,
    Preempted,
    NodeFailure,
    JobRefused,
    ImageNotMounted,
    // Advice while a run is running.
    GpuUnused,
    GpuUneven,
    GpuStarved,
    MemoryNearLimit,
    SharedMemoryNearLimit,
    DiskNearlyFull,
    Stalled,
    NanLoss,
    StrayFiles,
};
constexpr EnumNames<Cause, 51> kCauseNames{{"none",
                                            "unknown",
                                            "stopped",
                                            "killed",
                                            "daemon-restart",
                                            "memory-limit",
                                            "host-memory",
                                            "shared-memory",
                                            "gpu-memory",
                                            "disk-full",
                                            "no-gpu-support",
                                            "gpu-access-lost",
                                            "gpu-driver",
                                            "old-driver",
                                            "gpu-architecture",
                                            "no-gpu",
                                            "nccl",
                                            "peer-lost",
                                            "command-not-found",
                                            "missing-module",
                                            "missing-file",
                                            "not-permitted",
                                            "local-rank",
                                            "offline-download",
                                            "port-in-use",
                                            "cpu-architecture",
                                            "crash",
                                            "cuda-error",
                                            "gpu-busy",
                                            "line-ends",
                                            "no-compiler",
                                            "no-login",
                                            "no-keyboard",
                                            "version-mismatch",
                                            "old-docker",
                                            "proxy",
                                            "open-files",
                                            "time-limit",
                                            "preempted",
                                            "node-failure",
                                            "job-refused",
                                            "image-not-mounted",
                                            "gpu-unused",
                                            "gpu-uneven",
                                            "gpu-starved",
                                            "memory-near-limit",
                                            "shared-memory-near-limit",
                                            "disk-nearly-full",
                                            "stalled",
                                            "nan-loss",
                                            "stray-files"}};

enum class Severity {
    Quiet,   ///< There is nothing to put right.
    Warning, ///< The run ended as wanted, and may have lost something.
    Failure,
};

/// A remedy that is a launch setting.
struct Fix
{
    QString change; ///< In a few words, such as `shm: 8g`.
    Spec spec;
    bool isKept = false; ///< It adds a model or a download, which the project keeps for later runs.
};

/// All texts are plain text, and may quote the log.
struct Finding
{
    Cause cause = Cause::None;
    bool certain = false;
    QString summary = {};
    QString remedy = {};
    QStringList evidence = {};
    std::optional<Fix> fix = {};
    Severity severity = Severity::Failure;
    QString doubtfulFile = {}; ///< In the container. Whether it is there would settle the cause.

    [[nodiscard]] QString certainty() const;
    [[nodiscard]] QString toText() const;
    [[nodiscard]] Json toJson() const;
};

} // namespace td::diagnosis

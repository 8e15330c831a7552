#pragma once

#include "core/doctor/Check.h"
#include "core/doctor/System.h"
#include "core/gpu/Allocation.h"
#include "core/machine/Machine.h"

namespace td::doctor {

struct DockerFacts
{
    Engine engine;
    AccessKind access = AccessKind::Direct;
};

/// Of a server that runs things without Docker or Podman.
struct ScriptFacts
{
    Engine engine;
    Result<QString> runtime = {}; ///< Apptainer's version, or the Python of the environment.
    QStringList environments = {};
    std::optional<Result<ClusterStatus>> cluster = {};
};

/// What a server offers. Each part stands alone, so one fault hides no other.
struct ServerReport
{
    QString server = {};
    Account account = {};
    System system = {};
    Result<DockerFacts> docker = {};
    Result<> runRoot = {};
    std::optional<Result<>> forwarding = {}; ///< Nothing for this computer.
    Result<QList<Gpu>> gpus = {};
    /// Nothing where there is no Docker, or no GPU to hand out.
    std::optional<Result<GpuPassthrough>> gpuMethod = {};
    /// How `nvidia-smi -L` ended in a container, if that was tried.
    std::optional<Exit> gpuTrial = {};
    std::optional<Error> doubtOfRoute = {};
    std::optional<ScriptFacts> scripts = {}; ///< With these, `docker` means nothing.

    [[nodiscard]] Engine engine() const;
    /// A folder for runs on a disk with far more room, if the present one has little.
    [[nodiscard]] QString betterRunRoot() const;
};

enum class Depth {
    Look,
    Try, ///< Also starts a container with a GPU, and removes it.
};

/// Fails only if logging in does.
Result<ServerReport> checkServer(Machine &machine, Depth depth, const Context &context);
/// A pure function of the report. Checks that do not apply to the server are left out.
QList<Check> checklist(const ServerReport &report);

} // namespace td::doctor

#pragma once

#include "core/base/Result.h"
#include "core/gpu/Gpu.h"

#include <QVersionNumber>

namespace td {

/// The newest CUDA that a driver runs by itself; null for a driver that is too new to be known.
QVersionNumber cudaOfDriver(const QVersionNumber &driver);

/// nvidia-smi does not tell all that a requirement can ask about.
enum class Truth { No, Maybe, Yes };
/// Evaluates the value of an NVIDIA_REQUIRE_* variable, where a space is OR and a comma is AND.
Truth meetsRequirement(const QString &requirement, const Gpu &gpu);

struct CudaFacts
{
    QStringList environment; ///< The container's, as NAME=value; a later one wins.
    QList<Gpu> gpus;         ///< Those that it gets.
    /// The CUDA that came with the image's Python packages, which then is the one that counts.
    QVersionNumber packaged = {};
    bool checksRequirements = false; ///< NVIDIA's hook does; CDI does not.
    QString server = {};
};

/// Nothing if the image's CUDA suits the driver, or either is unknown. The error is a Warning
/// unless the run is certain to get no GPU.
std::optional<Error> judgeCuda(const CudaFacts &facts);

} // namespace td

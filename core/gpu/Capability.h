#pragma once

#include "core/base/Result.h"
#include "core/gpu/Gpu.h"

/// Whether code that was compiled for some generations of cards runs on a given one.
namespace td {

/// For drivers up to 470, which do not tell it. Null for a name that is not known.
QVersionNumber capabilityOfName(const QString &name);

/// Whether anything that is built with this CUDA can have machine code for the card.
bool cudaSupports(const QVersionNumber &cuda, const QVersionNumber &capability);

struct FrameworkBuild
{
    QVersionNumber cuda;
    /// As PyTorch lists them, such as `sm_86` and `compute_90`. Empty if that is not known.
    QStringList architectures = {};
};

/// A warning if the build has no code for one of the cards.
std::optional<Error> judgeCapability(const FrameworkBuild &build, const QList<Gpu> &cards,
                                     const QString &server);

} // namespace td

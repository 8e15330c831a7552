#pragma once

#include "core/environment/Needs.h"
#include "core/gpu/Gpu.h"

/// Chooses the image that a Dockerfile starts from. Each function is pure.
namespace td {

/// The server that an image is for. All is empty while that is not known.
struct TargetServer
{
    QString name = {};
    QList<Gpu> gpus = {};
    QString architecture = {}; ///< As an image names it.

    /// The newest CUDA that its driver runs; null if there is no limit that is known.
    [[nodiscard]] QVersionNumber cuda() const;
};

struct BaseImage
{
    QString name;
    QStringList reasons = {};
    QStringList framework = {}; ///< For pip, if the image lacks the framework.
    bool isPlain = false;       ///< It is not made for GPUs.
};

BaseImage pytorchBase(const ProjectNeeds &needs, const TargetServer &server);
BaseImage ngcBase(const TargetServer &server);
BaseImage tensorflowBase(const ProjectNeeds &needs, const TargetServer &server);
BaseImage jaxBase(const ProjectNeeds &needs, const TargetServer &server);
BaseImage mindspore2Base(const ProjectNeeds &needs, const TargetServer &server);
BaseImage pythonBase(const ProjectNeeds &needs);

} // namespace td

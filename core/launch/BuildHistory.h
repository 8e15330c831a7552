#pragma once

#include "core/snapshot/ImageInputs.h"

namespace td {

struct BuiltImage
{
    QString reference;
    QString fingerprint;
    /// What the build has left in the working folder that the project lacks. Each path stands for
    /// all below it.
    QByteArrayList files = {};
};

/// The images that this computer has had built from a project's latest inputs.
struct BuildHistory
{
    ImageInputs inputs;
    QList<BuiltImage> images = {}; ///< The newest first. Servers that build each have their own.
};

std::optional<BuildHistory> recallBuilds(const Project &project);
void rememberBuilds(const Project &project, const BuildHistory &history);

} // namespace td

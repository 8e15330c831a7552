#pragma once

#include "core/runtime/docker/Docker.h"
#include "core/settings/Settings.h"

/// Applies the user's mirrors, without a trace in the project's files.
namespace td {

/// The name under which a mirror has an image of Docker Hub. Empty for any other image.
QString mirroredName(const QString &reference, const Mirrors &mirrors);
/// The Dockerfile with the variables that send pip, uv and conda to the mirrors, in each stage.
QByteArray withMirrors(const QByteArray &dockerfile, const Mirrors &mirrors);

/// Pulls through the registry mirror if there is one, and else, or if that fails, directly.
Result<> pullImage(const Docker &docker, const QString &reference, const Context &context);
/// Gets those of a build's base images that the engine lacks from the registry mirror, as far as
/// that has them.
Result<> pullBasesFromMirror(const Docker &docker, const QStringList &bases,
                             const Context &context);

} // namespace td

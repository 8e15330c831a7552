#pragma once

#include "core/base/Command.h"
#include "core/runtime/docker/Objects.h"

namespace td {

/// The arguments from `--entrypoint` on that run a shell script in an image. An entrypoint that
/// sets up the environment and passes its arguments on is kept; any other is replaced.
Command shellInImage(const Image &image, const QString &reference, const QString &script);

} // namespace td

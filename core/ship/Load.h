#pragma once

#include "core/runtime/docker/Docker.h"
#include "core/ship/TargetState.h"

/// The last steps of any ship: `docker load`, and the checks before and after it.
namespace td {

/// Refuses `bytes` of new layers if Docker's disk cannot take them.
Result<> checkRoomToLoad(const Docker &docker, const TargetState &targetState, qint64 bytes);

/// Starts `docker load` behind `unpack`, and with a `cacheFolder` behind `assemble` too.
Result<std::unique_ptr<Process>> startLoad(const Docker &docker, Codec codec,
                                           const QString &cacheFolder, const Context &context);

/// The image that the load brought, once it has proved usable and, given a `fingerprint`, to be
/// the right one. `name` is for messages.
Result<Image> checkLoad(const Docker &docker, const Exit &exit, const QString &name,
                        const QString &fingerprint, const Context &context);

/// With the containerd store, a failed load can exit with 0 and leave an image that inspects well.
/// Only making a container proves that the layers are there.
Result<> proveUsable(const Docker &docker, const Image &image, const Context &context);

} // namespace td

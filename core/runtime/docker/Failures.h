#pragma once

#include "core/host/Runner.h"
#include "core/runtime/docker/Objects.h"

namespace td {

/// Whether sudo, or sudo-rs, wanted a password and did not get the right one.
bool sudoLacksPassword(const Exit &exit);
/// For `docker cp`.
bool saysNoSuchPath(const Exit &exit);
Error sudoRejectedPassword(const Runner &host);

/// Why the docker command does not reach an engine: missing, not running, or not permitted, by sudo
/// either.
Error dockerUnavailable(const Runner &host, const Command &command, const Exit &exit);

/// A failed docker command. Causes that Docker's own words give away bring their own remedy.
Error dockerFailed(const Runner &host, const Command &command, const Exit &exit,
                   const QString &message, const QString &remedy = {});

/// Fails if the image is made for another processor than the engine's. `name` is the image's.
Result<> checkArchitecture(const Image &image, const QString &name, const Engine &engine,
                           const QString &hostName);

} // namespace td

#pragma once

#include "core/host/Host.h"

namespace td {

/// Why the docker command does not reach an engine: missing, not permitted or not running.
Error dockerUnavailable(const Host &host, const Command &command, const Exit &exit);

/// A failed docker command. Causes that Docker's own words give away bring their own remedy.
Error dockerFailed(const Host &host, const Command &command, const Exit &exit,
                   const QString &message, const QString &remedy = {});

} // namespace td

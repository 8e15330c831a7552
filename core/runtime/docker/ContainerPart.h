#pragma once

#include "core/base/Command.h"
#include "core/base/TarWriter.h"

namespace td {

/// In a run's container: a writable folder that lies beside the outputs on the server.
inline const QString kStateFolder = u"/traindock/state"_s;

/// What one feature adds to a run's container.
struct ContainerPart
{
    Command options = {};      ///< For `docker create`.
    QString before = {};       ///< Lines of sh that run ahead of the command, in the same shell.
    QString atExit = {};       ///< Lines of sh that run when that shell ends, also after Stop.
    QList<TarItem> files = {}; ///< Copied in before the start.
};

} // namespace td

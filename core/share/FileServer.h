#pragma once

#include "core/machine/Machine.h"
#include "core/run/Run.h"

/// A side container that serves a run's outputs, read-only, on the server's loopback. It lasts
/// until it is stopped or the run is deleted.
namespace td {

enum class FileSharing { Unchanged, On, Off };

/// Gives its port, or 0 if the files are not shared. Only the owner changes anything.
Result<quint16> setFileSharing(Machine &server, const Run &run, FileSharing wanted,
                               const Context &context);

} // namespace td

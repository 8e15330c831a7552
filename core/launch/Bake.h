#pragma once

#include "core/machine/Machine.h"
#include "core/run/Run.h"

namespace td {

/// Makes one image on the run's server that holds its environment, code, variables and command, and
/// gives the image's name. Datasets, secrets and results stay out. Unless `file` is empty, the
/// image is also saved there on this computer.
Result<QString> bakeRun(Machine &server, const Run &run, const QString &file,
                        const Context &context);

} // namespace td

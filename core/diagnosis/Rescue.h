#pragma once

#include "core/machine/Machine.h"
#include "core/run/Run.h"

namespace td::diagnosis {

/// A file or folder that is worth keeping, and would go with its run although it is no output.
struct Stray
{
    QString path;
    qint64 size = 0;
    bool isSizeExact = false; ///< Otherwise it has at least that size.

    /// If it lies in the run's working folder, its files there, each with a NUL after it.
    QByteArray workingFiles = {};

    /// Its path, and its size if that is known.
    [[nodiscard]] QString describe() const;
};

struct Strays
{
    QList<Stray> items = {};
    /// How many new files and folders may be big too, and were too many to look at.
    qsizetype unmeasured = 0;
    QString rescuedTo = {}; ///< The folder among the outputs that has a copy of them all.

    [[nodiscard]] bool needRescue() const { return !items.isEmpty() && rescuedTo.isEmpty(); }
};

/// Checkpoints and big files that the run has written outside its outputs and its other mounts.
Result<Strays> findStrays(Machine &machine, const Run &run, const Context &context);

/// Copies them, on the server, into a new folder among the outputs of a run that has ended. Only
/// folders and plain files arrive, as the account's own. If some fail, the others are kept.
Result<Strays> rescueStrays(Machine &machine, const Run &run, const Context &context);

} // namespace td::diagnosis

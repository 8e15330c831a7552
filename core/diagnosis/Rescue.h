#pragma once

#include "core/machine/Machine.h"
#include "core/run/Run.h"

namespace td::diagnosis {

enum class StrayScope {
    Notable, ///< Checkpoints, big files, and what went into a dataset.
    All,     ///< Everything but caches, for when the run is about to be deleted.
};

/// A file or folder that a run has written, and that is not among its outputs.
struct Stray
{
    QString path;
    qint64 size = 0;
    bool isSizeExact = false; ///< Otherwise it has at least that size.

    bool isNotable = true;

    /// If it lies in a mounted folder of the server: that folder, where the container sees it, and
    /// the files in it, each with a NUL after it.
    QString folder = {};
    QString mountedAt = {};
    QByteArray files = {};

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

Result<Strays> findStrays(Machine &machine, const Run &run, const Context &context,
                          StrayScope scope = StrayScope::Notable);

/// Copies them, on the server, into a new folder among the outputs of a run that has ended. Only
/// folders and plain files arrive, as the account's own. If some fail, the others are kept.
Result<Strays> rescueStrays(Machine &machine, const Run &run, const Context &context,
                            StrayScope scope = StrayScope::Notable);

} // namespace td::diagnosis

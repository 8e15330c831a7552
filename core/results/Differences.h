#pragma once

#include "core/run/Run.h"

namespace td {

struct Difference
{
    QString what;
    QStringList values; ///< One for each run.
};

/// The command, commit, image and settings, where they are not the same in all the runs.
QList<Difference> differencesOf(const QList<Run> &runs);

/// The files of their snapshots that are not the same in all. Of a small YAML or JSON file, it
/// gives the settings that differ. Runs with no snapshot, and those of others, have no values.
Result<QList<Difference>> fileDifferencesOf(const QList<RunRef> &runs, const Context &context);

} // namespace td

#pragma once

#include "core/checkpoint/Layout.h"

namespace td {

/// Why the files of a checkpoint are not those of one finished save.
enum class Flaw { None, NoWeights, Unfinished, Mixed };

/// Judges by names, sizes and times. `earlier` lists a folder that may hold a good copy under the
/// same path, which shows what a save consists of and in which order it is written.
Flaw flawOf(const CheckpointFiles &checkpoint, const Listing &earlier);

/// The numbered folders that a rotation has begun to remove: each has changed since the next one
/// was saved, and lacks an index, a config or the like that the next one has.
QSet<QByteArray> findHalfRemoved(const QList<CheckpointFiles> &checkpoints, const Listing &listing);

/// A few words, for a table.
QString flawTitle(Flaw flaw);
/// Names the cause and the remedy, with Reason::Incomplete.
Error flawError(Flaw flaw, const QString &path);

} // namespace td

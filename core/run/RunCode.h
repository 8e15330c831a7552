#pragma once

#include "core/machine/Machine.h"
#include "core/run/Run.h"
#include "core/snapshot/Snapshot.h"

/// What a run remembers of its code.
namespace td {

// Files in the folder of a run with a snapshot.
inline const QString kPatchFile = u"uncommitted.patch"_s;
inline const QString kImageFilesFile = u"image-files"_s;

/// Fails, and says why, if the run has none or is someone else's.
Result<Snapshot> readRunSnapshot(Machine &machine, const Run &run, const Context &context);
/// The changes against the run's commit. It is empty if there were none.
Result<QByteArray> readRunPatch(Machine &machine, const Run &run, const Context &context);
/// What the build of the run's image has left in the working folder.
Result<QByteArrayList> readRunImageFiles(Machine &machine, const Run &run, const Context &context);

/// Writes the code into a folder of this computer that is new or empty.
Result<Snapshot> restoreRunCode(Machine &machine, const Run &run, const QString &folder,
                                const Context &context);

/// Lets the server remove the snapshots that only this run has needed, now that it has ended or
/// is deleted. If that fails, the next launch does it.
void releaseSnapshots(Machine &machine, const Run &run, const Context &context);
bool holdsSnapshots(const Run &run);

} // namespace td

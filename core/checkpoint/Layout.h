#pragma once

#include "core/sync/Listing.h"

namespace td {

enum class Shape {
    File,
    Folder,
    Set, ///< Files that belong together in a folder that holds other things too.
};

/// The files that make one checkpoint.
struct CheckpointFiles
{
    /// The file, the folder, or the set's index or first weights. It has the size of all the files,
    /// and the time of the newest.
    FileEntry entry;
    Shape shape = Shape::File;
    Listing files; ///< Files and links, sorted.
};

/// Sorted by path. No file is in two of them. docs/results.md has the rules.
QList<CheckpointFiles> findCheckpoints(const Listing &listing);

} // namespace td

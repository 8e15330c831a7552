#pragma once

#include "core/base/Fd.h"
#include "core/sync/Listing.h"

namespace td {

enum class Wholeness { Whole, Broken, Unknown };

/// Whether a file ends where its own structure says: zip (PyTorch, Keras, NumPy), safetensors and
/// HDF5 do. This finds a writer that has not finished, and not a flipped bit.
Wholeness wholenessOf(const Fd &file, const QByteArray &name);

/// Whether a file of that name is usually of such a format.
bool isCheckable(const QByteArray &name);

/// Why a file that is cut short was not downloaded.
Error incompleteFile(const FileEntry &file);

} // namespace td

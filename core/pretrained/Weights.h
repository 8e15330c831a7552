#pragma once

#include "core/base/Tr.h"

namespace td {

/// Which of a repository's files to take. With patterns, those that match one. Without, one format
/// of weights, and all that is neither weights nor a picture.
QStringList chooseModelFiles(const QStringList &paths, const QStringList &patterns);

} // namespace td

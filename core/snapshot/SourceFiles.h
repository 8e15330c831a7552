#pragma once

#include "core/base/Units.h"

#include <QByteArrayList>

#include <functional>

/// Which of the files that are made or changed in a Live belong in the project's folder.
namespace td {

constexpr qint64 kLargestSource = 100 * kMiB;

/// Only a file with one of these can be source.
const QByteArrayList &sourceSuffixes();

/// Whether the desktop's folder has a file directly in `folder` whose name ends in `suffix`.
using HasFileLike = std::function<bool(const QByteArray &folder, const QByteArray &suffix)>;

/// Code and notebooks count anywhere but in the usual folders for logs, where training scripts keep
/// copies of themselves. Settings and notes count only beside others of their kind.
bool isSourceFile(const QByteArray &path, const HasFileLike &hasFileLike);

} // namespace td

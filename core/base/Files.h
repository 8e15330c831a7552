#pragma once

#include "core/base/Result.h"

namespace td {

/// Reads a whole regular file on this computer, refusing one larger than `limit` bytes.
Result<QByteArray> readSmallFile(const QString &path, qint64 limit);
/// Replaces the file in one step, or leaves it as it was.
Result<> writeAtomically(const QString &path, const QByteArray &contents);
/// A folder in the user's cache that only they can enter. It is made if it is missing.
QString cacheFolder(const QString &name);
/// A path among the files that Traindock keeps for the user, outside the cache and the settings.
QString userDataPath(const QString &name);

/// Resolves a leading `~`.
QString expandHome(const QString &path, const QString &home);
/// Whether `path` is `folder` or lies below it. Both are clean and absolute.
bool isWithin(const QString &path, const QString &folder);

} // namespace td

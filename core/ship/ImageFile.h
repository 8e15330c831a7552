#pragma once

#include "core/runtime/docker/Docker.h"

/// Images as files on this computer, for carrying by hand.
namespace td {

/// Writes what `docker load` takes, compressed if the path ends in .gz or .tgz. The file appears
/// only when it is whole. Gives its size.
Result<qint64> saveImage(const Docker &docker, const QString &reference, const QString &path,
                         const Context &context);

Result<> checkImageFile(const QString &path);
/// Calls `read` with the file's bytes, and reports the progress.
Result<> readImageFile(const QString &path, const std::function<Result<>(const ByteSource &)> &read,
                       const Context &context);
Error notAnImageFile(const QString &path, const QString &detail);

} // namespace td

#pragma once

#include "core/base/Context.h"
#include "core/base/Fd.h"
#include "core/base/Hash.h"

/// The digest by which snapshots and Live name a file's contents: the start of its SHA-256, in hex.
namespace td {

/// `sha256` has been given all of the contents.
QByteArray fileDigest(const Hash &sha256);
QByteArray fileDigest(QByteArrayView contents);
/// Reads the first `size` bytes of the file.
Result<QByteArray> readFileDigest(const Fd &file, qint64 size, const Context &context);

} // namespace td

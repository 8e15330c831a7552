#pragma once

#include "core/base/Fd.h"
#include "core/base/Hash.h"
#include "core/sync/Listing.h"

/// Small steps on open files of this computer. Those that give false leave the reason in errno.
namespace td {

/// Appends `size` bytes from `offset` on. False if the file has fewer.
bool readAt(const Fd &file, qint64 offset, qint64 size, QByteArray &bytes);
bool writeAt(const Fd &file, qint64 offset, QByteArrayView bytes);
/// Adds the first `size` bytes, or as many as there are.
Result<> hashStart(const Fd &file, qint64 size, Hash &hash, const std::stop_token &stop);
QByteArray checksumOf(QByteArrayView bytes);
/// -1 for what is not a regular file.
qint64 sizeOf(const Fd &file);
/// Whether the file is as it was listed, or is a log that has only grown since.
bool isAsListed(const Fd &file, const FileEntry &entry);
/// Gives it the entry's mode and time, where the filesystem has such things.
void stamp(const Fd &file, const FileEntry &entry, uint modeBits = kPermissionBits);

} // namespace td

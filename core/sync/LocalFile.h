#pragma once

#include "core/base/Fd.h"
#include "core/base/Hash.h"
#include "core/sync/Listing.h"

#include <future>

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

Fd openSourceFolder(const QByteArray &path);
/// Opens a file of the source without following a link or waiting for a pipe.
Fd openSourceFile(const Fd &folder, const QByteArray &path);

/// The kernel tells of a failed write only once, so a later fsync would not.
bool finishWriteBack(std::future<int> &running);
/// Lets the disk keep pace, so that the last fsync has little to wait for. On a thread, since a
/// busy disk would otherwise hold up the link. False, with errno, if the last one failed.
bool startWriteBack(const Fd &file, std::future<int> &running);
/// Writes the part, from `skip` on, at `base` of the log. A failure leaves the log as it was.
bool appendPart(const Fd &log, qint64 base, const Fd &part, qint64 skip, const FileEntry &entry);

} // namespace td

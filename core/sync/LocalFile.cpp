#include "core/sync/LocalFile.h"

#include "core/base/Units.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace td {

bool readAt(const Fd &file, qint64 offset, qint64 size, QByteArray &bytes)
{
    const qsizetype start = bytes.size();
    bytes.resize(start + size);
    for (qint64 done = 0; done < size;) {
        const ssize_t count =
            ::pread(file.get(), bytes.data() + start + done, size_t(size - done), offset + done);
        if (count < 0 && errno == EINTR)
            continue;
        if (count <= 0) {
            errno = count == 0 ? ENODATA : errno;
            bytes.resize(start);
            return false;
        }
        done += count;
    }
    return true;
}

bool writeAt(const Fd &file, qint64 offset, QByteArrayView bytes)
{
    for (qint64 done = 0; done < bytes.size();) {
        const ssize_t count =
            ::pwrite(file.get(), bytes.data() + done, size_t(bytes.size() - done), offset + done);
        if (count < 0 && errno != EINTR)
            return false;
        done += std::max<ssize_t>(count, 0);
    }
    return true;
}

Result<> hashStart(const Fd &file, qint64 size, Hash &hash, const std::stop_token &stop)
{
    QByteArray piece;
    for (qint64 offset = 0; offset < size; offset += kMiB) {
        if (stop.stop_requested())
            return Error::cancelled();
        piece.resize(0);
        if (!readAt(file, offset, std::min(kMiB, size - offset), piece))
            break;
        hash.add(piece);
    }
    return {};
}

QByteArray checksumOf(QByteArrayView bytes)
{
    Hash hash(Hash::Kind::Md5);
    hash.add(bytes);
    return hash.hex();
}

qint64 sizeOf(const Fd &file)
{
    struct stat status = {};
    return ::fstat(file.get(), &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : -1;
}

bool isAsListed(const Fd &file, const FileEntry &entry)
{
    struct stat status = {};
    if (::fstat(file.get(), &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    if (status.st_size != entry.size)
        return status.st_size > entry.size && onlyGrows(entry.path);
    return listedSeconds(status.st_mtim.tv_sec) * kNsPerSecond + status.st_mtim.tv_nsec ==
           entry.modifiedNs;
}

void stamp(const Fd &file, const FileEntry &entry, uint modeBits)
{
    const timespec times[] = {{0, UTIME_OMIT},
                              {entry.modifiedNs / kNsPerSecond, entry.modifiedNs % kNsPerSecond}};
    ::futimens(file.get(), times);
    ::fchmod(file.get(), entry.mode & modeBits);
}

Fd openSourceFolder(const QByteArray &path)
{
    return Fd(::open(path.constData(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
}

Fd openSourceFile(const Fd &folder, const QByteArray &path)
{
    return Fd(
        ::openat(folder.get(), path.constData(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
}

bool finishWriteBack(std::future<int> &running)
{
    const int problem = running.valid() ? running.get() : 0;
    errno = problem;
    return problem == 0;
}

bool startWriteBack(const Fd &file, std::future<int> &running)
{
    if (running.valid() && running.wait_for(Milliseconds(0)) != std::future_status::ready)
        return true;
    if (!finishWriteBack(running))
        return false;
    running = std::async(std::launch::async,
                         [&file] { return ::fdatasync(file.get()) == 0 ? 0 : errno; });
    return true;
}

bool appendPart(const Fd &log, qint64 base, const Fd &part, qint64 skip, const FileEntry &entry)
{
    for (qint64 done = 0; base + done < entry.size; done += kMiB) {
        QByteArray piece;
        if (!readAt(part, skip + done, std::min(kMiB, entry.size - base - done), piece) ||
            !writeAt(log, base + done, piece)) {
            const int problem = errno;
            std::ignore = ::ftruncate(log.get(), base);
            errno = problem;
            return false;
        }
    }
    stamp(log, entry);
    return true;
}

} // namespace td

#include "core/sync/Destination.h"

#include "core/base/Text.h"
#include "core/base/Units.h"

#include <QDir>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace td {
namespace {

constexpr qint64 kNsPerSecond = 1'000'000'000;
constexpr int kFolderFlags = O_RDONLY | O_DIRECTORY | O_CLOEXEC;

QByteArray baseName(const QByteArray &path)
{
    return path.mid(path.lastIndexOf('/') + 1);
}

} // namespace

bool Destination::Part::isTruncatedZip() const
{
    QFile file(m_path);
    if (!file.open(QIODevice::ReadOnly) || file.read(4) != "PK\x03\x04")
        return false;
    // The end record has 22 bytes, and a comment of up to 64 KiB may follow it.
    file.seek(std::max<qint64>(file.size() - 65 * kKiB, 0));
    return !file.readAll().contains("PK\x05\x06");
}

Result<Destination> Destination::open(const QString &folder)
{
    const QString path = QDir(folder).absolutePath();
    if (QDir().mkpath(path) && QFileInfo(path).isWritable())
        return Destination(path);
    return Error{ErrorCode::Failed, Tr::tr("Cannot write into the folder %1.").arg(path),
                 Tr::tr("Choose another folder, or check its permissions.")};
}

Error Destination::cannotWrite(const QByteArray &path, const QString &reason) const
{
    return {ErrorCode::Failed,
            Tr::tr("Cannot write %1 in %2: %3.").arg(QString::fromUtf8(path), m_folder, reason),
            Tr::tr("Check the free space and permissions there, and that no link or other file is "
                   "in the way.")};
}

Result<Fd> Destination::openParent(const QByteArray &path, bool create) const
{
    Fd folder(::open(QFile::encodeName(m_folder).constData(), kFolderFlags));
    for (const QByteArray &part : path.split('/').first(path.count('/'))) {
        if (!folder)
            break;
        if (create && ::mkdirat(folder.get(), part.constData(), 0777) != 0 && errno != EEXIST)
            return cannotWrite(path, systemMessage(errno));
        folder = Fd(::openat(folder.get(), part.constData(), kFolderFlags | O_NOFOLLOW));
    }
    if (!folder)
        return cannotWrite(path, systemMessage(errno));
    return folder;
}

bool Destination::isCurrent(const FileEntry &entry) const
{
    const auto parent = openParent(entry.path, false);
    const QByteArray name = baseName(entry.path);
    struct stat status = {};
    if (!parent || ::fstatat(parent->get(), name.constData(), &status, AT_SYMLINK_NOFOLLOW) != 0)
        return false;
    if (entry.type == FileEntry::Type::Folder)
        return S_ISDIR(status.st_mode);
    if (entry.type == FileEntry::Type::Link) {
        QByteArray target(entry.linkTarget.size() + 1, '\0');
        const ssize_t size =
            ::readlinkat(parent->get(), name.constData(), target.data(), size_t(target.size()));
        return size >= 0 && target.left(size) == entry.linkTarget;
    }
    return S_ISREG(status.st_mode) && status.st_size == entry.size &&
           status.st_mtim.tv_sec * kNsPerSecond + status.st_mtim.tv_nsec == entry.modifiedNs;
}

bool Destination::hasContents(const FileEntry &entry) const
{
    struct stat status = {};
    const QByteArray path = QFile::encodeName(m_folder) + '/' + entry.path;
    return ::lstat(path.constData(), &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0;
}

Result<std::unique_ptr<Destination::Part>> Destination::receive(const FileEntry &entry,
                                                                const Source &source) const
{
    auto part = std::make_unique<Part>(m_folder + u"/.traindock-%1.part"_s.arg(randomHex(12)));
    QFile file(part->m_path);
    if (!file.open(QIODevice::WriteOnly | QIODevice::NewOnly | QIODevice::Unbuffered))
        return cannotWrite(entry.path, file.errorString());
    // Set-user-ID and write access for others do not come along.
    ::fchmod(file.handle(), (entry.mode & 0755U) | S_IRUSR | S_IWUSR);
    for (;;) {
        TD_TRY(piece, source());
        if (piece.isEmpty())
            break;
        if (file.write(piece) != piece.size())
            return cannotWrite(entry.path, file.errorString());
    }
    const timespec times[] = {{0, UTIME_OMIT},
                              {entry.modifiedNs / kNsPerSecond, entry.modifiedNs % kNsPerSecond}};
    ::futimens(file.handle(), times);
    // Without this, a crash soon after the rename could leave a hollow checkpoint.
    if (entry.size > kMiB && ::fsync(file.handle()) != 0)
        return cannotWrite(entry.path, systemMessage(errno));
    return part;
}

Result<> Destination::commit(const Part &part, const FileEntry &entry) const
{
    TD_TRY(parent, openParent(entry.path, true));
    if (::renameat(AT_FDCWD, QFile::encodeName(part.m_path).constData(), parent.get(),
                   baseName(entry.path).constData()) != 0)
        return cannotWrite(entry.path, systemMessage(errno));
    return {};
}

Result<> Destination::place(const FileEntry &entry) const
{
    if (entry.type == FileEntry::Type::Folder) {
        TD_CHECK(openParent(entry.path + '/', true));
        return {};
    }
    TD_TRY(parent, openParent(entry.path, true));
    const QByteArray name = baseName(entry.path);
    // Only a link may make way for a link.
    char ignored = 0;
    if (::readlinkat(parent.get(), name.constData(), &ignored, 1) >= 0)
        ::unlinkat(parent.get(), name.constData(), 0);
    if (::symlinkat(entry.linkTarget.constData(), parent.get(), name.constData()) != 0)
        return cannotWrite(entry.path, systemMessage(errno));
    return {};
}

} // namespace td

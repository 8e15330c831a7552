#include "core/sync/Destination.h"

#include "core/base/Text.h"
#include "core/base/Units.h"

#include <QDir>

#include <filesystem>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace td {
namespace {

constexpr int kFolderFlags = O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC;
constexpr int kFileFlags = O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC;

/// True also where the filesystem has no locks.
bool tryLock(const Fd &file)
{
    return ::flock(file.get(), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

QDir folderOf(const Fd &folder)
{
    return {u"/proc/self/fd/%1"_s.arg(folder.get())};
}

} // namespace

Result<std::unique_ptr<Destination>> Destination::open(const QByteArray &folder)
{
    auto destination =
        std::make_unique<Destination>(Fd(::open(folder.constData(), kFolderFlags & ~O_NOFOLLOW)));
    if (destination->m_folder && destination->makeStage())
        return destination;
    const QString reason = systemMessage(errno);
    return Error{
        ErrorCode::Failed,
        Tr::tr("Cannot write into the folder %1: %2.").arg(QString::fromUtf8(folder), reason),
        Tr::tr("Choose another folder, or check its permissions and the free space.")};
}

bool Destination::makeStage()
{
    // Another download that ends just now may clear either folder away.
    for (int attempt = 0; attempt < 3; ++attempt) {
        m_stageName = "stage-" + randomHex(16).toLatin1();
        if (::mkdirat(m_folder.get(), kPartialFolder, 0777) != 0 && errno != EEXIST)
            return false;
        m_partial = Fd(::openat(m_folder.get(), kPartialFolder, kFolderFlags));
        if (!m_partial || ::mkdirat(m_partial.get(), m_stageName.constData(), 0700) != 0)
            continue;
        m_stage = Fd(::openat(m_partial.get(), m_stageName.constData(), kFolderFlags));
        if (m_stage && tryLock(m_stage) && ::faccessat(m_partial.get(), m_stageName, F_OK, 0) == 0)
            return true;
    }
    return false;
}

Destination::~Destination()
{
    m_stage.close();
    if (m_partial)
        clearLeftovers();
    ::unlinkat(m_folder.get(), kPartialFolder, AT_REMOVEDIR);
}

void Destination::clearLeftovers() const
{
    const QDateTime longAgo = QDateTime::currentDateTimeUtc().addDays(-7);
    const auto filter = QDir::AllEntries | QDir::NoDotAndDotDot | QDir::NoSymLinks;
    for (const QFileInfo &item : folderOf(m_partial).entryInfoList(filter)) {
        const QByteArray name = QFile::encodeName(item.fileName());
        const Fd held(::openat(m_partial.get(), name.constData(), O_RDONLY | O_CLOEXEC));
        if (!held || !tryLock(held))
            continue;
        if (item.isDir() && name.startsWith("stage-"))
            QDir(item.filePath()).removeRecursively();
        else if (item.isFile() && (item.size() == 0 || item.lastModified() < longAgo))
            ::unlinkat(m_partial.get(), name.constData(), 0);
    }
}

bool Destination::ignoresCase() const
{
    const QByteArray otherSpelling = QByteArray(kPartialFolder).toUpper() + '/' + m_stageName;
    return ::faccessat(m_folder.get(), otherSpelling.constData(), F_OK, 0) == 0;
}

QByteArray Destination::nextStagedName()
{
    return m_stageName + '/' + QByteArray::number(++m_staged);
}

Destination::Part Destination::newPart()
{
    const QByteArray path = nextStagedName();
    return {Fd(::openat(m_partial.get(), path.constData(), kFileFlags | O_CREAT | O_EXCL, 0600)),
            path};
}

Destination::Part Destination::resumePart(const QByteArray &name)
{
    Fd file(::openat(m_partial.get(), name.constData(), kFileFlags | O_CREAT, 0600));
    // Whoever held the lock until just now may have given the file its final name.
    struct stat opened = {};
    struct stat named = {};
    if (file && tryLock(file) && ::fstat(file.get(), &opened) == 0 &&
        ::fstatat(m_partial.get(), name.constData(), &named, 0) == 0 &&
        opened.st_ino == named.st_ino)
        return {std::move(file), name};
    return newPart();
}

void Destination::discard(const Part &part) const
{
    ::unlinkat(m_partial.get(), part.path.constData(), 0);
}

void Destination::discardVersions(const FileEntry &entry, const Listing &parts) const
{
    const QByteArray name = partName(entry, 0);
    for (const FileEntry &part : parts) {
        if (!part.path.startsWith(name.left(name.indexOf('-'))))
            continue;
        const Fd file(::openat(m_partial.get(), part.path.constData(), kFileFlags));
        if (file && tryLock(file))
            ::unlinkat(m_partial.get(), part.path.constData(), 0);
    }
}

Fd Destination::openParent(const QByteArray &path, bool create) const
{
    Fd folder = m_folder.duplicate();
    for (const QByteArray &part : path.split('/').first(path.count('/'))) {
        Fd next(::openat(folder.get(), part.constData(), kFolderFlags));
        if (!next && create && errno == ENOENT &&
            (::mkdirat(folder.get(), part.constData(), 0777) == 0 || errno == EEXIST))
            next = Fd(::openat(folder.get(), part.constData(), kFolderFlags));
        if (!next)
            return {};
        folder = std::move(next);
    }
    return folder;
}

bool Destination::commit(const Part &part, const FileEntry &entry) const
{
    // Without this, a crash soon after the rename could leave a hollow checkpoint.
    if (entry.size > kMiB && ::fsync(part.file.get()) != 0)
        return false;
    stamp(part.file, entry);
    const Fd parent = openParent(entry.path, true);
    return parent && ::renameat(m_partial.get(), part.path.constData(), parent.get(),
                                baseName(entry.path).constData()) == 0;
}

bool Destination::alsoName(const QByteArray &path, const QByteArray &second)
{
    const Fd parent = openParent(path, false);
    const QByteArray staged = nextStagedName();
    if (parent && ::linkat(parent.get(), baseName(path).constData(), m_partial.get(),
                           staged.constData(), 0) == 0)
        return ::renameat(m_partial.get(), staged.constData(), parent.get(),
                          baseName(second).constData()) == 0;
    return parent && ::renameat(parent.get(), baseName(path).constData(), parent.get(),
                                baseName(second).constData()) == 0;
}

bool Destination::link(const QByteArray &path, const QByteArray &second) const
{
    const Fd source = openParent(path, false);
    const Fd target = source ? openParent(second, true) : Fd();
    return target && ::linkat(source.get(), baseName(path).constData(), target.get(),
                              baseName(second).constData(), 0) == 0;
}

bool Destination::rename(const QByteArray &from, const QByteArray &to, uint flags) const
{
    const Fd source = openParent(from, false);
    const Fd target = source ? openParent(to, true) : Fd();
    return target && ::renameat2(source.get(), baseName(from).constData(), target.get(),
                                 baseName(to).constData(), flags) == 0;
}

bool Destination::move(const QByteArray &from, const QByteArray &to) const
{
    return rename(from, to, 0);
}

bool Destination::exchange(const QByteArray &one, const QByteArray &other) const
{
    return rename(one, other, RENAME_EXCHANGE);
}

bool Destination::removeTree(const QByteArray &path) const
{
    const Fd parent = openParent(path, false);
    if (!parent)
        return errno == ENOENT;
    std::error_code problem;
    std::filesystem::remove_all(
        (QFile::encodeName(folderOf(parent).path()) + '/' + baseName(path)).toStdString(), problem);
    errno = problem.value();
    return !problem;
}

Fd Destination::lockFolder(const QByteArray &path) const
{
    Fd folder = openParent(path + '/', true);
    if (!folder)
        return {};
    // Whoever held the lock until just now may have removed the folder.
    struct stat status = {};
    if (tryLock(folder) && ::fstat(folder.get(), &status) == 0 && status.st_nlink > 0)
        return folder;
    folder.close();
    errno = EWOULDBLOCK;
    return {};
}

Fd Destination::openFile(const QByteArray &path) const
{
    const Fd parent = openParent(path, false);
    return parent ? Fd(::openat(parent.get(), baseName(path).constData(), kFileFlags)) : Fd();
}

bool Destination::place(const FileEntry &entry)
{
    const Fd parent = openParent(entry.path, true);
    const QByteArray name = baseName(entry.path);
    if (!parent)
        return false;
    if (entry.type == FileEntry::Type::Folder) {
        const uint mode = (entry.mode & kPermissionBits) | S_IRWXU;
        return ::mkdirat(parent.get(), name.constData(), mode) == 0 || errno == EEXIST;
    }
    const QByteArray staged = nextStagedName();
    if (::symlinkat(entry.linkTarget.constData(), m_partial.get(), staged.constData()) != 0)
        return false;
    const timespec times[] = {{0, UTIME_OMIT},
                              {entry.modifiedNs / kNsPerSecond, entry.modifiedNs % kNsPerSecond}};
    ::utimensat(m_partial.get(), staged.constData(), times, AT_SYMLINK_NOFOLLOW);
    return ::renameat(m_partial.get(), staged.constData(), parent.get(), name.constData()) == 0;
}

bool Destination::remove(const FileEntry &entry) const
{
    const Fd parent = openParent(entry.path, false);
    const int flags = entry.type == FileEntry::Type::Folder ? AT_REMOVEDIR : 0;
    return (parent && ::unlinkat(parent.get(), baseName(entry.path).constData(), flags) == 0) ||
           errno == ENOENT;
}

void Destination::setMode(const QByteArray &path, uint mode) const
{
    if (const Fd parent = openParent(path, false))
        ::fchmodat(parent.get(), baseName(path).constData(), mode, AT_SYMLINK_NOFOLLOW);
}

void Destination::stampFolder(const FileEntry &entry) const
{
    if (const Fd folder = openParent(entry.path + '/', false))
        stamp(folder, entry, 07777);
}

} // namespace td

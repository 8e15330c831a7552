#include "core/live/FolderWatch.h"

#include <linux/magic.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

namespace td::live {

FolderWatch::FolderWatch(QByteArray root, int mostWatches)
    : m_root(std::move(root)),
      m_mostWatches(mostWatches),
      m_inotify(::inotify_init1(IN_NONBLOCK | IN_CLOEXEC))
{}

void FolderWatch::beginScan()
{
    m_scanned.clear();
    m_isComplete = true;
    add({});
    // On a network disk, or one of Windows', what others save brings no event.
    constexpr std::array<uint, 6> kSharedDisks{NFS_SUPER_MAGIC,  CIFS_SUPER_MAGIC,
                                               SMB2_SUPER_MAGIC, FUSE_SUPER_MAGIC,
                                               V9FS_MAGIC,       CEPH_SUPER_MAGIC};
    struct statfs disk = {};
    if (::statfs(m_root.constData(), &disk) == 0 &&
        std::ranges::count(kSharedDisks, uint(disk.f_type)) > 0)
        m_isComplete = false;
}

void FolderWatch::add(const QByteArray &folder)
{
    constexpr uint kEvents = IN_CLOSE_WRITE | IN_ATTRIB | IN_MOVE | IN_CREATE | IN_DELETE |
                             IN_EXCL_UNLINK | IN_MOVE_SELF | IN_DELETE_SELF;
    const QByteArray path = m_root + '/' + folder;
    const int number = m_scanned.size() < m_mostWatches
                           ? ::inotify_add_watch(m_inotify.get(), path.constData(), kEvents)
                           : -1;
    if (number < 0) {
        m_isComplete = m_isComplete && ::access(path.constData(), R_OK) != 0;
        return;
    }
    m_scanned.insert(number);
    m_prefixes.insert(number, folder.isEmpty() ? folder : folder + '/');
}

void FolderWatch::endScan()
{
    for (const int number : m_prefixes.keys()) {
        if (!m_scanned.contains(number)) {
            ::inotify_rm_watch(m_inotify.get(), number);
            m_prefixes.remove(number);
        }
    }
}

bool FolderWatch::read(Changes &changes)
{
    alignas(inotify_event) std::array<char, 1 << 16>
        buffer; // NOLINT(*-member-init): read() fills it.
    bool hasAny = false;
    for (ssize_t size = 0; (size = ::read(m_inotify.get(), buffer.data(), buffer.size())) > 0;) {
        hasAny = true;
        for (const char *next = buffer.data(); next < buffer.data() + size;) {
            const auto *event = reinterpret_cast<const inotify_event *>(next);
            next += sizeof(inotify_event) + event->len;
            const bool isOfRoot =
                (event->mask & (IN_MOVE_SELF | IN_DELETE_SELF | IN_UNMOUNT)) != 0 &&
                m_prefixes.value(event->wd, "other").isEmpty();
            changes.areIncomplete =
                changes.areIncomplete || isOfRoot || (event->mask & IN_Q_OVERFLOW) != 0;
            if (event->len == 0 || !m_prefixes.contains(event->wd))
                continue;
            const QByteArray path = m_prefixes.value(event->wd) + event->name;
            // A new file is looked at when it is closed. A link gets no such event.
            struct stat status = {};
            if (event->mask == IN_CREATE &&
                ::lstat((m_root + '/' + path).constData(), &status) == 0 &&
                S_ISREG(status.st_mode) && status.st_nlink == 1 && status.st_size == 0)
                continue;
            ((event->mask & IN_ISDIR) != 0 ? changes.folders : changes.files).insert(path);
        }
    }
    return hasAny;
}

} // namespace td::live

#include "core/snapshot/Scan.h"

#include "core/base/Memo.h"
#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/host/Windows.h"
#include "core/snapshot/FileDigest.h"
#include "core/sync/LocalFile.h"

#include <QDataStream>
#include <QDateTime>
#include <QDir>

#include <climits>
#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace td {
namespace {

using Item = FolderContents::Item;

qint64 nanosecondsOf(const timespec &time)
{
    return listedSeconds(time.tv_sec) * kNsPerSecond + time.tv_nsec;
}

void takeStatus(Item &item, const struct stat &status)
{
    // On the server all is the account's own, and it has to be able to read and remove it.
    const uint least = S_ISDIR(status.st_mode) ? S_IRWXU : S_IRUSR;
    item.entry.mode = modeForServer(status.st_mode & kPermissionBits) | least;
    item.entry.size = S_ISREG(status.st_mode) ? status.st_size : 0;
    item.entry.modifiedNs = nanosecondsOf(status.st_mtim);
    item.changedNs = nanosecondsOf(status.st_ctim);
}

class Walker
{
public:
    Walker(FolderContents &contents, const ScanRules &rules, const Context &context)
        : m_contents(contents), m_rules(rules), m_context(context)
    {}

    Result<> walk(int parent, const char *name, const QByteArray &prefix)
    {
        TD_CHECK(m_context.checkStop());
        const int descriptor = ::openat(parent, name, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        const std::unique_ptr<DIR, int (*)(DIR *)> folder(
            descriptor < 0 ? nullptr : ::fdopendir(descriptor), ::closedir);
        if (!folder)
            return cannotReadSource(m_contents.folder, prefix);
        while (!m_contents.isCutShort) {
            errno = 0;
            const dirent *found = ::readdir(folder.get());
            if (!found)
                return errno == 0 ? Result<>() : cannotReadSource(m_contents.folder, prefix);
            const std::string_view child = found->d_name;
            if (child != "." && child != ".." && child != kPartialFolder)
                TD_CHECK(visit(::dirfd(folder.get()), found->d_name, prefix + found->d_name));
        }
        return {};
    }

private:
    Result<> visit(int parent, const char *name, const QByteArray &path)
    {
        using Type = FileEntry::Type;
        using Verdict = ScanRules::Verdict;
        std::optional<Item> item = scanEntry(parent, name, path);
        if (!item)
            return errno == ENOENT ? Result<>() : cannotReadSource(m_contents.folder, path);
        const Type type = item->entry.type;
        const Verdict verdict = m_rules.judge ? m_rules.judge(path, type) : Verdict::Take;
        if (verdict == Verdict::Skip || (verdict == Verdict::LookInside && type != Type::Folder))
            return {};

        std::vector<Item> &items = m_contents.items;
        const size_t before = items.size();
        if (type == Type::Folder) {
            // An ignored folder need not be readable.
            const Result<> walked = walk(parent, name, path + '/');
            if (!walked && (verdict == Verdict::Take || m_context.stop.stop_requested()))
                return walked.error();
        }
        if (verdict == Verdict::Take || items.size() > before)
            items.push_back(std::move(*item));
        m_contents.isCutShort = items.size() > m_rules.mostEntries;
        return {};
    }

    FolderContents &m_contents;
    const ScanRules &m_rules;
    const Context &m_context;
};

/// Fills in the digests of the files that are as they were. Both lists are sorted.
void recallDigests(std::vector<Item> &items, const Memo &memo)
{
    QDataStream stream(memo.read().value_or(QByteArray()));
    auto item = items.begin();
    for (Item known; !stream.atEnd();) {
        SnapshotEntry &entry = known.entry;
        stream >> entry.path >> entry.size >> entry.modifiedNs >> known.changedNs >> entry.contents;
        while (item != items.end() && item->entry.path < entry.path)
            ++item;
        if (item == items.end() || stream.status() != QDataStream::Ok)
            return;
        if (item->entry.path == entry.path && item->entry.isFile() &&
            item->entry.size == entry.size && item->entry.modifiedNs == entry.modifiedNs &&
            item->changedNs == known.changedNs && entry.contents.size() == kDigestLength)
            item->entry.contents = entry.contents;
    }
}

void rememberDigests(const std::vector<Item> &items, qint64 readFromNs, const Memo &memo)
{
    QByteArray bytes;
    QDataStream stream(&bytes, QIODevice::WriteOnly);
    for (const Item &item : items) {
        const SnapshotEntry &entry = item.entry;
        if (entry.isFile() && !item.isTooRecent(readFromNs))
            stream << entry.path << entry.size << entry.modifiedNs << item.changedNs
                   << entry.contents;
    }
    memo.write(bytes);
}

/// Reads the file until it has held still for one reading, or has only grown during one.
Result<> readDigest(const Fd &root, const QString &folder, Item &item, const Context &context)
{
    constexpr int kTries = 3;
    for (int attempt = 0; attempt < kTries; ++attempt) {
        const Fd file = openSourceFile(root, item.entry.path);
        struct stat status = {};
        if (!file || ::fstat(file.get(), &status) != 0)
            return cannotReadSource(folder, item.entry.path);
        takeStatus(item, status);
        const auto read = [&] { return readFileDigest(file, item.entry.size, context); };
        TD_TRY(digest, read());
        item.entry.contents = digest;
        ::fstat(file.get(), &status);
        if (nanosecondsOf(status.st_ctim) == item.changedNs ||
            (status.st_size > item.entry.size && read().value_or(QByteArray()) == digest))
            return {};
    }
    return keepsChanging(folder + u'/' + QFile::decodeName(item.entry.path));
}

} // namespace

bool FolderContents::Item::isTooRecent(qint64 nowNs) const
{
    // The tick is up to two seconds on a filesystem that keeps no fractions.
    const qint64 tick = changedNs % kNsPerSecond == 0 ? 2 * kNsPerSecond : kNsPerSecond / 20;
    return changedNs >= nowNs - tick;
}

std::optional<Item> scanEntry(int folder, const char *name, const QByteArray &path)
{
    using Type = FileEntry::Type;
    struct stat status = {};
    if (::fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) != 0)
        return {};
    if (!S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode) && !S_ISLNK(status.st_mode)) {
        errno = ENOENT;
        return {};
    }
    Item item{{path, S_ISREG(status.st_mode)   ? Type::File
                     : S_ISDIR(status.st_mode) ? Type::Folder
                                               : Type::Link}};
    takeStatus(item, status);
    if (item.entry.type == Type::Link) {
        QByteArray &target = item.entry.contents;
        target.resize(PATH_MAX);
        target.resize(std::max<qsizetype>(::readlinkat(folder, name, target.data(), PATH_MAX), 0));
        target.squeeze();
    }
    return item;
}

Result<FolderContents> scanFolderContents(const QString &folder, const ScanRules &rules,
                                          const Context &context)
{
    FolderContents contents{folder};
    TD_CHECK(
        Walker(contents, rules, context).walk(AT_FDCWD, QFile::encodeName(folder).constData(), {}));
    std::ranges::sort(contents.items, {},
                      [](const Item &item) -> const QByteArray & { return item.entry.path; });
    return contents;
}

Result<SnapshotEntries> digestFiles(FolderContents contents, const QString &key,
                                    const Context &context)
{
    const Memo memory("digests.1", {key, contents.folder});
    std::vector<Item> &items = contents.items;
    recallDigests(items, memory);
    std::vector<Item *> unread;
    ByteProgress progress;
    for (Item &item : items) {
        if (item.entry.isFile() && item.entry.contents.isEmpty()) {
            unread.push_back(&item);
            progress.total += item.entry.size;
        }
    }
    const bool takesLong = progress.total > 256 * kMiB;
    if (takesLong)
        context.report->status(Tr::tr("Reading what is new in %1…").arg(contents.folder));

    const qint64 nowNs = QDateTime::currentMSecsSinceEpoch() * 1'000'000;
    const Fd root = openSourceFolder(QFile::encodeName(contents.folder));
    Result<> outcome;
    for (Item *item : unread) {
        progress.done += item->entry.size;
        if (outcome = readDigest(root, contents.folder, *item, context); !outcome) {
            item->entry.contents.clear();
            break;
        }
        if (takesLong)
            context.report->bytes(progress);
    }
    if (!unread.empty()) // After a cancel too, so that the next try goes on from here.
        rememberDigests(items, nowNs, memory);
    TD_CHECK(outcome);

    SnapshotEntries entries;
    entries.reserve(qsizetype(items.size()));
    for (Item &item : items)
        entries.append(std::move(item.entry));
    return entries;
}

void warnOfLinksLeadingOut(const FolderContents &contents, Reporter &report)
{
    QStringList links;
    for (const auto &[entry, changedNs] : contents.items) {
        if (entry.type != FileEntry::Type::Link)
            continue;
        const QString target = QDir::cleanPath(
            QFile::decodeName("./" + parentPath(entry.path) + '/' + entry.contents));
        if (entry.contents.startsWith('/') || target.section(u'/', 0, 0) == u"..")
            links.append(QFile::decodeName(entry.path) + u" → "_s +
                         QFile::decodeName(entry.contents));
    }
    if (links.isEmpty())
        return;
    report.warning(
        Error{ErrorCode::Warning,
              Tr::tr("The link %1 leads out of %2, and what it points to does not come along.")
                  .arg(links.first(), contents.folder),
              Tr::tr("Put a copy in its place, or add its target as a dataset at the path that "
                     "the link names."),
              links.mid(0, 20).join(u'\n')}
            .because(Reason::LinksLeadOut, contents.folder));
}

Error cannotReadSource(const QString &folder, const QByteArray &path)
{
    const int cause = errno;
    const QString name = QDir::cleanPath(folder + u'/' + QFile::decodeName(path));
    if (cause == ENOENT)
        return keepsChanging(name);
    return {ErrorCode::Failed, Tr::tr("Cannot read %1: %2.").arg(name, systemMessage(cause)),
            Tr::tr("Check its permissions, or move it away.")};
}

Error keepsChanging(const QString &path)
{
    return Error{ErrorCode::Failed, Tr::tr("%1 keeps changing while it is read.").arg(path),
                 Tr::tr("Wait for the program that writes it, or move it out of the folder.")}
        .because(Reason::SourceChanged, path);
}

} // namespace td

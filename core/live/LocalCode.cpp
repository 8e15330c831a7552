#include "core/live/LocalCode.h"

#include "core/snapshot/CodeFolder.h"
#include "core/snapshot/Credentials.h"
#include "core/snapshot/FileDigest.h"
#include "core/snapshot/SourceFiles.h"
#include "core/sync/LocalFile.h"

#include <QDateTime>
#include <QFile>

#include <fcntl.h>

namespace td::live {
namespace {

using namespace std::chrono_literals;
using Item = FolderContents::Item;
using Type = FileEntry::Type;
using Verdict = ScanRules::Verdict;

// An editor's save is several steps, which are looked at together.
constexpr Milliseconds kDebounce = 8ms;
constexpr Milliseconds kLongestDebounce = 50ms;
constexpr size_t kQuickToScan = 2000;

bool looksAlike(const Item &one, const Item &other)
{
    return one.entry.type == other.entry.type &&
           (one.entry.type == Type::Folder ||
            (one.entry.size == other.entry.size && one.entry.modifiedNs == other.entry.modifiedNs &&
             one.changedNs == other.changedNs));
}

} // namespace

Version fileVersion(uint mode, const QByteArray &digest)
{
    return "f " + QByteArray::number(mode, 8) + ' ' + digest;
}

LocalCode::LocalCode(Project project, const QStringList &mounts, int mostWatches)
    : m_project(std::move(project)),
      m_folder(m_project.resolve(m_project.spec.code)),
      m_root(QFile::encodeName(m_folder)),
      m_watch(m_root, mostWatches)
{
    for (const QString &mount : mounts)
        m_mounts.insert(QFile::encodeName(mount));
}

std::optional<Clock::time_point> LocalCode::dueAt() const
{
    if (!hasUnseenChanges())
        return m_nextScan;
    return std::min(m_lastChange + kDebounce, m_firstChange + kLongestDebounce);
}

QByteArrayList LocalCode::update(Pace pace, const Context &context)
{
    const Clock::time_point now = Clock::now();
    if (!hasUnseenChanges())
        m_firstChange = now;
    if (m_watch.read(m_changes))
        m_lastChange = now;
    if (pace == Pace::WhenDue && now < dueAt().value_or(Clock::time_point::max()))
        return {};

    const FolderWatch::Changes changes = std::exchange(m_changes, {});
    QByteArrayList paths;
    // Some writes bring no event, such as those to a file that stays open, so a try looks at all
    // files unless that would delay it.
    const bool isScanDue = pace == Pace::AtOnce ? m_nextScan || m_known.size() <= kQuickToScan
                                                : m_nextScan && now >= *m_nextScan;
    if (isScanDue || needsScan(changes)) {
        // A folder may go while it is read, as in a checkout.
        Result<QByteArrayList> scanned = scan(context);
        for (int tries = 5;
             tries > 0 && !scanned && scanned.error().reason == Reason::SourceChanged; --tries)
            scanned = scan(context);
        m_problem.reset();
        m_nextScan.reset();
        // Looking at all files takes no more than a twentieth of a core.
        if (!scanned || isPolling())
            m_nextScan = Clock::now() + std::max<Clock::duration>(500ms, 20 * (Clock::now() - now));
        if (!scanned)
            m_problem = scanned.error();
        paths = scanned.value_or(paths);
    }
    for (const QByteArray &path : m_problem ? QSet<QByteArray>() : changes.files) {
        const bool wasThere = find(path);
        refresh(path);
        if (wasThere || find(path))
            paths.append(path);
    }
    return paths;
}

bool LocalCode::needsScan(const FolderWatch::Changes &changes) const
{
    constexpr qint64 kBigFile = 64 * kMiB; // The scan checks the limit on the code's size.
    return changes.areIncomplete ||
           std::ranges::any_of(changes.folders,
                               [this](const QByteArray &path) {
                                   return find(path) || covers(path, Type::Folder);
                               }) ||
           std::ranges::any_of(changes.files, [this](const QByteArray &path) {
               const auto item = scanEntry(AT_FDCWD, (m_root + '/' + path).constData(), path);
               return path.endsWith(".dockerignore") ||
                      (item && item->entry.size > kBigFile && covers(path, Type::File));
           });
}

Result<QByteArrayList> LocalCode::scan(const Context &context)
{
    TD_TRY(rules, codeRulesOf(m_project));
    m_rules = rules;
    rules.judge = [this](const QByteArray &path, Type type) {
        const Verdict verdict = judge(path, type);
        if (type == Type::Folder && verdict != Verdict::Skip)
            m_watch.add(path);
        return verdict;
    };
    const qint64 startNs = QDateTime::currentMSecsSinceEpoch() * 1'000'000;
    m_watch.beginScan();
    TD_TRY(contents, scanFolderContents(m_folder, rules, context));
    m_watch.endScan();
    TD_CHECK(checkCodeSize(m_project, contents));
    if (m_known.empty()) { // The launch has just read these, and remembers their digests.
        const SnapshotEntries entries =
            digestFiles(contents, u"code"_s, context.quiet()).value_or(SnapshotEntries());
        for (qsizetype index = 0; index < entries.size(); ++index)
            contents.items[size_t(index)].entry.contents = entries[index].contents;
    }

    QByteArrayList paths;
    std::map<QByteArray, Known> before = std::exchange(m_known, {});
    for (Item &item : contents.items) {
        const auto old = before.extract(item.entry.path);
        if (old && !old.mapped().isRecent && looksAlike(old.mapped().item, item))
            item = old.mapped().item;
        else
            paths.append(item.entry.path);
        const bool isRecent = item.entry.isFile() && item.isTooRecent(startNs);
        m_known.emplace_hint(m_known.end(), item.entry.path, Known{item, isRecent});
    }
    for (const auto &[path, known] : before)
        paths.append(path);
    return paths;
}

void LocalCode::refresh(const QByteArray &path)
{
    const auto item = scanEntry(AT_FDCWD, (m_root + '/' + path).constData(), path);
    if (item && covers(path, item->entry.type))
        m_known[path] = {*item, true};
    else
        m_known.erase(path);
}

Verdict LocalCode::judge(const QByteArray &path, Type type) const
{
    if (!m_rules.judge || m_mounts.contains(path) || baseName(path) == kPartialFolder ||
        isCredential(m_folder, path))
        return Verdict::Skip;
    return m_rules.judge(path, type);
}

bool LocalCode::covers(const QByteArray &path, Type type) const
{
    for (QByteArray above = parentPath(path); !above.isEmpty(); above = parentPath(above)) {
        if (judge(above, Type::Folder) == Verdict::Skip)
            return false;
    }
    return judge(path, type) != Verdict::Skip;
}

QByteArrayList LocalCode::paths() const
{
    QByteArrayList all;
    for (const auto &[path, known] : m_known)
        all.append(path);
    return all;
}

const Item *LocalCode::find(const QByteArray &path) const
{
    const auto found = m_known.find(path);
    return found == m_known.end() ? nullptr : &found->second.item;
}

Result<Version> LocalCode::versionOf(const QByteArray &path, const Context &context)
{
    const auto found = m_known.find(path);
    if (found == m_known.end())
        return Version();
    SnapshotEntry &entry = found->second.item.entry;
    if (entry.type == Type::Folder)
        return Version("d 0 ");
    if (entry.type == Type::Link)
        return Version("l 0 " + entry.contents.toPercentEncoding("/"));
    if (entry.contents.isEmpty()) {
        const Fd file = open(path);
        if (!file)
            return cannotReadSource(m_folder, path);
        TD_TRY(digest, readFileDigest(file, sizeOf(file), context));
        entry.contents = digest;
    }
    return fileVersion(entry.mode, entry.contents);
}

Fd LocalCode::open(const QByteArray &path) const
{
    return openSourceFile(openSourceFolder(m_root), path);
}

bool LocalCode::takesBack(const QByteArray &path) const
{
    const auto hasFileLike = [this](const QByteArray &folder, const QByteArray &suffix) {
        const QByteArray prefix = folder.isEmpty() ? folder : folder + '/';
        for (auto next = m_known.lower_bound(prefix);
             next != m_known.end() && next->first.startsWith(prefix); ++next) {
            if (next->first.endsWith(suffix) && parentPath(next->first) == folder &&
                next->first != "traindock.yaml")
                return true;
        }
        return false;
    };
    const bool hasRoom = find(path) || qint64(m_known.size()) < kMostCodeFiles;
    return isPlainPath(path) && hasRoom && isSourceFile(path, hasFileLike) &&
           covers(path, Type::File);
}

} // namespace td::live

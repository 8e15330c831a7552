#include "core/results/CheckpointStage.h"

#include "core/base/Deadline.h"
#include "core/checkpoint/FileRole.h"
#include "core/host/LocalHost.h"
#include "core/sync/OpenFolder.h"
#include "core/sync/Wholeness.h"

#include <QDir>

#include <sys/stat.h>

namespace td {
namespace {

constexpr const char *kPreviousSuffix = ".previous";

QByteArray stagePath()
{
    return kPartialFolder + "/checkpoints"_ba;
}

QByteArray stagedPath(const QByteArray &path)
{
    return stagePath() + '/' + path;
}

QByteArray trashPath()
{
    return stagedPath(kPartialFolder + "/replaced"_ba);
}

/// A long selection is no quicker to list than the whole tree.
QByteArrayList ifFew(const QByteArrayList &selection)
{
    constexpr qsizetype kMostSelected = 200;
    return selection.size() <= kMostSelected ? selection : QByteArrayList();
}

QByteArrayList rootsOf(const QList<PendingCheckpoint> &batch)
{
    QByteArrayList roots;
    for (const auto &[whole, files] : batch) {
        if (whole->shape == Shape::Folder) {
            roots.append(whole->entry.path);
            continue;
        }
        for (const FileEntry &file : whole->files)
            roots.append(file.path);
    }
    return roots;
}

/// Whether `listing` has each file in that version. A log may have grown.
bool hasVersions(const Listing &listing, const Listing &files)
{
    return std::ranges::all_of(files, [&listing](const FileEntry &file) {
        return onlyGrows(file.path) ? findEntry(listing, file.path) != nullptr
                                    : homeOf({file}, listing) == Home::Yes;
    });
}

bool isStillAsListed(const Output &whole, const Listing &now)
{
    const auto isFile = [](const FileEntry &entry) {
        return entry.type != FileEntry::Type::Folder;
    };
    return hasVersions(now, whole.files) &&
           (whole.shape != Shape::Folder ||
            std::ranges::count_if(entriesBelow(now, whole.entry.path), isFile) ==
                whole.files.size());
}

/// Whether a file that only the copy of `folder` has is from an earlier save, and not the user's.
bool isOfEarlierSave(const FileEntry &file, const QByteArray &folder, const Listing &server)
{
    const QByteArray parent = parentPath(file.path);
    if (parent != folder)
        return findEntry(server, parent) || parent.mid(folder.size()).contains("/global_step");
    const FileRole role = roleOf(file);
    return isSaved(role) &&
           (role != FileRole::Weights || shardOf(file.path) || isStandardWeights(file.path));
}

bool isUncheckable(const FileEntry &file)
{
    return roleOf(file) == FileRole::Weights && !isCheckable(file.path);
}

} // namespace

CheckpointStage::CheckpointStage(QString folder, const OutputListing &listing, Options options)
    : m_folder(std::move(folder)), m_listing(listing), m_options(options)
{}

Result<std::unique_ptr<CheckpointStage>> CheckpointStage::open(const QString &folder,
                                                               const OutputListing &listing,
                                                               Options options,
                                                               const Context &context)
{
    auto stage = std::make_unique<CheckpointStage>(QDir(folder).absolutePath(), listing, options);
    QDir().mkpath(stage->m_folder);
    TD_TRY(destination, Destination::open(QFile::encodeName(stage->m_folder)));
    stage->m_destination = std::move(destination);
    while (!(stage->m_lock = stage->m_destination->lockFolder(stagePath()))) {
        if (errno != EWOULDBLOCK)
            return stage->cannotPlace(kPartialFolder);
        context.report->status(Tr::tr("Waiting for another download into %1…").arg(folder));
        TD_CHECK(sleepFor(Milliseconds(200), context.stop));
    }
    TD_CHECK(stage->removeStale(context));
    return stage;
}

QString CheckpointStage::stageFolder() const
{
    return m_folder + u'/' + QString::fromLatin1(stagePath());
}

Result<> CheckpointStage::removeStale(const Context &context)
{
    m_destination->removeTree(trashPath());
    TD_TRY(found, listCopies(stageFolder(), m_listing.server, context));
    for (const FileEntry &entry : std::as_const(found)) {
        const FileEntry *original = findEntry(m_listing.server, entry.path);
        if (original &&
            (entry.type == FileEntry::Type::Folder ? original->type == entry.type
                                                   : homeOf({*original}, found) == Home::Yes))
            m_leftOver.append(entry);
        else
            m_destination->removeTree(stagedPath(entry.path));
    }
    return {};
}

bool CheckpointStage::isHalfPlaced(const PendingCheckpoint &checkpoint) const
{
    return checkpoint.whole->shape == Shape::Set &&
           std::ranges::all_of(checkpoint.files, [this](const FileEntry &file) {
               return findEntry(m_leftOver, file.path) ||
                      homeOf({file}, m_listing.here) == Home::Yes;
           });
}

void CheckpointStage::narrow(Listing &source, const QList<PendingCheckpoint> &batch) const
{
    QSet<QByteArray> wanted;
    for (const auto &[whole, files] : batch) {
        if (!isStillAsListed(*whole, source))
            continue;
        const bool isAll = whole->shape == Shape::Folder && files.size() == whole->files.size();
        for (const FileEntry &entry : isAll ? entriesBelow(source, whole->entry.path) : files) {
            // A set's files that are here stay where they are.
            if (whole->shape == Shape::Folder || homeOf({entry}, m_listing.here) != Home::Yes)
                wanted.insert(entry.path);
        }
    }
    retainFiles(source, [&wanted](const FileEntry &entry) { return wanted.contains(entry.path); });
    for (FileEntry &entry : source) // A folder that is read-only cannot be moved.
        entry.mode |= entry.type == FileEntry::Type::Folder ? uint(S_IRWXU) : 0U;
}

/// What the folders that are about to be replaced hold by now.
Result<Listing> CheckpointStage::listReplaced(const QList<PendingCheckpoint> &batch,
                                              const Context &context) const
{
    QByteArrayList present;
    for (const auto &[whole, files] : batch) {
        const QFileInfo copy(m_folder + u'/' + QFile::decodeName(whole->entry.path));
        if (whole->shape == Shape::Folder &&
            (findEntry(m_listing.here, whole->entry.path) || copy.exists()))
            present.append(whole->entry.path);
    }
    if (present.isEmpty())
        return Listing();
    LocalHost desktop;
    TD_TRY(state,
           readFolderState(desktop,
                           {QFile::encodeName(m_folder), FolderQuery::Mode::Tree, ifFew(present)},
                           context));
    return state.entries;
}

Result<QByteArrayList> CheckpointStage::bring(ResultSource &source,
                                              const QList<PendingCheckpoint> &batch,
                                              SyncReport &report, const Context &context)
{
    // What has not changed need not travel. Where there are no hard links, it does.
    for (const auto &[whole, files] : batch) {
        for (const FileEntry &file : whole->shape == Shape::Folder ? files : Listing()) {
            if (homeOf({file}, m_listing.here) == Home::Yes)
                std::ignore = m_destination->link(file.path, stagedPath(file.path));
        }
    }
    TD_TRY(copied, source.copy({.localFolder = stageFolder(),
                                .selection = ifFew(rootsOf(batch)),
                                .narrow = [&](Listing &listing) { narrow(listing, batch); },
                                .takesIncomplete = m_options.takesIncomplete},
                               context));
    report.bytesMoved += copied.bytesMoved;
    TD_TRY(staged, listCopies(stageFolder(), {}, context));
    TD_TRY(present, listReplaced(batch, context));

    QByteArrayList changed;
    for (const PendingCheckpoint &checkpoint : batch) {
        const QByteArray &path = checkpoint.whole->entry.path;
        Listing fresh = checkpoint.files;
        fresh.removeIf(
            [this](const FileEntry &file) { return homeOf({file}, m_listing.here) == Home::Yes; });
        const bool isFolder = checkpoint.whole->shape == Shape::Folder;
        if (!hasVersions(staged, isFolder ? checkpoint.files : fresh)) {
            const auto refused = std::ranges::find_if(
                fresh, [&](const FileEntry &file) { return copied.skipped.contains(file.path); });
            if (refused == fresh.end())
                changed.append(path);
            else
                report.skip(path, copied.skipped.constFind(refused->path).value());
            continue;
        }
        const Result<> placed = isFolder ? placeFolder(checkpoint, present, report)
                                         : placeSet({checkpoint.whole, fresh});
        if (placed)
            report.countCopies(fresh, checkpoint.files.size() - fresh.size());
        else
            report.skip(path, placed.error());
    }
    return changed;
}

Result<> CheckpointStage::placeFolder(const PendingCheckpoint &checkpoint, const Listing &present,
                                      SyncReport &report) const
{
    const QByteArray &path = checkpoint.whole->entry.path;
    const QByteArray staged = stagedPath(path);
    const FileEntry *old = findEntry(present, path);
    if (!old)
        return m_destination->move(staged, path) ? Result<>() : cannotPlace(path);
    const bool mirrors = m_options.extras == Extras::Delete;
    if (old->type != FileEntry::Type::Folder && !mirrors) {
        errno = ENOTDIR;
        return cannotPlace(path);
    }

    bool setsAside =
        m_options.keepsPrevious && std::ranges::any_of(checkpoint.files, isUncheckable);
    for (const FileEntry &file : entriesBelow(present, path)) {
        if (file.type == FileEntry::Type::Folder || findEntry(checkpoint.files, file.path))
            continue;
        const FileEntry *original = findEntry(m_listing.server, file.path);
        if (mirrors && !original) {
            report.countDeletion(file.path);
            continue;
        }
        const bool isOutdated = original ? homeOf({*original}, m_listing.here) != Home::Yes
                                         : isOfEarlierSave(file, path, m_listing.server);
        // The user's own files are carried over, where there are hard links.
        if (isOutdated ||
            (!m_destination->link(file.path, stagedPath(file.path)) && errno != EEXIST))
            setsAside = true;
    }

    // With no exchange, as on NFS, the old copy has its other name for a moment.
    const QByteArray previous = path + kPreviousSuffix;
    const bool isSwapped = m_destination->exchange(staged, path);
    if ((setsAside || !isSwapped) &&
        !(removeAtOnce(previous) && m_destination->move(isSwapped ? staged : path, previous)))
        return cannotPlace(previous);
    if (!isSwapped && !m_destination->move(staged, path))
        return cannotPlace(path);
    if (!setsAside)
        std::ignore = removeAtOnce(isSwapped ? staged : previous);
    return {};
}

/// No call renames several files at once. They are all on this disk by now, so it takes a moment.
Result<> CheckpointStage::placeSet(const PendingCheckpoint &checkpoint) const
{
    Listing files = checkpoint.files;
    std::ranges::stable_partition(
        files, [](const FileEntry &file) { return roleOf(file) != FileRole::Index; });
    const bool setsAside = m_options.keepsPrevious && std::ranges::any_of(files, isUncheckable);
    for (const FileEntry &file : std::as_const(files)) {
        if (setsAside && findEntry(m_listing.here, file.path))
            std::ignore = m_destination->alsoName(file.path, file.path + kPreviousSuffix);
    }
    for (const FileEntry &file : std::as_const(files)) {
        if (!m_destination->move(stagedPath(file.path), file.path))
            return cannotPlace(file.path);
    }
    return {};
}

bool CheckpointStage::removeAtOnce(const QByteArray &path) const
{
    if (!m_destination->move(path, trashPath()))
        return errno == ENOENT;
    return m_destination->removeTree(trashPath());
}

bool CheckpointStage::discard(const CheckpointFiles &copy) const
{
    if (copy.shape == Shape::Folder)
        return removeAtOnce(copy.entry.path);
    return std::ranges::all_of(copy.files,
                               [this](const FileEntry &file) { return removeAtOnce(file.path); });
}

void CheckpointStage::clear() const
{
    m_destination->removeTree(stagePath());
}

Error CheckpointStage::cannotPlace(const QByteArray &path) const
{
    const QString reason = systemMessage(errno);
    return {ErrorCode::Failed,
            Tr::tr("Cannot put %1 into %2: %3.").arg(QString::fromUtf8(path), m_folder, reason),
            Tr::tr("Move away what has that name there, or check the folder's permissions.")};
}

} // namespace td

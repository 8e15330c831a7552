#include "core/sync/Sync.h"

#include "core/base/Units.h"
#include "core/host/LocalHost.h"
#include "core/host/Persist.h"
#include "core/host/Windows.h"
#include "core/sync/ProtectedFolders.h"
#include "core/sync/Round.h"
#include "core/sync/TimeGrain.h"

#include <QDir>

#include <future>

namespace td {
namespace {

constexpr int kRounds = 3;

struct Sides
{
    FolderState local;
    std::unique_ptr<OpenFolder> remote;
};

/// Lists this computer's folder while the host is being reached.
Result<Sides> openSides(Host &host, const SyncRequest &request, const Context &context)
{
    using Mode = FolderQuery::Mode;
    const bool up = request.direction == Direction::Up;
    const QString localFolder = QDir(request.localFolder).absolutePath();
    if (up && !QFileInfo(localFolder).isDir()) {
        return Error{ErrorCode::NotFound, Tr::tr("There is no folder %1.").arg(localFolder),
                     Tr::tr("Check the path. It has to name a folder, not a file.")};
    }
    const Mode destination = request.isDryRun ? Mode::AnyTree : Mode::NewTree;
    std::stop_source stop;
    const std::stop_callback passOn(context.stop, [&stop] { stop.request_stop(); });
    auto listing = std::async(std::launch::async, [&] {
        LocalHost desktop;
        const Mode mode = up ? Mode::Tree : destination;
        return readFolderState(desktop, {QFile::encodeName(localFolder), mode, request.selection},
                               {stop.get_token()});
    });
    auto remote = OpenFolder::open(
        host, {request.hostFolder, up ? destination : Mode::Tree, request.selection},
        Script::load(up ? "folder-receive" : "folder-send"), context);
    if (!remote) {
        stop.request_stop();
        return remote.error();
    }
    TD_TRY(local, listing.get());
    if (up) {
        for (FileEntry &entry : local.entries)
            entry.mode = modeForServer(entry.mode);
    }
    return Sides{std::move(local), std::move(*remote)};
}

Result<> checkSpace(const SyncPlan &plan, const FolderState &destination, const QString &hostName)
{
    const qint64 needed = spaceNeeded(plan.copies, destination.entries, destination.parts);
    if (!destination.freeBytes || needed <= *destination.freeBytes)
        return {};
    return Error{ErrorCode::NoSpace,
                 Tr::tr("The files need %1, but %2 on %3 has only %4 free.")
                     .arg(formatBytes(needed), QString::fromUtf8(destination.path), hostName,
                          formatBytes(*destination.freeBytes)),
                 Tr::tr("Free some space there, or choose another folder.")};
}

Result<> playRound(Host &host, const SyncRequest &request, Ledger &ledger,
                   const std::function<void(qint64)> &noteWorkLeft, const Context &context)
{
    const bool up = request.direction == Direction::Up;
    context.report->status(Tr::tr("Comparing the files here and on %1…").arg(host.name()));
    TD_TRY(sides, openSides(host, request, context));
    const FolderState &source = up ? sides.local : sides.remote->state();
    const FolderState &destination = up ? sides.remote->state() : sides.local;
    const QString here = LocalHost().name();

    // What could not be listed would look as if it had been deleted.
    auto problem = listingProblem(source, up ? here : host.name());
    if (problem && request.extras == Extras::Delete)
        problem->remedy += u' ' + Tr::tr("Until then nothing is deleted.");
    Listing wanted = source.entries;
    if (request.narrow)
        request.narrow(wanted);
    Listing present = destination.entries;
    for (Listing *side : {&wanted, &present}) {
        side->removeIf(
            [&](const FileEntry &entry) { return isAmong(entry.path, request.leftAlone); });
    }
    LocalHost desktop;
    TD_CHECK(
        unmaskEarlierVersions(wanted, present, up ? host : desktop, destination.path, context));
    SyncPlan plan = planSync(wanted, present, problem ? Extras::Keep : request.extras);
    noteWorkLeft(spaceNeeded(plan.copies, {}, destination.parts) + plan.copies.size());
    if (request.isDryRun) // Extras would wait for a later round, and there is none.
        plan.obstacles += std::exchange(plan.extras, {});
    ledger.beginRound(plan, QString::fromUtf8(destination.path));
    if (problem)
        ledger.skip({}, *problem);
    if (!plan.hasWork() || request.isDryRun)
        return {};

    TD_CHECK(checkSpace(plan, destination, up ? host.name() : here));
    context.report->status(
        (up ? Tr::tr("Uploading to %1…") : Tr::tr("Downloading from %1…")).arg(host.name()));
    const Round round{plan, sides.local, *sides.remote, host.name(), ledger, context, request};
    return up ? uploadRound(round) : downloadRound(round);
}

} // namespace

void SyncReport::countCopies(const Listing &files, qsizetype unchangedFiles)
{
    unchanged += int(unchangedFiles);
    for (const FileEntry &file : files) {
        copied += file.type == FileEntry::Type::File ? 1 : 0;
        bytes += file.type == FileEntry::Type::File ? file.size : 0;
        copiedPaths.insert(file.path);
    }
}

void SyncReport::countDeletion(const QByteArray &path)
{
    ++deleted;
    deletedPaths.insert(path);
}

void SyncReport::add(const SyncReport &other)
{
    copied += other.copied;
    unchanged += other.unchanged;
    deleted += other.deleted;
    bytes += other.bytes;
    bytesMoved += other.bytesMoved;
    skipped.insert(other.skipped);
    copiedPaths += other.copiedPaths;
    deletedPaths += other.deletedPaths;
}

QString SyncReport::summary(const QString &place) const
{
    const bool up = direction == Direction::Up;
    QStringList sentences;
    if (copied == 1) {
        sentences << (up ? Tr::tr("Uploaded one file, %1, to %2.")
                         : Tr::tr("Downloaded one file, %1, to %2."))
                         .arg(formatBytes(bytes), place);
    } else if (copied > 0 || !skipped.isEmpty()) {
        sentences << (up ? Tr::tr("Uploaded %1 files, %2, to %3.")
                         : Tr::tr("Downloaded %1 files, %2, to %3."))
                         .arg(QString::number(copied), formatBytes(bytes), place);
    } else {
        sentences << Tr::tr("%1 is up to date.").arg(place);
    }
    if (bytesMoved < bytes - bytes / 10)
        sentences << Tr::tr("Only %1 had to travel.").arg(formatBytes(bytesMoved));
    if (deleted == 1)
        sentences << Tr::tr("Deleted one item there.");
    else if (deleted > 1)
        sentences << Tr::tr("Deleted %1 items there.").arg(deleted);
    return sentences.join(u' ');
}

std::optional<Error> SyncReport::problem() const
{
    if (skipped.size() <= 1)
        return skipped.isEmpty() ? std::nullopt : std::optional(skipped.first());
    QStringList reasons;
    for (const Error &error : skipped)
        reasons.append(error.toLine());
    return Error{ErrorCode::Failed,
                 (direction == Direction::Up ? Tr::tr("%1 files were not uploaded.")
                                             : Tr::tr("%1 files were not downloaded."))
                     .arg(skipped.size()),
                 Tr::tr("Earlier copies of them are untouched. The details give each reason."),
                 reasons.join(u'\n')};
}

Result<SyncReport> syncFolders(Host &host, const SyncRequest &request, const Context &context)
{
    TD_CHECK(checkDeletion(host, request, context));
    Ledger ledger(request.direction, *context.report);
    int rounds = 0;
    ProgressGuard progress;
    const auto attempt = [&](const std::function<void()> &underWay) -> Result<> {
        const auto noteWorkLeft = [&](qint64 left) { progress.note(left, underWay); };
        // One more round than the copies get, for the deleting.
        do {
            TD_CHECK(playRound(host, request, ledger, noteWorkLeft, context));
            ++rounds;
        } while ((rounds < kRounds && ledger.needsAnotherRound()) ||
                 (rounds <= kRounds && ledger.mayDeleteExtras()));
        return {};
    };
    TD_CHECK(persist(context, attempt, kTransferPatience));
    return ledger.report();
}

Error diskFull(const QByteArray &folder, const QString &hostName, const QString &detail)
{
    return {ErrorCode::NoSpace,
            Tr::tr("The disk of %1 on %2 is full, or your quota there is used up.")
                .arg(QString::fromUtf8(folder), hostName),
            Tr::tr("Free some space and try again. The files that were there are intact."), detail};
}

} // namespace td

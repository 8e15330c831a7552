#include "core/run/RunOutputs.h"

#include "core/snapshot/CodeFolder.h"
#include "core/sync/OpenFolder.h"

namespace td {
namespace {

using Narrowing = std::function<void(Listing &)>;

/// The size and time of each file that was copied into the working folder, by its path.
QMultiHash<QByteArray, QByteArray> parseCopiedFiles(const QByteArray &text)
{
    QMultiHash<QByteArray, QByteArray> files;
    for (const QByteArray &line : text.split('\n')) {
        const qsizetype space = line.indexOf(' ');
        const qsizetype end = line.indexOf(' ', space + 1);
        // find prints ten decimals, of which the last is always 0.
        if (end > space + 1)
            files.insert(line.mid(end + 1), line.left(end - 1));
    }
    return files;
}

bool isAsCopied(const FileEntry &entry, const QMultiHash<QByteArray, QByteArray> &copied)
{
    return std::ranges::any_of(copied.values(entry.path), [&entry](const QByteArray &listed) {
        const QByteArrayList fields = listed.split(' ');
        const bool isSameSize =
            entry.type == FileEntry::Type::Link || fields[0].toLongLong() == entry.size;
        return isSameSize &&
               QByteArray(fields.value(1)).replace(".", "").toLongLong() == entry.modifiedNs;
    });
}

Result<Narrowing> writtenFilesOnly(Host &host, const Run &run, const Context &context)
{
    const RunCode code = run.record.code.value_or(RunCode());
    // The list goes once the copies have, so it is read before the folder is.
    QStringList lists;
    if (run.record.code && !code.isOverlay)
        lists.append(run.launchFolder() + u"/snapshot-files"_s);
    if (run.isLive())
        lists << run.stateFolder() + u"/synced-files"_s
              << run.stateFolder() + u"/inherited-files"_s;
    TD_TRY(list, lists.isEmpty() ? Exit() : host.run(Command{"cat", "--"}.addAll(lists), context));
    return [code, copied = parseCopiedFiles(list.output)](Listing &listing) {
        retainFiles(listing, [&](const FileEntry &entry) {
            return entry.type != FileEntry::Type::Folder && !isAsCopied(entry, copied) &&
                   !code.mountPoints.contains(entry.displayPath()) &&
                   std::ranges::none_of(entry.path.split('/'), isCacheName);
        });
    };
}

bool hasResultsAmongOtherFiles(const Run &run)
{
    return run.isLive() || (run.record.code && run.record.code->holdsResults);
}

Result<ResultListing> listFolder(Host &host, const QString &folder, const Context &context)
{
    TD_TRY(state, readFolderState(host, {folder.toUtf8()}, context));
    return ResultListing{state.entries, listingProblem(state, host.name())};
}

Result<ResultListing> listWrittenIn(const QString &folder, Host &host, const Run &run,
                                    const Context &context)
{
    TD_TRY(narrow, writtenFilesOnly(host, run, context));
    TD_TRY(listing, listFolder(host, folder, context));
    narrow(listing.entries);
    return listing;
}

} // namespace

Result<ResultListing> listWrittenFiles(Host &host, const Run &run, const Context &context)
{
    return listWrittenIn(run.workingFolder(), host, run, context);
}

Result<ResultListing> listResults(Host &host, const Run &run, const Context &context)
{
    return hasResultsAmongOtherFiles(run) ? listWrittenIn(run.outputsFolder(), host, run, context)
                                          : listFolder(host, run.outputsFolder(), context);
}

Result<SyncReport> copyResults(Host &host, const Run &run, SyncRequest request,
                               const Context &context)
{
    request.direction = Direction::Down;
    request.hostFolder = run.outputsFolder().toUtf8();
    if (hasResultsAmongOtherFiles(run)) {
        TD_TRY(written, writtenFilesOnly(host, run, context));
        request.narrow = [written, asked = request.narrow](Listing &listing) {
            written(listing);
            if (asked)
                asked(listing);
        };
    }
    return syncFolders(host, request, context);
}

} // namespace td

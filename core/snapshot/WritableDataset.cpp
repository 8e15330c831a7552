#include "core/snapshot/WritableDataset.h"

#include "core/base/TarWriter.h"
#include "core/base/Text.h"
#include "core/sync/OpenFolder.h"
#include "core/sync/Sync.h"

#include <QSet>

namespace td {
namespace {

bool isSameFile(const FileEntry &one, const FileEntry *other)
{
    return other && one.type == other->type && one.linkTarget == other->linkTarget &&
           (one.type != FileEntry::Type::File || isSameVersion(one, *other));
}

FileEntry listedAs(const SnapshotEntry &entry)
{
    return {entry.path, entry.type,
            entry.size, entry.modifiedNs,
            entry.mode, entry.type == FileEntry::Type::Link ? entry.contents : QByteArray()};
}

/// The text that parseListing() reads.
QByteArray listingText(const Listing &listing)
{
    QByteArray text;
    for (const FileEntry &entry : listing) {
        text += "fdl"[size_t(entry.type)] + (' ' + QByteArray::number(entry.mode, 8)) + ' ' +
                QByteArray::number(entry.size) + ' ' + decimalSeconds(entry.modifiedNs) + '\0' +
                "./" + entry.path + '\0' + entry.linkTarget + '\0';
    }
    return text;
}

/// The first release noted nothing of its uploads, so they cannot be told from a run's files.
void warnOfUnknownFiles(const Listing &here, const Listing &there, const QString &place,
                        Reporter &report)
{
    QStringList unknown;
    for (const FileEntry &entry : there) {
        if (entry.type != FileEntry::Type::Folder && !findEntry(here, entry.path))
            unknown.append(entry.displayPath());
    }
    if (unknown.isEmpty())
        return;
    report.warning({ErrorCode::Failed,
                    Tr::tr("The dataset in %1 has files that yours lacks, such as %2.")
                        .arg(place, unknown.first()),
                    Tr::tr("They stay, as a run may have written them. If they are old uploads, "
                           "delete them there."),
                    unknown.mid(0, 20).join(u'\n')});
}

struct MirrorPlan
{
    QList<FileChange> changes;
    QByteArray removed;    ///< Paths that end in NUL, like the next.
    QByteArray replaced;   ///< A run may have written these, and the upload takes their place.
    QSet<QByteArray> kept; ///< A run has changed these, and this computer has not.
};

MirrorPlan planMirror(const Listing &here, const Listing &sent, const Listing &there)
{
    using Kind = FileChange::Kind;
    MirrorPlan plan;
    for (const FileEntry &entry : here) {
        const FileEntry *copy = findEntry(there, entry.path);
        const FileEntry *last = findEntry(sent, entry.path);
        if (isSameFile(entry, copy) &&
            (!last || last->modifiedNs == entry.modifiedNs || entry.type != FileEntry::Type::File))
            continue;
        // With no record, a copy that is newer than its source must be the work of a run.
        if (copy && (last ? isSameFile(entry, last) && last->modifiedNs == entry.modifiedNs
                          : sent.isEmpty() && copy->modifiedNs > entry.modifiedNs)) {
            plan.kept.insert(entry.path);
            continue;
        }
        if (entry.type != FileEntry::Type::Folder)
            plan.changes.append({copy ? Kind::Changed : Kind::Added, entry.path});
        const bool isAsSent =
            copy && last && copy->type != FileEntry::Type::Folder && isSameFile(*last, copy);
        if (copy)
            (isAsSent ? plan.removed : plan.replaced) += "./" + entry.path + '\0';
    }
    for (auto last = sent.rbegin(); last != sent.rend(); ++last) {
        if (findEntry(here, last->path) || !isSameFile(*last, findEntry(there, last->path)))
            continue;
        plan.removed += "./" + last->path + '\0';
        if (last->type != FileEntry::Type::Folder)
            plan.changes.append({Kind::Removed, last->path});
    }
    return plan;
}

} // namespace

Result<SnapshotReport> mirrorWritableDataset(Host &host, const LocalSnapshot &source,
                                             const WritableDataset &dataset, const Context &context)
{
    const auto ask = [&](const char *action, const QByteArray &input) -> Result<QByteArray> {
        const Command command =
            Command::script(Script::load("dataset-writable"), {dataset.folder, action});
        TD_TRY(exit, host.feed(command, input, context));
        return exit.ok() ? Result<QByteArray>(exit.output)
                         : cannotStore(command, exit, dataset.folder, host.name());
    };
    Listing here;
    for (const SnapshotEntry &entry : source.snapshot.entries())
        here.append(listedAs(entry));
    TD_TRY(record, ask(dataset.isInUse ? "open" : "gather", {}));
    TD_TRY(there, listFiles(host, dataset.folder, context.quiet()));
    const MirrorPlan plan = planMirror(here, parseListing(record), there);
    if (record.isEmpty() && !here.isEmpty())
        warnOfUnknownFiles(here, there, host.name() + u':' + dataset.folder, *context.report);

    if (dataset.isInUse && (!plan.changes.isEmpty() || !plan.removed.isEmpty()))
        TD_CHECK(ask("fork", {}));
    if (!plan.removed.isEmpty())
        TD_CHECK(ask("remove", plan.removed));
    if (!plan.replaced.isEmpty()) {
        TD_TRY(place, ask("set-aside", plan.replaced));
        context.report->warning(
            {ErrorCode::Failed,
             Tr::tr("Files of %1 take the place of some that a run may have written.")
                 .arg(source.folder),
             Tr::tr("Those are now in %1 on %2.")
                 .arg(QString::fromUtf8(place).trimmed(), host.name())});
    }
    SyncRequest request{Direction::Up, source.folder, dataset.folder.toUtf8()};
    request.narrow = [&plan](Listing &listing) {
        listing.removeIf(
            [&plan](const FileEntry &entry) { return plan.kept.contains(entry.path); });
    };
    TD_TRY(report, syncFolders(host, request, context));
    if (const auto problem = report.problem())
        return *problem;
    if (const QByteArray text = listingText(here); text != record)
        TD_CHECK(ask("record", text));
    return SnapshotReport{plan.changes, report.bytesMoved};
}

Result<Listing> listDatasetWrites(Host &host, const QString &folder, const Context &context)
{
    TD_TRY(record, host.run({"cat", "--", folder + u".sent"_s}, context));
    TD_TRY(there, readFolderState(host, {folder.toUtf8(), FolderQuery::Mode::AnyTree}, context));
    const Listing sent = parseListing(record.output);
    retainFiles(there.entries, [&sent](const FileEntry &entry) {
        return entry.type != FileEntry::Type::Folder &&
               !isSameFile(entry, findEntry(sent, entry.path));
    });
    return there.entries;
}

} // namespace td

#include "core/results/CodeChanges.h"

#include "core/base/Files.h"
#include "core/host/LocalHost.h"
#include "core/run/Purpose.h"
#include "core/run/RunCode.h"
#include "core/snapshot/CodeFolder.h"
#include "core/snapshot/Restore.h"
#include "core/snapshot/SnapshotStore.h"

#include <QTemporaryDir>

namespace td {
namespace {

Result<QByteArray> contentsIn(const CodeVersion &version, const SnapshotEntry *entry,
                              const Context &context)
{
    if (!entry || !entry->isFile())
        return entry && entry->type == FileEntry::Type::Link ? "-> " + entry->contents + '\n'
                                                             : QByteArray();
    if (!version.server)
        return readSmallFile(QFile::decodeName(version.files.pathOf(*entry)), kMiB);
    TD_TRY(account, version.server->account(context));
    return readObject(version.server->host(), snapshotStoreOf(account), *entry, context);
}

} // namespace

Result<CodeVersion> codeOfRun(const RunRef &run, const Context &context)
{
    TD_TRY(snapshot, readRunSnapshot(*run.machine, run.run, context));
    return CodeVersion{{snapshot}, run.machine};
}

Result<CodeVersion> codeOfFolder(const Run &run, const Context &context)
{
    TD_TRY(project, projectOf(run));
    TD_TRY(files, snapshotCode(project, context.quiet()));
    return CodeVersion{files};
}

Result<QString> describeFileChange(const CodeVersion &before, const CodeVersion &after,
                                   const QByteArray &path, const Context &context)
{
    const SnapshotEntry *old = findEntry(before.files.snapshot.entries(), path);
    const SnapshotEntry *now = findEntry(after.files.snapshot.entries(), path);
    if (old && now && old->digest() == now->digest()) {
        return Tr::tr("Only the mode has changed, from %1 to %2.")
            .arg(QString::number(old->mode, 8), QString::number(now->mode, 8));
    }
    const qint64 oldSize = old ? old->size : 0;
    const qint64 newSize = now ? now->size : 0;
    const QString sizes = Tr::tr("This is not text of up to 1 MiB. Its size went from %1 to %2.")
                              .arg(formatBytes(oldSize), formatBytes(newSize));
    if (std::max(oldSize, newSize) > kMiB)
        return sizes;
    TD_TRY(oldText, contentsIn(before, old, context));
    TD_TRY(newText, contentsIn(after, now, context));
    if (oldText.contains('\0') || newText.contains('\0'))
        return sizes;

    const QTemporaryDir folder;
    TD_CHECK(writeAtomically(folder.filePath(u"old"_s), oldText));
    const QString name = QFile::decodeName(path);
    const Command diff{
        "diff", "-u", "--label", name, "--label", name, "--", folder.filePath(u"old"_s), "-"};
    TD_TRY(exit, LocalHost().feed(diff, newText, context));
    if (exit.code > 1)
        return commandFailed(diff, exit, Tr::tr("Cannot compare the files."),
                             Tr::tr("Install diff on this computer."));
    return QString::fromUtf8(exit.output).section(u'\n', 2);
}

} // namespace td

#include "core/snapshot/Restore.h"

#include "core/sync/LocalFile.h"
#include "core/sync/Sync.h"

#include <QDir>
#include <QTemporaryDir>

#include <filesystem>

namespace td {
namespace {

namespace fs = std::filesystem;

Error snapshotDamaged(const QString &store, const QString &server, const QString &detail)
{
    return {ErrorCode::NotFound,
            Tr::tr("That code is no longer whole in %1 on %2.").arg(store, server),
            Tr::tr("Something else has removed or changed files there. The run's commit and its "
                   "file uncommitted.patch may still give you the code."),
            detail};
}

Result<bool> isIntact(const Fd &objects, const SnapshotEntry &file, const Context &context)
{
    const Fd opened = openSourceFile(objects, file.contents);
    Hash hash(Hash::Kind::Sha256);
    if (!opened || sizeOf(opened) != file.size)
        return false;
    TD_CHECK(hashStart(opened, file.size, hash, context.stop));
    return hash.hex().startsWith(file.digest());
}

/// Makes the tree from downloaded objects, each of which is moved to the last place that needs it.
std::error_code buildTree(const Snapshot &snapshot, const fs::path &objects, const fs::path &tree)
{
    QHash<QByteArray, int> uses;
    for (const SnapshotEntry &entry : snapshot.entries())
        uses[entry.contents] += entry.isFile() ? 1 : 0;
    std::error_code problem;
    fs::create_directory(tree, problem);
    for (const SnapshotEntry &entry : snapshot.entries()) {
        const fs::path path = tree / entry.path.constData();
        if (problem)
            break;
        if (entry.type == FileEntry::Type::Link)
            fs::create_symlink(entry.contents.constData(), path, problem);
        else if (entry.type == FileEntry::Type::Folder)
            fs::create_directory(path, problem);
        else if (--uses[entry.contents] > 0)
            fs::copy_file(objects / entry.contents.constData(), path, problem);
        else
            fs::rename(objects / entry.contents.constData(), path, problem);
        std::error_code ignored; // Not every filesystem has modes.
        if (entry.type != FileEntry::Type::Link)
            fs::permissions(path, fs::perms(entry.mode), ignored);
    }
    return problem;
}

} // namespace

Result<Snapshot> readSnapshot(Host &host, const QString &store, const QString &id,
                              const Context &context)
{
    TD_TRY(exit, host.run({"cat", "--", store + u"/manifests/"_s + id}, context));
    const std::optional<Snapshot> snapshot = Snapshot::fromManifest(exit.output);
    if (snapshot && snapshot->id() == id)
        return *snapshot;
    return snapshotDamaged(store, host.name(), QString::fromUtf8(exit.errors).trimmed());
}

Result<QByteArray> readObject(Host &host, const QString &store, const SnapshotEntry &file,
                              const Context &context)
{
    TD_TRY(exit, host.run({"head", "-c", QString::number(file.size), "--",
                           store + u"/objects/"_s + QString::fromLatin1(file.contents)},
                          context));
    if (exit.ok())
        return exit.output;
    return snapshotDamaged(store, host.name(), QString::fromUtf8(exit.errors).trimmed());
}

Result<> restoreSnapshot(Host &host, const QString &store, const Snapshot &snapshot,
                         const QString &folder, const Context &context)
{
    const auto cannotWrite = [&folder](const QString &cause) {
        return Error{ErrorCode::Failed, Tr::tr("Cannot write %1: %2.").arg(folder, cause),
                     Tr::tr("Check the folder's permissions and free space.")};
    };
    if (!QDir(folder).isEmpty(QDir::AllEntries | QDir::Hidden | QDir::System |
                              QDir::NoDotAndDotDot)) {
        return Error{ErrorCode::InvalidInput, Tr::tr("%1 is not empty.").arg(folder),
                     Tr::tr("Choose a new or empty folder, so that nothing of yours is replaced.")};
    }
    QDir().mkpath(folder);
    const QTemporaryDir scratch(folder + u"/.traindock-XXXXXX"_s);
    if (!scratch.isValid())
        return cannotWrite(scratch.errorString());

    const QString objects = scratch.filePath(u"objects"_s);
    SyncRequest request{Direction::Down, objects, store.toUtf8() + "/objects"};
    for (const SnapshotEntry &entry : snapshot.entries()) {
        if (entry.isFile())
            request.selection.append(entry.contents);
    }
    TD_TRY(report,
           request.selection.isEmpty() ? SyncReport() : syncFolders(host, request, context));
    const Fd arrived = openSourceFolder(QFile::encodeName(objects));
    for (const SnapshotEntry &entry : snapshot.entries()) {
        TD_TRY(isGood, entry.isFile() ? isIntact(arrived, entry, context) : true);
        if (!isGood) {
            return snapshotDamaged(store, host.name(),
                                   QFile::decodeName(entry.path) + u'\n' +
                                       report.problem().value_or(Error()).toText());
        }
    }

    const fs::path tree = QFile::encodeName(scratch.filePath(u"tree"_s)).constData();
    const fs::path destination = QFile::encodeName(folder).constData();
    std::error_code problem = buildTree(snapshot, QFile::encodeName(objects).constData(), tree);
    for (const SnapshotEntry &entry : snapshot.entries()) {
        if (!problem && !entry.path.contains('/'))
            fs::rename(tree / entry.path.constData(), destination / entry.path.constData(),
                       problem);
    }
    return problem ? cannotWrite(QString::fromStdString(problem.message())) : Result<>();
}

} // namespace td

#include "core/pretrained/Pretrained.h"

#include "core/base/Files.h"
#include "core/base/Memo.h"
#include "core/pretrained/WebFiles.h"
#include "core/snapshot/FileDigest.h"
#include "core/snapshot/Scan.h"
#include "core/sync/LocalFile.h"

#include <QDateTime>
#include <QUrl>

namespace td {
namespace {

/// By their paths in the snapshot, the files on this computer. These may be links.
using ScatteredFiles = QMap<QByteArray, QString>;

Result<QByteArray> digestOf(const QFileInfo &file, const Context &context)
{
    // Hugging Face names a blob by its SHA-256.
    if (file.fileName().size() == 2 * kDigestLength && file.path().endsWith(u"/blobs"))
        return file.fileName().left(kDigestLength).toLatin1();
    const Memo memo("file-digests.1", {file.filePath(), QString::number(file.size()),
                                       QString::number(file.lastModified().toMSecsSinceEpoch())});
    if (const auto known = memo.read(); known && known->size() == kDigestLength)
        return *known;
    const Fd contents = openSourceFile(openSourceFolder("/"), QFile::encodeName(file.filePath()));
    TD_TRY(digest, readFileDigest(contents, file.size(), context));
    memo.write(digest);
    return digest;
}

Result<LocalSnapshot> snapshotOfFiles(const QString &title, const ScatteredFiles &files,
                                      const Context &context)
{
    QMap<QByteArray, SnapshotEntry> entries;
    LocalSnapshot made{{}, title};
    for (const auto &[path, source] : files.asKeyValueRange()) {
        const QFileInfo real(QFileInfo(source).canonicalFilePath());
        if (!real.isReadable()) {
            return Error{ErrorCode::Failed, Tr::tr("%1 cannot be read.").arg(source),
                         Tr::tr("Delete it, and it is downloaded again.")};
        }
        TD_TRY(digest, digestOf(real, context));
        const qint64 modifiedNs = real.lastModified().toMSecsSinceEpoch() * 1'000'000;
        entries[path] = {path, FileEntry::Type::File, 0644, real.size(), digest, modifiedNs};
        for (QByteArray folder = path; folder.contains('/');) {
            folder = parentPath(folder);
            entries[folder] = {folder, FileEntry::Type::Folder, 0755, 0, {}, modifiedNs};
        }
        made.sources.insert(path, QFile::encodeName(real.filePath()));
    }
    made.snapshot = Snapshot::of(entries.values(), Sharing::All);
    return made;
}

/// Code that names no revision gets `main`, so that stands for a pinned one unless it is listed
/// too.
Result<> addRevision(ScatteredFiles &files, const HubListing &listing)
{
    const QString reference = cacheFolder(u"commits"_s) + u'/' + listing.commit;
    if (!QFileInfo::exists(reference))
        TD_CHECK(writeAtomically(reference, listing.commit.toLatin1()));
    const QString &revision = listing.model.revision;
    if (revision.isEmpty() || !files.contains("refs/main"))
        files["refs/main"] = reference;
    if (!revision.isEmpty() && revision != listing.commit)
        files["refs/" + revision.toUtf8()] = reference;
    for (const HubFile &file : listing.files)
        files[u"snapshots/%1/%2"_s.arg(listing.commit, file.path).toUtf8()] = listing.pathOf(file);
    return {};
}

Result<Pretrained> fetchDownload(const WebFile &file, const Context &context)
{
    TD_TRY(path, fetchWebFile(file, context));
    const QString title = QUrl(file.url).fileName();
    Pretrained made{title, u"model %1/%2"_s.arg(file.url, title), {}, file.place()};
    if (file.unpacks) {
        TD_TRY(contents, scanFolderContents(path, {}, context));
        TD_TRY(entries, digestFiles(std::move(contents), u"download"_s, context));
        made.files = {Snapshot::of(std::move(entries), Sharing::All), path};
    } else {
        made.file = u"file"_s;
        TD_TRY(snapshot, snapshotOfFiles(title, {{"file", path}}, context));
        made.files = snapshot;
    }
    return made;
}

} // namespace

Result<QList<HubListing>> listModels(const Spec &spec, const Context &context)
{
    QList<HubListing> listings;
    for (const HubModel &model : spec.models) {
        TD_TRY(listing, listModel(model, context));
        listings.append(listing);
    }
    return listings;
}

Result<QList<Pretrained>> fetchPretrained(const QList<HubListing> &models, const Spec &spec,
                                          const Context &context)
{
    QMap<QString, ScatteredFiles> byName;
    QHash<QString, QStringList> entriesOfName;
    for (const HubListing &listing : models) {
        const HubModel &model = listing.model;
        TD_CHECK(fetchModel(listing, context));
        TD_CHECK(addRevision(byName[model.name], listing));
        entriesOfName[model.name] += model.files + QStringList{model.revision};
    }
    QList<Pretrained> all;
    for (const auto &[name, files] : byName.asKeyValueRange()) {
        TD_TRY(snapshot, snapshotOfFiles(name, files, context));
        // Projects that want other revisions or files of a model must not displace each other's.
        const QString key = u"model %1/%2"_s.arg(entriesOfName[name].join(u' '), name);
        all.append({name, key, snapshot, hubFolderName(name), true});
    }
    for (const WebFile &file : spec.downloads) {
        TD_TRY(download, fetchDownload(file, context));
        all.append(download);
    }
    return all;
}

} // namespace td

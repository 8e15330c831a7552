// SnapshotStore::send(): what a server lacks of a snapshot, and the requests that make its tree.

#include "core/snapshot/SnapshotStore.h"

#include "core/base/Memo.h"
#include "core/base/TarWriter.h"
#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/host/Persist.h"
#include "core/sync/OpenFolder.h"

#include <QFileInfo>
#include <QSet>

#include <array>

namespace td {
namespace {

// Up to this many new bytes go with the request itself, without asking what the store has.
constexpr qint64 kMostInline = kMiB;
constexpr qsizetype kMostInlineFiles = 1000;

/// Collects a request's payload as gzip.
class Payload
{
public:
    QByteArray buffer;

    /// Packs what `buffer` holds once that is worth it. It has to end on a whole tar block.
    void packSome()
    {
        if (buffer.size() > 4 * kMiB)
            std::ignore = m_compressor.write(std::exchange(buffer, {}));
    }

    QByteArray finish()
    {
        std::ignore = m_compressor.write(buffer);
        std::ignore = m_compressor.flush();
        return m_packed;
    }

private:
    QByteArray m_packed;
    Compressor m_compressor{Codec::Gzip, Compressor::Effort::Usual,
                            [this](const QByteArray &block) {
                                m_packed += block;
                                return Result<>();
                            }};
};

void appendListFile(QByteArray &tar, const QByteArray &name, const QByteArray &contents)
{
    tar += tarHeader(name, contents.size()) + contents;
    padTar(tar);
}

/// One file for each object that `snapshot` has and `base` lacks.
QList<const SnapshotEntry *> newObjects(const Snapshot &snapshot, const Snapshot &base)
{
    QList<const SnapshotEntry *> files;
    QSet<QByteArray> lacking;
    for (const auto &[old, now] : differingEntries(base, snapshot)) {
        if (now && now->isFile() && !lacking.contains(now->contents)) {
            lacking.insert(now->contents);
            files.append(now);
        }
    }
    for (const SnapshotEntry &entry : base.entries()) {
        if (entry.isFile())
            lacking.remove(entry.contents);
    }
    files.removeIf(
        [&lacking](const SnapshotEntry *file) { return !lacking.contains(file->contents); });
    return files;
}

qint64 sizeOfAll(const QList<const SnapshotEntry *> &files)
{
    qint64 bytes = 0;
    for (const SnapshotEntry *file : files)
        bytes += file->size;
    return bytes;
}

} // namespace

/// Gets one snapshot into the store.
class SnapshotStore::Transfer
{
public:
    Transfer(SnapshotStore &store, const LocalSnapshot &source, const SnapshotOrigin &origin,
             const Context &context)
        : m_store(store),
          m_source(source),
          m_snapshot(source.snapshot),
          m_origin(origin),
          m_context(context),
          m_key(originFileName(origin.key).toLatin1()),
          m_memory("snapshots.1", {store.m_hostId, store.m_path, origin.key})
    {}

    std::optional<SnapshotReport> runIfSmall()
    {
        const std::optional<Snapshot> base = recallBase();
        const Files files = base ? filesToAdd(*base) : Files();
        if (!base || !fitsInRequest(files))
            return {};
        const auto complaints = makeTree(*base, files);
        if (!complaints && complaints.error().reason != Reason::SourceChanged)
            m_store.m_process.reset();
        if (!complaints || !complaints->isEmpty())
            return {};
        remember(base);
        return m_report;
    }

    Result<SnapshotReport> run()
    {
        const std::optional<Snapshot> base = recallBase();
        const auto attempt = [&](const std::function<void()> &underWay) -> Result<> {
            m_underWay = underWay;
            Result<> sent = sendAgainst(base);
            if (!sent && sent.error().reason != Reason::SourceChanged)
                m_store.m_process.reset();
            return sent;
        };
        TD_CHECK(persist(m_context, attempt, kTransferPatience));
        remember(base);
        return m_report;
    }

private:
    using Files = QList<const SnapshotEntry *>;

    /// What was sent last is only a guess at what the server has, and the server checks it.
    std::optional<Snapshot> recallBase()
    {
        const std::optional<QByteArray> last = m_memory.read();
        if (last == m_snapshot.manifest()) {
            m_report.changes.emplace();
            return m_snapshot;
        }
        std::optional<Snapshot> base = last ? m_snapshot.relative(*last) : std::nullopt;
        if (base)
            m_report.changes = changesBetween(*base, m_snapshot);
        return base;
    }

    void remember(const std::optional<Snapshot> &base) const
    {
        if (!base || base->id() != m_snapshot.id())
            m_memory.write(m_snapshot.manifest());
    }

    [[nodiscard]] Files filesToAdd(const Snapshot &base) const
    {
        return base.id() == m_snapshot.id() ? Files() : newObjects(m_snapshot, base);
    }

    [[nodiscard]] bool fitsInRequest(const Files &files) const
    {
        return sizeOfAll(files) <= kMostInline && files.size() <= kMostInlineFiles &&
               !m_source.folder.isEmpty();
    }

    Result<> sendAgainst(const std::optional<Snapshot> &base)
    {
        if (base) {
            Files files = filesToAdd(*base);
            if (!fitsInRequest(files))
                TD_CHECK(uploadMissing(std::exchange(files, {})));
            TD_TRY(complaints, makeTree(*base, files));
            if (complaints.isEmpty())
                return {};
        }
        TD_CHECK(uploadMissing(newObjects(m_snapshot, {})));
        TD_TRY(complaints, makeTree({}, {}));
        if (complaints.isEmpty())
            return {};
        return cannotStore(m_store.m_command, {1, complaints.join('\n')}, m_store.m_path,
                           m_store.m_host.name());
    }

    /// Leaves in `upload` only the files that the store lacks.
    Result<> findMissing(ObjectUpload &upload)
    {
        Payload names;
        for (const SnapshotEntry *file : std::as_const(upload.files))
            names.buffer += file->contents + '\n';
        TD_TRY(lines, m_store.ask({"look"}, {names.finish()}, m_context));
        QHash<QByteArray, qint64> sizes;
        for (const QByteArray &line : std::as_const(lines)) {
            const QByteArrayList fields = line.split(' ');
            const qint64 size = fields.value(1).toLongLong();
            if (const qsizetype dot = fields[0].indexOf('.'); dot > 0)
                upload.parts.insert(fields[0].left(dot), {fields[0], size});
            else
                sizes.insert(fields[0], size);
        }
        upload.files.removeIf([&](const SnapshotEntry *file) {
            return sizes.value(file->contents, -1) == file->size;
        });
        return {};
    }

    /// Makes objects of the files that the first release has uploaded, if they are unchanged.
    Result<> linkFormerCopy(ObjectUpload &upload)
    {
        const QString folder = m_origin.formerCopy();
        const Listing there =
            folder.isEmpty()
                ? Listing()
                : listFiles(m_store.m_host, folder, m_context.quiet()).value_or(Listing());
        if (there.isEmpty())
            return {};
        const QString runRoot = QFileInfo(m_store.m_path).path();
        const QByteArray former = folder.mid(runRoot.size() + 1).toUtf8();
        const QByteArray objects = QFileInfo(m_store.m_path).fileName().toUtf8() + "/objects/";
        Payload links;
        appendListFile(links.buffer, former + ".linked", {});
        for (const SnapshotEntry *file : std::as_const(upload.files)) {
            const FileEntry *old = findEntry(there, file->path);
            if (old && old->type == FileEntry::Type::File && old->size == file->size &&
                old->modifiedNs == file->modifiedNs && old->mode == file->mode) {
                appendTarHeader(links.buffer, {.path = objects + file->contents,
                                               .type = TarHeader::Type::HardLink,
                                               .linkTarget = former + '/' + file->path});
                links.packSome();
            }
        }
        endTar(links.buffer);
        TD_CHECK(m_store.ask({"link"}, {links.finish()}, m_context));
        return findMissing(upload);
    }

    Result<> uploadMissing(const Files &files)
    {
        if (files.isEmpty())
            return {};
        Host &host = m_store.m_host;
        ObjectUpload upload{m_store.m_path, Codec::Gzip, files};
        TD_CHECK(findMissing(upload));
        if (!upload.files.isEmpty() && m_origin.formerCopy)
            TD_CHECK(linkFormerCopy(upload));
        if (upload.files.isEmpty())
            return {};
        if (m_source.folder.isEmpty()) {
            return Error{ErrorCode::NotFound,
                         Tr::tr("%1 no longer has the file %2 of that code.")
                             .arg(host.name(), QFile::decodeName(upload.files.first()->path)),
                         Tr::tr("Run the project as it is now.")};
        }
        qint64 needed = sizeOfAll(upload.files);
        for (const SnapshotEntry *file : std::as_const(upload.files))
            needed -= upload.parts.value(file->contents).size;
        m_progress.note(needed + upload.files.size(), m_underWay);
        const Greeting greeting = m_store.m_greeting.value_or(Greeting());
        if (needed > greeting.freeBytes.value_or(needed)) {
            return Error{ErrorCode::NoSpace,
                         Tr::tr("The files need %1, but %2 on %3 has only %4 free.")
                             .arg(formatBytes(needed), m_store.m_path, host.name(),
                                  formatBytes(*greeting.freeBytes)),
                         Tr::tr("Delete runs that you no longer need, or edit the server and "
                                "choose a folder for runs on another disk.")};
        }
        upload.codec = greeting.codec;
        m_context.report->status(Tr::tr("Uploading %1 to %2…").arg(m_source.folder, host.name()));
        TD_CHECK(uploadObjects(host, m_source, upload, m_context));
        m_report.bytesSent += needed;
        return {};
    }

    /// Has the server turn a copy of the base's tree into the new one. Gives its complaints.
    Result<QByteArrayList> makeTree(const Snapshot &base, const Files &newFiles)
    {
        const QByteArray token = randomHex(12).toLatin1();
        Payload lists;
        Payload tree;
        for (const SnapshotEntry *file : newFiles)
            TD_CHECK(appendObject(lists.buffer, "objects", m_source, *file));
        if (base.id() != m_snapshot.id())
            describeChange(base, "work/" + token + "/tree/", lists, tree);
        endTar(lists.buffer);
        endTar(tree.buffer);
        TD_TRY(complaints, m_store.ask({"make", token, m_snapshot.id().toLatin1(),
                                        QByteArray::number(m_snapshot.entries().size()), m_key,
                                        base.id().isEmpty() ? "none"_ba : base.id().toLatin1()},
                                       {lists.finish(), tree.finish()}, m_context));
        m_report.bytesSent += sizeOfAll(newFiles);
        return complaints;
    }

    void describeChange(const Snapshot &base, const QByteArray &prefix, Payload &lists,
                        Payload &tree) const
    {
        using Type = FileEntry::Type;
        QByteArray oldPaths;
        QByteArray oldLines;
        QByteArray newLines;
        const QList<EntryPair> pairs = differingEntries(base, m_snapshot);
        for (const auto &[before, now] : pairs) {
            if (!before)
                continue;
            const SnapshotEntry &old = *before;
            oldLines += manifestLine(old);
            // What lay in a folder goes with it. Its path might lead through a link by then.
            const SnapshotEntry *parent = findEntry(m_snapshot.entries(), parentPath(old.path));
            const bool isParentKept =
                !old.path.contains('/') || (parent && parent->type == Type::Folder);
            if (isParentKept && !(old.type == Type::Folder && now && now->type == Type::Folder))
                oldPaths += "./" + old.path + '\0';
        }
        constexpr std::array kTarTypes{TarHeader::Type::HardLink, TarHeader::Type::Folder,
                                       TarHeader::Type::Link};
        for (const auto &[before, now] : pairs) {
            if (!now)
                continue;
            const SnapshotEntry &entry = *now;
            newLines += manifestLine(entry);
            appendTarHeader(tree.buffer,
                            {prefix + entry.path, kTarTypes.at(size_t(entry.type)), 0,
                             entry.isFile() ? 0 : entry.modifiedNs, entry.mode,
                             entry.isFile() ? "objects/" + entry.contents : entry.contents});
            tree.packSome();
        }
        appendListFile(lists.buffer, "old-paths", oldPaths);
        appendListFile(lists.buffer, "old-lines", oldLines);
        appendListFile(lists.buffer, "new-lines", newLines);
    }

    SnapshotStore &m_store;
    const LocalSnapshot &m_source;
    const Snapshot &m_snapshot;
    const SnapshotOrigin &m_origin;
    const Context &m_context;
    const QByteArray m_key;
    const Memo m_memory;
    SnapshotReport m_report;
    ProgressGuard m_progress;
    std::function<void()> m_underWay;
};

Result<SnapshotReport> SnapshotStore::send(const LocalSnapshot &source,
                                           const SnapshotOrigin &origin, const Context &context)
{
    context.report->command(m_host.name(), m_command);
    if (const QString key = source.snapshot.id() + origin.key; m_sentAhead.contains(key))
        return m_sentAhead.take(key);
    return Transfer(*this, source, origin, context).run();
}

void SnapshotStore::sendAhead(const LocalSnapshot &source, const SnapshotOrigin &origin,
                              const Context &context)
{
    if (const auto report = Transfer(*this, source, origin, context).runIfSmall())
        m_sentAhead.insert(source.snapshot.id() + origin.key, *report);
}

} // namespace td

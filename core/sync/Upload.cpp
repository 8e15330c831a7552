#include "core/base/TarWriter.h"
#include "core/base/Text.h"
#include "core/host/PackedInput.h"
#include "core/sync/Batch.h"
#include "core/sync/LocalFile.h"
#include "core/sync/Round.h"

namespace td {
namespace {

QByteArray nameList(const Listing &entries)
{
    QByteArray names;
    for (const FileEntry &entry : entries)
        names += "./" + entry.path + '\0';
    return names;
}

/// Speaks to the loop in UploadScript.cpp, and never waits for an answer before the end.
class Uploader
{
public:
    Uploader(const Round &round, Codec codec, Fd folder)
        : m_round(round),
          m_ledger(round.ledger),
          m_there(round.remote.state()),
          m_folder(std::move(folder)),
          m_input(round.remote.process(), codec, round.context.stop)
    {}

    Result<> run()
    {
        const Result<> sent = sendAll();
        if (!sent && m_taken)
            return sent;
        TD_TRY(exit, m_input.finish());
        const QString printed = lastLines(exit.errors, 10);
        if (exit.errors.contains("No space left") || exit.errors.contains("quota exceeded"))
            return diskFull(m_there.path, m_round.hostName, printed);
        if (!exit.ok() || !sent)
            return cannotWrite(QString::fromUtf8(m_there.path), printed);
        takeReplies(m_round.remote.frames().unread() + exit.output, printed);
        return {};
    }

private:
    [[nodiscard]] Error cannotWrite(const QString &path, const QString &printed) const
    {
        return {ErrorCode::Failed, Tr::tr("Cannot write %1 on %2.").arg(path, m_round.hostName),
                Tr::tr("Check the permissions there."), printed};
    }

    Result<> write(QByteArrayView bytes)
    {
        TD_TRY(taken, m_input.write(bytes));
        m_taken = taken;
        return taken ? Result<>() : Error();
    }

    Result<> send(const char *operation, const QByteArray &bytes,
                  const QByteArrayList &arguments = {})
    {
        TD_CHECK(write(operation + (' ' + QByteArray::number(bytes.size())) + ' ' +
                       arguments.join(' ') + '\n'));
        return write(bytes);
    }

    Result<> sendNames(const char *operation, const Listing &entries, const QByteArray &mode = {})
    {
        return entries.isEmpty() ? Result<>() : send(operation, nameList(entries), {mode});
    }

    Result<> sendAll()
    {
        const SyncPlan &plan = m_round.plan;
        Listing small;
        QList<std::pair<FileEntry, qint64>> alone;
        QMap<uint, Listing> modes;
        for (const FileEntry &entry : plan.modeChanges)
            modes[entry.mode & kPermissionBits].append(entry);
        for (const FileEntry &entry : plan.copies) {
            const qint64 base = appendBase(entry);
            if (base > 0 || entry.size >= kBigFile)
                alone.append({entry, base});
            else
                small.append(entry);
        }

        TD_CHECK(write(m_ledger.token() + '\n'));
        TD_CHECK(sendNames("mode", plan.locked, "u+rwx"));
        TD_CHECK(sendNames("delete", plan.obstacles));
        TD_CHECK(sendBatches(std::move(small)));
        for (const auto &[entry, base] : alone)
            TD_CHECK(sendAlone(entry, base));
        for (const auto &[mode, entries] : modes.asKeyValueRange())
            TD_CHECK(sendNames("mode", entries, QByteArray::number(mode, 8)));
        TD_CHECK(sendNames("delete", plan.extras));
        if (!plan.folders.isEmpty())
            TD_CHECK(send("stamp", folderStamps(plan.folders)));
        return send("end", {});
    }

    /// The length of the host's copy, if this is a log to append to; otherwise 0.
    qint64 appendBase(const FileEntry &entry)
    {
        const FileEntry *old = findEntry(m_there.entries, entry.path);
        if (!old || old->size == 0 || old->size >= entry.size || !onlyGrows(entry.path) ||
            m_ledger.retries(entry.path) > 0)
            return 0;
        // An append costs the host several processes, and thousands of small files are no logs.
        constexpr int kMostSmallLogs = 200;
        return old->size >= 64 * kKiB || ++m_smallLogs <= kMostSmallLogs ? old->size : 0;
    }

    void leaveOut(const QByteArray &path, int problem)
    {
        if (problem == 0) {
            m_ledger.retry(path);
        } else if (problem == ENOENT) {
            m_ledger.forget(path);
        } else {
            m_ledger.skip(
                path,
                {ErrorCode::Failed,
                 Tr::tr("Cannot read %1: %2.").arg(QString::fromUtf8(path), systemMessage(problem)),
                 Tr::tr("Check its permissions in %1.")
                     .arg(QString::fromUtf8(m_round.local.path))});
        }
    }

    Result<> sendBatches(Listing entries)
    {
        BatchPacker packer(m_folder, std::move(entries), m_there.entries);
        // The next batch is read while this one travels.
        QByteArray spare;
        const auto packNext = [&] {
            return packer.atEnd() ? std::future<Batch>()
                                  : std::async(std::launch::async, &BatchPacker::next, &packer,
                                               std::exchange(spare, {}));
        };
        for (std::future<Batch> coming = packNext(); coming.valid();) {
            Batch batch = coming.get();
            coming = packNext();
            for (const auto &[path, problem] : batch.leftOut)
                leaveOut(path, problem);
            // The unpacker's own checksum vouches for the batch. With md5sum, small files would
            // take more processor time than a gigabit link leaves.
            TD_CHECK(send("batch", batch.tar));
            TD_CHECK(m_input.endBlock());
            TD_CHECK(send("keep", {}));
            m_ledger.moved(batch.contentBytes);
            spare = std::move(batch.tar);
            TD_CHECK(m_round.context.checkStop());
        }
        return {};
    }

    /// Sends the file from `base` on into a part, less what the part has already.
    Result<> sendAlone(const FileEntry &entry, qint64 base)
    {
        const Fd file = openSourceFile(m_folder, entry.path);
        if (!file) {
            leaveOut(entry.path, errno);
            return {};
        }
        const QByteArray name = partName(entry, base);
        const FileEntry *part = findEntry(m_there.parts, name);
        const bool resumes = part && base + part->size <= entry.size;
        if (part && !resumes)
            TD_CHECK(send("drop", {}, {name}));
        const qint64 start = base + (resumes ? part->size : 0);
        m_ledger.spared(start);

        Hash hash(Hash::Kind::Md5);
        TD_CHECK(hashStart(file, start, hash, m_round.context.stop));
        for (qint64 offset = start; offset < entry.size; offset += kPiece) {
            TD_CHECK(m_round.context.checkStop());
            QByteArray piece;
            const bool read = readAt(file, offset, std::min(kPiece, entry.size - offset), piece);
            const int problem = errno;
            if (const bool changed = !isAsListed(file, entry); changed || !read) {
                leaveOut(entry.path, changed ? 0 : problem);
                return send("drop", {}, {name});
            }
            auto hashed = std::async(std::launch::async, [&] { hash.add(piece); });
            TD_CHECK(send("bytes", piece, {name, QByteArray::number(offset - base)}));
            hashed.wait();
            m_ledger.moved(piece.size());
        }
        return send("place", {},
                    {name, QByteArray::number(base), hash.hex(),
                     QByteArray::number(entry.mode & kPermissionBits, 8),
                     decimalSeconds(entry.modifiedNs), escapeBytes("./" + entry.path)});
    }

    void takeReplies(const QByteArray &replies, const QString &printed)
    {
        for (const QByteArray &reply : replies.split('\0')) {
            const QByteArray path = reply.mid(reply.indexOf('/') + 1);
            const QString shown = QString::fromUtf8(path);
            if (reply.startsWith("retry ")) {
                m_ledger.retry(path);
            } else if (reply.startsWith("refused ")) {
                m_ledger.skip(path, cannotWrite(shown, printed));
            } else if (reply.startsWith("undeleted ")) {
                m_ledger.notDeleted(path,
                                    {ErrorCode::Failed,
                                     Tr::tr("Cannot delete %1 on %2.").arg(shown, m_round.hostName),
                                     Tr::tr("Check the permissions there."), printed});
            }
        }
    }

    static constexpr qint64 kPiece = 4 * kMiB;

    const Round &m_round;
    Ledger &m_ledger;
    const FolderState &m_there;
    Fd m_folder;
    PackedInput m_input;
    bool m_taken = true; ///< False once the host has given up.
    int m_smallLogs = 0;
};

} // namespace

Result<> uploadRound(const Round &round)
{
    TD_TRY(codec, round.remote.frames().readAll());
    Fd folder = openSourceFolder(round.local.path);
    if (!folder) {
        return Error{ErrorCode::Failed,
                     Tr::tr("Cannot read %1: %2.")
                         .arg(QString::fromUtf8(round.local.path), systemMessage(errno)),
                     Tr::tr("Check that it exists and that you may read it.")};
    }
    return Uploader(round, kCodecNames.find(QString::fromLatin1(codec)).value_or(Codec::None),
                    std::move(folder))
        .run();
}

} // namespace td

#include "core/base/TarReader.h"
#include "core/host/LocalHost.h"
#include "core/sync/CaseClash.h"
#include "core/sync/Destination.h"
#include "core/sync/Round.h"
#include "core/sync/Wholeness.h"

#include <deque>
#include <future>
#include <ranges>

namespace td {
namespace {

Result<QByteArray> readUpTo(TarReader &tar, qint64 size)
{
    QByteArray contents;
    contents.reserve(size);
    while (contents.size() < size) {
        TD_TRY(piece, tar.read());
        if (piece.isEmpty())
            break;
        contents.append(piece.constData(), std::min(piece.size(), size - contents.size()));
    }
    return contents;
}

class Downloader
{
public:
    Downloader(const Round &round, Destination &destination)
        : m_round(round),
          m_ledger(round.ledger),
          m_frames(round.remote.frames()),
          m_destination(destination)
    {}

    Result<> run()
    {
        const SyncPlan &plan = m_round.plan;
        for (const FileEntry &folder : plan.locked)
            m_destination.setMode(folder.path, folder.mode | 0700U);
        remove(plan.obstacles);
        Listing small;
        Listing alone;
        for (const FileEntry &entry : copiesWithoutClashes()) {
            if (entry.type == FileEntry::Type::File)
                (travelsAlone(entry) ? alone : small).append(entry);
            else if (!m_destination.place(entry))
                TD_CHECK(cannotWrite(entry));
        }
        TD_CHECK(fetchAll(small, alone));
        for (const FileEntry &entry : plan.modeChanges)
            m_destination.setMode(entry.path, entry.mode & kPermissionBits);
        remove(plan.extras);
        for (const FileEntry &folder : plan.folders | std::views::reverse)
            m_destination.stampFolder(folder);
        return {};
    }

private:
    /// A batch of small files, or the range of one file that its part lacks.
    struct Request
    {
        Listing entries;
        std::optional<Destination::Part> part = {};
        Fd log = {};     ///< The local copy, if the part is to be appended to it.
        qint64 base = 0; ///< Its length.
        qint64 resumed = 0;
    };

    struct Proof
    {
        QSet<QByteArray> checksums;
        Listing now;
    };

    /// Gives up the copies that would overwrite a file of another name.
    Listing copiesWithoutClashes()
    {
        Listing copies = m_round.plan.copies;
        if (!m_destination.ignoresCase())
            return copies;
        const auto clashes = findCaseClashes(copies, m_round.local.entries);
        for (const auto &[path, other] : clashes.asKeyValueRange()) {
            m_ledger.skip(path,
                          {ErrorCode::Failed,
                           Tr::tr("%1 would be mixed up with %2, because this disk does not tell "
                                  "upper from lower case.")
                               .arg(QString::fromUtf8(path), QString::fromUtf8(other)),
                           Tr::tr("Rename one of them, or download to a Linux disk.")});
        }
        copies.removeIf(
            [&clashes](const FileEntry &entry) { return clashes.contains(entry.path); });
        return copies;
    }

    [[nodiscard]] qint64 oldSize(const FileEntry &entry) const
    {
        const FileEntry *old = findEntry(m_round.local.entries, entry.path);
        return old ? old->size : 0;
    }

    // Only a range has a checksum that holds while the file grows.
    [[nodiscard]] bool travelsAlone(const FileEntry &entry) const
    {
        return entry.size >= kBigFile ||
               ((oldSize(entry) >= 64 * kKiB || m_ledger.retries(entry.path) > 0) &&
                onlyGrows(entry.path));
    }

    /// For errno. A full disk ends the round, and anything else costs only the one file.
    Result<> cannotWrite(const FileEntry &entry)
    {
        const int problem = errno;
        if (problem == ENOSPC || problem == EDQUOT)
            return diskFull(m_round.local.path, LocalHost().name(), entry.displayPath());
        m_ledger.skip(entry.path,
                      {ErrorCode::Failed,
                       Tr::tr("Cannot write %1 in %2: %3.")
                           .arg(entry.displayPath(), QString::fromUtf8(m_round.local.path),
                                systemMessage(problem)),
                       Tr::tr("Check the permissions there, and that no link or other file is in "
                              "the way.")});
        return {};
    }

    Result<> abandon(const Destination::Part &part, const FileEntry &entry)
    {
        Result<> outcome = cannotWrite(entry);
        m_destination.discard(part);
        return outcome;
    }

    void remove(const Listing &entries)
    {
        for (const FileEntry &entry : entries | std::views::reverse) {
            if (m_destination.remove(entry))
                continue;
            const QString reason = systemMessage(errno);
            m_ledger.notDeleted(entry.path,
                                {ErrorCode::Failed,
                                 Tr::tr("Cannot delete %1: %2.").arg(entry.displayPath(), reason),
                                 Tr::tr("Check the permissions there.")});
        }
    }

    void ask(const char *operation, const Listing &entries, qint64 offset = 0)
    {
        QByteArray names;
        for (const FileEntry &entry : entries)
            names += (names.isEmpty() ? "./" : "\\0000./") + escapeBytes(entry.path);
        const QByteArrayList words{operation, QByteArray::number(names.size()),
                                   QByteArray::number(offset),
                                   QByteArray::number(entries.first().size)};
        m_round.remote.process().send(words.join(' ') + '\n' + names);
    }

    Request askForBatch(const Listing &small, qsizetype &next)
    {
        constexpr qsizetype kMostFiles = 500;
        Request request;
        for (qint64 bytes = 0;
             next < small.size() && bytes < kBigFile && request.entries.size() < kMostFiles;) {
            bytes += small[next].size;
            request.entries.append(small[next++]);
        }
        ask("batch", request.entries);
        return request;
    }

    Request askForRange(const FileEntry &entry)
    {
        Request request{{entry}};
        // A second failure may mean that the log has begun anew.
        if (onlyGrows(entry.path) && m_ledger.retries(entry.path) < 2) {
            request.log = m_destination.openFile(entry.path);
            const qint64 size = sizeOf(request.log);
            request.base = size > 0 && size <= entry.size ? size : 0;
        }
        request.part = m_destination.resumePart(partName(entry, request.base));
        request.resumed = std::max<qint64>(sizeOf(request.part->file), 0);
        if (request.base + request.resumed > entry.size) {
            std::ignore = ::ftruncate(request.part->file.get(), 0);
            request.resumed = 0;
        }
        m_ledger.spared(request.base + request.resumed);
        ask(onlyGrows(entry.path) ? "log" : "range", request.entries,
            request.base + request.resumed);
        return request;
    }

    Result<> fetchAll(const Listing &small, const Listing &alone)
    {
        constexpr size_t kRequestsAhead = 32;
        std::deque<Request> asked;
        for (qsizetype nextSmall = 0, nextAlone = 0;; asked.pop_front()) {
            while (asked.size() < kRequestsAhead && nextSmall < small.size())
                asked.push_back(askForBatch(small, nextSmall));
            while (asked.size() < kRequestsAhead && nextAlone < alone.size())
                asked.push_back(askForRange(alone[nextAlone++]));
            if (asked.empty())
                return {};
            const Request &request = asked.front();
            TD_CHECK(request.part ? receiveRange(request) : receiveBatch(request.entries));
        }
    }

    Result<Proof> readProof()
    {
        TD_TRY(sums, m_frames.readAll());
        TD_TRY(listing, m_frames.readAll());
        const QByteArrayList lines = sums.split('\n');
        return Proof{{lines.begin(), lines.end()}, parseListing(listing)};
    }

    /// Whether what came, if anything did, is the file as it was listed. If not, notes why.
    bool isProven(const FileEntry &entry, const std::optional<QByteArray> &checksum,
                  const Proof &proof)
    {
        const FileEntry *now = findEntry(proof.now, entry.path);
        if (!now || now->type != FileEntry::Type::File) {
            // A checkpoint may be deleted and then written anew. The next round tells.
            if (oldSize(entry) > 0)
                m_ledger.retry(entry.path);
            else
                m_ledger.forget(entry.path);
            return false;
        }
        const bool same = now->size == entry.size && now->modifiedNs == entry.modifiedNs;
        const bool grew = now->size > entry.size && onlyGrows(entry.path);
        if ((same || grew) && checksum && proof.checksums.contains(*checksum))
            return true;
        if (same && !checksum) {
            m_ledger.skip(entry.path,
                          {ErrorCode::Failed,
                           Tr::tr("%1 cannot be read on the server.").arg(entry.displayPath()),
                           Tr::tr("Check its permissions there.")});
        } else {
            m_ledger.retry(entry.path);
        }
        return false;
    }

    Result<> receiveBatch(const Listing &entries)
    {
        QHash<QByteArray, QByteArray> files;
        bool frameEnded = false;
        TarReader tar([&]() -> Result<QByteArray> {
            TD_TRY(piece, frameEnded ? QByteArray() : m_frames.read());
            frameEnded = piece.isEmpty();
            return piece;
        });
        for (;;) {
            TD_TRY(name, tar.nextFile());
            if (!name)
                break;
            // Whatever was not asked for, or has grown since, is passed over.
            if (const FileEntry *entry = findEntry(entries, name->mid(2))) {
                TD_TRY(contents, readUpTo(tar, entry->size));
                m_ledger.moved(contents.size());
                files.insert(entry->path, contents);
            }
        }
        if (!frameEnded)
            TD_CHECK(m_frames.readAll());
        TD_TRY(proof, readProof());
        for (const FileEntry &entry : entries) {
            const auto contents = files.constFind(entry.path);
            std::optional<QByteArray> checksum;
            if (contents != files.cend())
                checksum = contents->size() == entry.size ? checksumOf(*contents) : "short"_ba;
            if (isProven(entry, checksum, proof))
                TD_CHECK(keepSmall(entry, *contents));
        }
        return m_round.context.checkStop();
    }

    Result<> keepSmall(const FileEntry &entry, const QByteArray &contents)
    {
        const Destination::Part part = m_destination.newPart();
        if (!part.file || !writeAt(part.file, 0, contents))
            return abandon(part, entry);
        return keepWhole(part, entry);
    }

    Result<> receiveRange(const Request &request)
    {
        constexpr qint64 kWriteBack = 8 * kMiB;
        const FileEntry &entry = request.entries.first();
        const Destination::Part &part = *request.part;
        Hash hash(Hash::Kind::Md5);
        TD_CHECK(hashStart(request.log, request.base, hash, m_round.context.stop));
        TD_CHECK(hashStart(part.file, request.resumed, hash, m_round.context.stop));
        qint64 size = request.resumed;
        bool writable = true;
        std::future<int> writeBack;
        for (;;) {
            TD_TRY(piece, m_frames.read());
            if (piece.isEmpty())
                break;
            piece.truncate(entry.size - request.base - size);
            const bool isDue = (size + piece.size()) / kWriteBack != size / kWriteBack;
            if (writable && (!writeAt(part.file, size, piece) ||
                             (isDue && !startWriteBack(part.file, writeBack)))) {
                writable = false;
                TD_CHECK(abandon(part, entry));
            }
            hash.add(piece);
            size += piece.size();
            m_ledger.moved(piece.size());
        }
        if (writable && !finishWriteBack(writeBack)) {
            writable = false;
            TD_CHECK(abandon(part, entry));
        }
        TD_TRY(proof, readProof());
        const bool readable = !proof.checksums.contains(QByteArray());
        const QByteArray checksum = request.base + size == entry.size ? hash.hex() : "short"_ba;
        Result<> outcome;
        if (writable && isProven(entry, readable ? std::optional(checksum) : std::nullopt, proof)) {
            if (request.base == 0)
                outcome = keepWhole(part, entry);
            else if (!appendPart(request.log, request.base, part.file, 0, entry))
                outcome = cannotWrite(entry);
            if (request.base > 0)
                m_destination.discard(part);
        } else {
            m_destination.discard(part);
        }
        m_destination.discardVersions(entry, m_round.local.parts);
        return outcome;
    }

    /// The local copy of a log, if the part begins with all of it.
    Fd continuedLog(const Destination::Part &part, const FileEntry &entry)
    {
        if (!findEntry(m_round.local.entries, entry.path) || !onlyGrows(entry.path))
            return {};
        Fd log = m_destination.openFile(entry.path);
        const qint64 size = sizeOf(log);
        QByteArray old;
        QByteArray start;
        const bool continues = size >= 0 && size <= std::min(entry.size, kBigFile) &&
                               readAt(log, 0, size, old) && readAt(part.file, 0, size, start) &&
                               old == start;
        return continues ? std::move(log) : Fd();
    }

    /// A previous copy that is known to be whole does not give way to one that is not.
    bool setAside(const QByteArray &path)
    {
        const QByteArray previous = path + ".previous";
        const auto isWhole = [&](const QByteArray &name) {
            return wholenessOf(m_destination.openFile(name), path) == Wholeness::Whole;
        };
        return (isWhole(previous) && !isWhole(path)) || m_destination.alsoName(path, previous);
    }

    Result<> keepWhole(const Destination::Part &part, const FileEntry &entry)
    {
        const bool replaces = oldSize(entry) > 0;
        const Wholeness wholeness = wholenessOf(part.file, entry.path);
        // Other files may only look cut short, as the first piece of a split archive does.
        const bool mustBeWhole = replaces || isCheckable(entry.path);
        const bool isCutShort =
            (replaces && entry.size == 0) || (mustBeWhole && wholeness == Wholeness::Broken);
        if (isCutShort && !m_round.request.takesIncomplete) {
            m_ledger.skip(entry.path, incompleteFile(entry));
        } else if (const Fd log = continuedLog(part, entry)) {
            // A reader such as TensorBoard holds the file open, and would miss a replacement.
            if (const qint64 base = sizeOf(log); !appendPart(log, base, part.file, base, entry))
                return abandon(part, entry);
        } else {
            const bool setsAside =
                replaces && m_round.request.keepsPrevious && wholeness != Wholeness::Whole;
            if (setsAside && !setAside(entry.path))
                return abandon(part, entry);
            return m_destination.commit(part, entry) ? Result<>() : abandon(part, entry);
        }
        m_destination.discard(part);
        return {};
    }

    const Round &m_round;
    Ledger &m_ledger;
    FrameReader &m_frames;
    Destination &m_destination;
};

} // namespace

Result<> downloadRound(const Round &round)
{
    TD_TRY(destination, Destination::open(round.local.path));
    return Downloader(round, *destination).run();
}

} // namespace td

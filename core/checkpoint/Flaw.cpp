#include "core/checkpoint/Flaw.h"

#include "core/base/Units.h"
#include "core/checkpoint/FileRole.h"
#include "core/sync/Plan.h"

#include <QMap>
#include <QRegularExpression>

namespace td {
namespace {

struct Family
{
    QMap<int, FileEntry> shards; ///< By their numbers.
    int total = 0;
};
using Families = QMap<QByteArray, Family>;

Families familiesOf(const Listing &files)
{
    Families families;
    for (const FileEntry &file : files) {
        if (const auto shard = isSaved(roleOf(file)) ? shardOf(file.path) : std::nullopt) {
            families[shard->family].shards.insert(shard->number, file);
            families[shard->family].total = shard->total;
        }
    }
    return families;
}

/// Where the library that wrote these shards puts their index. Empty if it writes none.
QByteArray indexPathOf(const QByteArray &shard)
{
    static const QRegularExpression tensorFlow(uR"(\.data-\d+-of-\d+\z)"_s);
    static const QRegularExpression huggingFace(uR"(-\d+-of-\d+(?=\.\w+\z))"_s);
    QString path = QString::fromLatin1(shard);
    if (shard.endsWith(".distcp"))
        return shard.left(shard.lastIndexOf('/') + 1) + ".metadata";
    if (path.contains(tensorFlow))
        return path.remove(tensorFlow).toLatin1() + ".index";
    return path.contains(huggingFace) ? path.remove(huggingFace).toLatin1() + ".index.json"
                                      : QByteArray();
}

QString withoutNumbers(const QByteArray &name)
{
    static const QRegularExpression number(uR"(\d+)"_s);
    return QString::fromLatin1(name).remove(number);
}

QSet<QString> describingFilesOf(const CheckpointFiles &folder)
{
    QSet<QString> names;
    for (const FileEntry &file : folder.files) {
        if (const FileRole role = roleOf(file);
            role == FileRole::Index || role == FileRole::Companion)
            names.insert(withoutNumbers(file.path.mid(folder.entry.path.size())));
    }
    return names;
}

class Judge
{
public:
    Judge(const CheckpointFiles &checkpoint, const Listing &earlier)
        : m_checkpoint(checkpoint), m_files(checkpoint.files), m_earlier(earlier)
    {}

    [[nodiscard]] Flaw flaw() const
    {
        const QByteArray name = baseName(m_checkpoint.entry.path);
        if (name.contains(".orbax-checkpoint-tmp") || name.startsWith("tmp-checkpoint-") ||
            name.endsWith(".tmp"))
            return Flaw::Unfinished;
        if (m_checkpoint.shape == Shape::Folder && !hasWeights())
            return Flaw::NoWeights;
        const Families families = familiesOf(m_files);
        const Families before = m_checkpoint.shape == Shape::Folder
                                    ? familiesOf(entriesBelow(m_earlier, m_checkpoint.entry.path))
                                    : Families();
        for (const auto &[key, family] : families.asKeyValueRange()) {
            if (lacksFiles(family, before.value(key)))
                return Flaw::Unfinished;
            if (isPartlyRewritten(family) || isOutOfOrder(family) || hasLongPause(family))
                return Flaw::Mixed;
        }
        // The Trainer writes its state after the weights and the optimizer.
        if (has("training_args.bin") && has("optimizer.pt") && !has("trainer_state.json"))
            return Flaw::Unfinished;
        return hasStoppedPartWay() || hasNewOrder() ? Flaw::Mixed : Flaw::None;
    }

private:
    [[nodiscard]] bool has(const char *name) const
    {
        return findEntry(m_files, m_checkpoint.entry.path + '/' + name) != nullptr;
    }

    [[nodiscard]] bool hasWeights() const
    {
        return std::ranges::any_of(m_files, [](const FileEntry &file) {
            return roleOf(file) == FileRole::Weights || file.type == FileEntry::Type::Link ||
                   file.path.endsWith("_METADATA") || file.path.endsWith(".ocdbt");
        });
    }

    [[nodiscard]] bool lacksFiles(const Family &family, const Family &before) const
    {
        const qsizetype count = family.shards.size();
        const bool lacksShards =
            family.total > 0 ? count < family.total
                             : count < before.shards.size() || family.shards.firstKey() > 1 ||
                                   family.shards.lastKey() - family.shards.firstKey() >= count;
        // A lone file may only happen to have such a name.
        if (lacksShards && (family.total > 0 || m_checkpoint.shape != Shape::File))
            return true;
        const QByteArray index = indexPathOf(family.shards.first().path);
        if (index.isEmpty() || findEntry(m_files, index))
            return isLastShardCutShort(family);
        // People number shards of their own as Hugging Face does, with no config and no index.
        return !index.endsWith(".json") || findEntry(m_earlier, index) ||
               findEntry(m_files, index.left(index.lastIndexOf('/') + 1) + "config.json");
    }

    /// All shards but one are as large as they were, and that one is clearly smaller.
    [[nodiscard]] bool isLastShardCutShort(const Family &family) const
    {
        qsizetype alike = 0;
        qsizetype smaller = 0;
        for (const FileEntry &shard : family.shards) {
            const FileEntry *old = findEntry(m_earlier, shard.path);
            alike += old && old->size == shard.size ? 1 : 0;
            smaller += old && shard.size < old->size - old->size / 10 ? 1 : 0;
        }
        return smaller == 1 && alike > 0 && alike + 1 == family.shards.size();
    }

    /// Some shards are those of the earlier copy, and some are new. One that has only grown was
    /// still being written when that copy was made.
    [[nodiscard]] bool isPartlyRewritten(const Family &family) const
    {
        bool hasOld = false;
        bool hasNew = false;
        for (const FileEntry &shard : family.shards) {
            if (const FileEntry *old = findEntry(m_earlier, shard.path)) {
                const bool isSame = isSameVersion(shard, *old);
                hasOld = hasOld || isSame;
                hasNew = hasNew || (!isSame && shard.size <= old->size + old->size / 100);
            }
        }
        return hasOld && hasNew;
    }

    /// Numbered shards are written in turn, or else all before their index.
    [[nodiscard]] bool isOutOfOrder(const Family &family) const
    {
        const QByteArray indexPath = indexPathOf(family.shards.first().path);
        const FileEntry *index = indexPath.isEmpty() ? nullptr : findEntry(m_files, indexPath);
        const QList<qint64> times = timesOf(family);
        const auto [oldest, newest] = std::ranges::minmax(times);
        if (index && index->modifiedNs >= newest)
            return false;
        if (index && (index->modifiedNs > oldest || !indexPath.endsWith(".json") ||
                      wasWrittenLast(indexPath, family)))
            return true;
        return family.total > 0 && !std::ranges::is_sorted(times);
    }

    [[nodiscard]] bool wasWrittenLast(const QByteArray &path, const Family &family) const
    {
        const FileEntry *old = findEntry(m_earlier, path);
        const FileEntry *shard = findEntry(m_earlier, family.shards.first().path);
        return old && shard && old->modifiedNs > shard->modifiedNs;
    }

    /// The ranks of a job write at once and in any order, so only a long pause tells saves apart.
    static bool hasLongPause(const Family &family)
    {
        constexpr qint64 kLongestPauseSeconds = 300;
        constexpr qint64 kSlowestBytesPerSecond = 5 * kMiB;
        QList<FileEntry> shards = family.shards.values();
        std::ranges::sort(shards, {}, &FileEntry::modifiedNs);
        return std::ranges::adjacent_find(shards, [](const FileEntry &one, const FileEntry &next) {
                   return (next.modifiedNs - one.modifiedNs) / kNsPerSecond >
                          kLongestPauseSeconds + next.size / kSlowestBytesPerSecond;
               }) != shards.end();
    }

    /// A file is new, and one that came after it in the earlier save is not. A part that is saved
    /// only once, such as a frozen encoder, is older than the rest and so does not count.
    [[nodiscard]] bool hasStoppedPartWay() const
    {
        qint64 firstRewritten = std::numeric_limits<qint64>::max();
        qint64 lastKept = -1;
        for (const FileEntry &file : m_files) {
            const FileEntry *old = findEntry(m_earlier, file.path);
            if (!old || !isSaved(roleOf(file)))
                continue;
            if (isSameVersion(file, *old))
                lastKept = std::max(lastKept, old->modifiedNs);
            else if (roleOf(file) == FileRole::Weights && old->modifiedNs >= 0)
                firstRewritten = std::min(firstRewritten, old->modifiedNs);
        }
        return lastKept >= firstRewritten;
    }

    /// A config that came before the weights is now the newest file, or an optimizer that came
    /// after them is now older than all of them. Unlike the last, this sees past a save that was
    /// missed.
    [[nodiscard]] bool hasNewOrder() const
    {
        constexpr qint64 kNever = std::numeric_limits<qint64>::max();
        qint64 newestSaved = 0;
        qint64 oldestWeights = kNever;
        qint64 oldestBefore = kNever;
        qint64 newestBefore = 0;
        for (const FileEntry &file : m_files) {
            const FileRole role = roleOf(file);
            newestSaved = std::max(newestSaved, isSaved(role) ? file.modifiedNs : 0);
            const FileEntry *old = findEntry(m_earlier, file.path);
            if (role == FileRole::Weights && old && old->modifiedNs >= 0) {
                oldestWeights = std::min(oldestWeights, file.modifiedNs);
                oldestBefore = std::min(oldestBefore, old->modifiedNs);
                newestBefore = std::max(newestBefore, old->modifiedNs);
            }
        }
        return oldestWeights != kNever && std::ranges::any_of(m_files, [&](const FileEntry &file) {
                   const FileEntry *old = findEntry(m_earlier, file.path);
                   if (!old || old->modifiedNs < 0)
                       return false;
                   if (baseName(file.path) == "config.json" && m_checkpoint.shape == Shape::Folder)
                       return old->modifiedNs <= oldestBefore && file.modifiedNs > newestSaved;
                   return roleOf(file) == FileRole::State && !shardOf(file.path) &&
                          old->modifiedNs >= newestBefore && file.modifiedNs < oldestWeights;
               });
    }

    static QList<qint64> timesOf(const Family &family)
    {
        QList<qint64> times;
        for (const FileEntry &shard : family.shards)
            times.append(shard.modifiedNs);
        return times;
    }

    const CheckpointFiles &m_checkpoint;
    const Listing &m_files;
    const Listing &m_earlier;
};

} // namespace

Flaw flawOf(const CheckpointFiles &checkpoint, const Listing &earlier)
{
    return Judge(checkpoint, earlier).flaw();
}

QSet<QByteArray> findHalfRemoved(const QList<CheckpointFiles> &checkpoints, const Listing &listing)
{
    QMap<std::pair<QByteArray, QString>, QList<const CheckpointFiles *>> allSeries;
    for (const CheckpointFiles &found : checkpoints) {
        const QByteArray &path = found.entry.path;
        if (found.shape == Shape::Folder)
            allSeries[{parentPath(path), withoutNumbers(baseName(path))}].append(&found);
    }
    QSet<QByteArray> paths;
    for (QList<const CheckpointFiles *> &series : allSeries) {
        std::ranges::sort(series, {}, [](const auto *found) { return found->entry.modifiedNs; });
        for (qsizetype next = 1; next < series.size(); ++next) {
            const CheckpointFiles &older = *series[next - 1];
            const FileEntry *folder = findEntry(listing, older.entry.path);
            if (folder && folder->modifiedNs >= series[next]->entry.modifiedNs &&
                !describingFilesOf(older).contains(describingFilesOf(*series[next])))
                paths.insert(older.entry.path);
        }
    }
    return paths;
}

QString flawTitle(Flaw flaw)
{
    return QStringList{{}, Tr::tr("No weights"), Tr::tr("Unfinished"), Tr::tr("Two saves mixed")}
        .at(qsizetype(flaw));
}

Error flawError(Flaw flaw, const QString &path)
{
    const QString message =
        flaw == Flaw::NoWeights ? Tr::tr("%1 has no weights on the server.")
        : flaw == Flaw::Mixed
            ? Tr::tr("%1 holds files of two saves on the server, to judge by their times.")
            : Tr::tr("%1 is incomplete on the server.");
    return Error{
        ErrorCode::Failed, message.arg(path),
        Tr::tr("It is being written, or its writer died. Try again later, or take it as it "
               "is from the Files tab or with fetch --incomplete.")}
        .because(Reason::Incomplete, path);
}

} // namespace td

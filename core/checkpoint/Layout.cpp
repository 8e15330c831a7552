#include "core/checkpoint/Layout.h"

#include "core/checkpoint/FileRole.h"

#include <QHash>
#include <QRegularExpression>
#include <QSet>

namespace td {
namespace {

/// What a folder holds, as far as that says whether it is one checkpoint.
struct FolderTraits
{
    bool hasMarker = false;   ///< Directly in it: a file that only a model's folder has.
    bool hasSettings = false; ///< Directly in it, like the next two.
    int shardFamilies = 0;
    int numberedSaves = 0;
    bool hasWeights = false; ///< At any depth, like the next.
    bool hasEvents = false;
};

bool nameHas(const QByteArray &path, const QRegularExpression &pattern)
{
    return QString::fromUtf8(baseName(path)).toLower().contains(pattern);
}

bool isNumberedSave(const QByteArray &path)
{
    static const QRegularExpression numbered(
        uR"((ckpt|checkpoint|epoch|step|iter|iteration)[-_=.]?\d+)"_s);
    return nameHas(path, numbered);
}

bool isNamedSave(const QByteArray &path)
{
    static const QRegularExpression named(
        uR"(\.ckpt\z|\A(model[-_]|checkpoint[-_])?(best|last|latest|final)([-_](model|checkpoint|ckpt))?\z)"_s);
    return nameHas(path, named);
}

/// Orbax names its weights by their digests, so its markers stand for them.
bool isOrbaxMarker(const QByteArray &name)
{
    return name == "_CHECKPOINT_METADATA" || name == "_METADATA" || name == "manifest.ocdbt";
}

/// A Trainer's checkpoint holds DeepSpeed's global_stepN, which is a part of it.
bool countsAsSave(const QByteArray &path)
{
    return isNumberedSave(path) && !baseName(path).startsWith("global_step");
}

class Finder
{
public:
    explicit Finder(const Listing &listing) : m_listing(listing)
    {
        m_roles.reserve(listing.size());
        for (const FileEntry &entry : listing) {
            m_roles.append(roleOf(entry));
            note(entry, m_roles.last());
        }
    }

    QList<CheckpointFiles> find()
    {
        QHash<QByteArray, QByteArray> holders; // For each folder in a checkpoint, that one's path.
        for (qsizetype index = 0; index < m_listing.size(); ++index) {
            const FileEntry &entry = m_listing[index];
            const QByteArray holder = holders.value(parentPath(entry.path));
            if (entry.type != FileEntry::Type::Folder) {
                if (holder.isEmpty())
                    addLoose(entry, m_roles[index]);
                else
                    m_found[holder].files.append(entry);
            } else if (!holder.isEmpty()) {
                holders.insert(entry.path, holder);
            } else if (isCheckpoint(entry.path)) {
                holders.insert(entry.path, entry.path);
                m_found.insert(entry.path, {entry, Shape::Folder, {}});
            }
        }
        QList<CheckpointFiles> all;
        for (CheckpointFiles &found : m_found) {
            if (complete(found))
                all.append(std::move(found));
        }
        std::ranges::sort(all, {}, [](const CheckpointFiles &one) { return one.entry.path; });
        return all;
    }

private:
    void note(const FileEntry &entry, FileRole role)
    {
        const QByteArray folder = parentPath(entry.path);
        const QByteArray name = baseName(entry.path);
        FolderTraits &traits = m_traits[folder];
        if (entry.type == FileEntry::Type::Folder) {
            traits.numberedSaves += countsAsSave(entry.path) ? 1 : 0;
            return;
        }
        const bool isWeights = role == FileRole::Weights;
        const bool isStandard = isWeights && isStandardWeights(entry.path);
        if (isStandard && name != "saved_model.pb")
            m_modelFolders.insert(folder);
        traits.hasMarker = traits.hasMarker || isStandard || isOrbaxMarker(name) ||
                           name == "model_index.json" || name.endsWith(".distcp") ||
                           name.endsWith("_model_states.pt");
        traits.hasSettings =
            traits.hasSettings || role == FileRole::Companion || role == FileRole::State;
        if (isWeights && countsAsSave(entry.path))
            ++traits.numberedSaves;
        // TensorFlow's pairs lie side by side, one for each save.
        const auto shard =
            isWeights && !name.contains(".data-") ? shardOf(entry.path) : std::nullopt;
        if (shard && ++m_familySizes[shard->family] == 1)
            ++traits.shardFamilies;
        if (isWeights || isOrbaxMarker(name))
            markUpwards(folder, &FolderTraits::hasWeights);
        if (name.contains("tfevents"))
            markUpwards(folder, &FolderTraits::hasEvents);
    }

    void markUpwards(QByteArray folder, bool FolderTraits::*trait)
    {
        while (!folder.isEmpty() && !std::exchange(m_traits[folder].*trait, true))
            folder = parentPath(folder);
    }

    [[nodiscard]] bool isCheckpoint(const QByteArray &folder) const
    {
        const FolderTraits traits = m_traits.value(folder);
        if (traits.hasEvents)
            return false;
        if (isNumberedSave(folder) && (traits.hasWeights || traits.hasSettings))
            return traits.numberedSaves < 2 || traits.shardFamilies > 0;
        return traits.numberedSaves == 0 && (traits.hasMarker || traits.shardFamilies == 1 ||
                                             (traits.hasWeights && isNamedSave(folder)));
    }

    /// Files with the same key are one checkpoint. No path has a NUL, so no key is a folder's.
    [[nodiscard]] QByteArray keyOf(const FileEntry &file, FileRole role) const
    {
        static const QRegularExpression paired(
            uR"(\.index\z|\.data-\d+-of-\d+\z|(?<=\.onnx)[._]data\z)"_s);
        const QByteArray folder = parentPath(file.path);
        const bool isOfModel = role == FileRole::Companion || role == FileRole::State ||
                               file.path.endsWith(".index.json") || isStandardWeights(file.path);
        if (isOfModel && m_modelFolders.contains(folder))
            return folder + "\0model"_ba;
        if (!isSaved(role))
            return {};
        if (file.path.endsWith(".distcp") || baseName(file.path) == ".metadata")
            return folder + "\0distributed"_ba;
        if (const qsizetype end = QString::fromLatin1(file.path).indexOf(paired); end >= 0)
            return file.path.left(end) + '\0';
        const auto shard = shardOf(file.path);
        return (shard ? shard->family : file.path) + '\0';
    }

    void addLoose(const FileEntry &file, FileRole role)
    {
        const QByteArray key = role == FileRole::Other ? QByteArray() : keyOf(file, role);
        if (key.isEmpty())
            return;
        CheckpointFiles &found = m_found[key];
        found.files.append(file);
        found.shape = found.files.size() > 1 ? Shape::Set : Shape::File;
        if (role == FileRole::Index || (found.entry.path.isEmpty() && isSaved(role)) ||
            (role == FileRole::Weights && roleOf(found.entry) == FileRole::State))
            found.entry = file;
    }

    /// Gives the entry its size and time. False if it is no checkpoint after all.
    static bool complete(CheckpointFiles &found)
    {
        if (found.files.isEmpty() ||
            (found.shape == Shape::File && roleOf(found.entry) == FileRole::Index))
            return false;
        found.entry.size = 0;
        found.entry.modifiedNs = 0;
        for (const FileEntry &file : std::as_const(found.files)) {
            found.entry.size += file.size;
            found.entry.modifiedNs = std::max(found.entry.modifiedNs, file.modifiedNs);
        }
        return true;
    }

    const Listing &m_listing;
    QList<FileRole> m_roles;
    QHash<QByteArray, FolderTraits> m_traits;
    QHash<QByteArray, int> m_familySizes;
    QSet<QByteArray> m_modelFolders; ///< They hold weights under a standard name.
    QHash<QByteArray, CheckpointFiles> m_found;
};

} // namespace

QList<CheckpointFiles> findCheckpoints(const Listing &listing)
{
    return Finder(listing).find();
}

} // namespace td

#pragma once

#include "core/storage/Loss.h"

namespace td {

enum class StorageKind {
    Run,
    Snapshots,
    Dataset,
    WritableDataset,
    OldImages,
    Images,
    Cache,
    Model
};
constexpr EnumNames<StorageKind, 8> kStorageKindNames{
    {"run", "snapshots", "dataset", "writable-dataset", "old-images", "images", "cache", "model"}};

enum class Safety {
    Unchecked,
    Safe,      ///< Its contents are on this computer, or are made again when needed.
    OnlyThere, ///< It holds files of which no other copy is known.
    Unsure,
    InUse,
    Managed, ///< It is not removed from here.
};
constexpr EnumNames<Safety, 6> kSafetyNames{
    {"unchecked", "safe", "only-there", "unsure", "in-use", "managed"}};

/// Something that takes space on a server.
struct StorageItem
{
    StorageKind kind = StorageKind::Run;
    QString name;
    qint64 bytes = 0;
    Safety safety = Safety::Unchecked;
    QStringList keys = {}; ///< A dataset's name on the server, or the names of images.
    std::optional<Run> run = {};
    FileCount onlyThere = {};
    qint64 checkpointBytes = 0;

    [[nodiscard]] bool isRemovable() const
    {
        return safety != Safety::InUse && safety != Safety::Managed;
    }
    [[nodiscard]] QString kindTitle() const;
    [[nodiscard]] QString safetyText() const;
};

struct Storage
{
    qint64 diskBytes = 0;
    qint64 freeBytes = 0;
    QList<StorageItem> items = {};
};

struct StorageQuery
{
    std::shared_ptr<Machine> machine;
    Settings settings;
    QSet<QString> imagesOfRuns = {}; ///< As for findImageCleanup().
};

/// Measures everything, and then checks what exists only there, which takes longer. Meanwhile it
/// publishes what is known so far, about once a second.
Result<Storage> surveyStorage(const StorageQuery &query,
                              const std::function<void(const Storage &)> &publish,
                              const Context &context);

/// For all but runs. It refuses a dataset that a run has begun to use since the survey.
Result<> removeStorageItem(Machine &machine, const StorageItem &item, const Context &context);

} // namespace td

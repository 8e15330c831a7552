#include "core/storage/Storage.h"

#include "core/base/Units.h"
#include "core/diagnosis/Rescue.h"
#include "core/launch/ImageCleanup.h"
#include "core/run/RunList.h"
#include "core/runtime/docker/Inventory.h"
#include "core/snapshot/WritableDataset.h"

#include <QRegularExpression>

namespace td {
namespace {

QString writableFolder(const Account &account, const QString &name)
{
    return account.runRoot + u"/.datasets/"_s + name;
}

/// Without the digests that tell apart folders of the same name.
QString datasetTitle(QString name)
{
    static const QRegularExpression digest(uR"((-[0-9a-f]{12,16})+(?=\z|\.))"_s);
    return name.remove(digest);
}

bool isDatasetInUse(const StorageItem &dataset, const Account &account, const QList<Run> &runs)
{
    if (dataset.kind == StorageKind::Model) // The store keeps it for as long as a run needs it.
        return false;
    const QString folder = writableFolder(account, dataset.keys.first().section(u".fork-"_s, 0, 0));
    return std::ranges::any_of(runs, [&](const Run &run) {
        return run.mayGoOn() && (dataset.kind == StorageKind::Dataset
                                     ? run.record.datasetVersions.contains(dataset.keys.last())
                                     : run.record.datasetSources.contains(folder));
    });
}

Storage parseSurvey(const QByteArray &text, const Account &account, const QList<Run> &runs)
{
    Storage storage;
    QHash<QString, qint64> runSizes;
    qint64 snapshots = 0;
    for (const QString &line : QString::fromUtf8(text).split(u'\n')) {
        const QString word = line.section(u' ', 0, 0);
        const qint64 bytes = line.section(u' ', 1, 1).toLongLong() * kKiB;
        const QString rest = line.section(u' ', 2);
        if (word == u"disk") {
            storage.diskBytes = bytes;
            storage.freeBytes = rest.toLongLong() * kKiB;
        } else if (word == u"store") {
            snapshots += bytes;
        } else if (word == u"run") {
            runSizes.insert(account.runRoot + u'/' + rest, bytes);
        } else if (word == u"data") {
            const QString name = rest.section(u' ', 1);
            storage.items.append(
                {name.startsWith(u"model-") ? StorageKind::Model : StorageKind::Dataset,
                 datasetTitle(name.section(u'-', 1)),
                 bytes,
                 Safety::Safe,
                 {name, rest.section(u' ', 0, 0)}});
            snapshots -= bytes;
        } else if (word == u"writable") {
            storage.items.append({StorageKind::WritableDataset,
                                  datasetTitle(rest),
                                  bytes,
                                  Safety::Unchecked,
                                  {rest}});
        }
    }
    for (StorageItem &dataset : storage.items) {
        if (isDatasetInUse(dataset, account, runs))
            dataset.safety = Safety::InUse;
    }
    if (snapshots > 0) {
        storage.items.append(
            {StorageKind::Snapshots, Tr::tr("The code of runs"), snapshots, Safety::Managed});
    }
    for (const Run &run : runs) {
        if (run.isInCharge()) {
            storage.items.append({StorageKind::Run,
                                  run.record.name,
                                  runSizes.value(run.folder),
                                  run.mayGoOn() ? Safety::InUse : Safety::Unchecked,
                                  {},
                                  run});
        }
    }
    return storage;
}

/// The bytes of all images, and of those that are old.
Result<std::pair<qint64, qint64>>
measureImagesOn(const Platform &platform, const QStringList &oldImages, const Context &context)
{
    qint64 old = 0;
    if (platform.docker) {
        TD_TRY(sizes, measureImages(*platform.docker, context));
        TD_TRY(ids, imageIdsByName(*platform.docker, context));
        for (const QString &name : oldImages)
            old += sizes.own.take(ids.value(name));
        return std::pair(sizes.total, old);
    }
    TD_TRY(contents, platform.apptainer()->images().list(context));
    for (const QString &file : contents.filesOnlyOf(oldImages))
        old += contents.files.value(file);
    return std::pair(std::accumulate(contents.files.begin(), contents.files.end(), qint64()), old);
}

Result<QList<StorageItem>> surveyImages(const StorageQuery &query, const Context &context)
{
    TD_TRY(platform, query.machine->platform(context));
    if (platform.engine().isHost())
        return QList<StorageItem>();
    TD_TRY(cleanup, findImageCleanup(*query.machine, query.imagesOfRuns, context));
    TD_TRY(sizes, measureImagesOn(platform, cleanup.oldImages, context));
    const auto [total, old] = sizes;
    QList<StorageItem> items{{StorageKind::Images,
                              platform.engine().kind == RuntimeKind::Docker
                                  ? Tr::tr("Docker's images, of all accounts")
                                  : Tr::tr("Your images"),
                              std::max<qint64>(total - old, 0), Safety::Managed}};
    if (!cleanup.oldImages.isEmpty()) {
        items.append({StorageKind::OldImages,
                      Tr::tr("Old images that no run needs: %1").arg(cleanup.oldImages.size()), old,
                      Safety::Safe, cleanup.oldImages});
    }
    if (cleanup.cacheSize > 0)
        items.append(
            {StorageKind::Cache, Tr::tr("Shipping cache"), cleanup.cacheSize, Safety::Safe});
    return items;
}

/// Gives whether everything could be looked at.
Result<bool> checkRun(StorageItem &item, const Run &run, const StorageQuery &query,
                      const Context &context)
{
    const RunRef subject{query.machine, run};
    TD_TRY(server, RunResults(subject).list(context));
    QList<Output> outputs = outputsOf(server.entries, {});
    for (const Output &output : std::as_const(outputs))
        item.checkpointBytes += output.isCheckpoint ? output.entry.size : 0;
    TD_TRY(lacking,
           withoutCopies(query.settings, subject, server.entries, std::move(outputs), context));
    item.onlyThere = countFiles(lacking);
    // Asking the engine is slow, and matters only if the run would otherwise be called safe.
    if (item.onlyThere.files > 0 || run.mayGoOn())
        return !server.problem;
    TD_TRY(strays, diagnosis::findStrays(*query.machine, run, context, diagnosis::StrayScope::All));
    for (const diagnosis::Stray &stray :
         strays.needRescue() ? strays.items : QList<diagnosis::Stray>()) {
        item.onlyThere.files += std::max<qsizetype>(stray.files.count('\0'), 1);
        item.onlyThere.bytes += stray.size;
    }
    return !server.problem && strays.unmeasured == 0;
}

Result<bool> checkDataset(StorageItem &item, Host &host, const Account &account,
                          const Context &context)
{
    TD_TRY(written, listDatasetWrites(host, writableFolder(account, item.keys.first()), context));
    for (const FileEntry &file : std::as_const(written)) {
        if (file.type != FileEntry::Type::Folder)
            item.onlyThere = {item.onlyThere.files + 1, item.onlyThere.bytes + file.size};
    }
    return true;
}

Result<> removeDataset(Machine &machine, const StorageItem &item, const Context &context)
{
    TD_TRY(account, machine.account(context));
    TD_TRY(runs, listRuns(machine, context));
    if (isDatasetInUse(item, account, runs)) {
        return Error{ErrorCode::Busy, Tr::tr("A run is using the dataset %1.").arg(item.name),
                     Tr::tr("Wait for its end, or stop it.")};
    }
    const QString store = snapshotStoreOf(account);
    const QString folder = writableFolder(account, item.keys.first());
    const Command command =
        item.kind != StorageKind::WritableDataset
            ? Command{"rm", "-f", "--", store + u"/latest/"_s + item.keys.first()}
            : Command::script(R"(find "$1" -type d ! -perm -u+rwx -exec chmod u+rwx {} \;
rm -rf -- "$1.sent" "$1.linked" "$1")",
                              {folder});
    TD_TRY(exit, machine.host().run(command, context));
    if (!exit.ok()) {
        return commandFailed(
            command, exit, Tr::tr("Cannot remove the dataset %1.").arg(item.name),
            Tr::tr("Some files may belong to another account. The details name them."));
    }
    return tidySnapshots(machine.host(), store, context);
}

} // namespace

QString StorageItem::kindTitle() const
{
    return QStringList{Tr::tr("Runs"),     Tr::tr("Snapshots"), Tr::tr("Datasets"),
                       Tr::tr("Datasets"), Tr::tr("Images"),    Tr::tr("Images"),
                       Tr::tr("Caches"),   Tr::tr("Models")}
        .at(qsizetype(kind));
}

QString StorageItem::safetyText() const
{
    switch (safety) {
    case Safety::Unchecked:
        return Tr::tr("Checking…");
    case Safety::Safe:
        return kind == StorageKind::Run ? Tr::tr("Safe: its files are on this computer")
               : kind == StorageKind::Dataset || kind == StorageKind::WritableDataset
                   ? Tr::tr("Safe while you have the original")
                   : Tr::tr("Safe to remove");
    case Safety::OnlyThere:
        return Tr::tr("Only on the server: %1").arg(onlyThere.toText());
    case Safety::Unsure:
        return Tr::tr("Not all of it can be checked");
    case Safety::InUse:
        return Tr::tr("In use");
    case Safety::Managed:
        break;
    }
    return kind == StorageKind::Images ? Tr::tr("See the Images page")
                                       : Tr::tr("Goes with the runs");
}

Result<Storage> surveyStorage(const StorageQuery &query,
                              const std::function<void(const Storage &)> &publish,
                              const Context &context)
{
    Machine &machine = *query.machine;
    TD_TRY(account, machine.account(context));
    TD_TRY(runs, listRuns(machine, context));
    TD_TRY(measured,
           machine.host().run(Command::script(Script::load("storage-survey"),
                                              {account.runRoot, snapshotStoreOf(account)}),
                              context));
    Storage storage = parseSurvey(measured.output, account, runs);
    std::ranges::stable_sort(storage.items, std::greater(), &StorageItem::bytes);
    publish(storage);

    Clock::time_point published = Clock::now();
    for (qsizetype index = 0; index < storage.items.size(); ++index) {
        StorageItem &item = storage.items[index];
        if (!item.run && item.safety != Safety::Unchecked)
            continue;
        const Result<bool> sawAll = item.run ? checkRun(item, *item.run, query, context.quiet())
                                             : checkDataset(item, machine.host(), account, context);
        TD_CHECK(context.checkStop());
        if (!sawAll && mayPass(sawAll.error()))
            return sawAll.error();
        if (item.safety == Safety::Unchecked) {
            item.safety = item.onlyThere.files > 0 ? Safety::OnlyThere
                          : sawAll.value_or(false) ? Safety::Safe
                                                   : Safety::Unsure;
        }
        if (Clock::now() - published > std::chrono::seconds(1)) {
            publish(storage);
            published = Clock::now();
        }
    }
    publish(storage);
    if (const auto images = surveyImages(query, context))
        storage.items += *images;
    else
        context.report->warning(images.error());
    return storage;
}

Result<> removeStorageItem(Machine &machine, const StorageItem &item, const Context &context)
{
    if (item.kind == StorageKind::Cache)
        return clearShipCache(machine, context);
    if (item.kind == StorageKind::OldImages)
        TD_CHECK(clearOldImages(machine, item.keys, context));
    if (item.kind == StorageKind::Dataset || item.kind == StorageKind::WritableDataset ||
        item.kind == StorageKind::Model)
        return removeDataset(machine, item, context);
    return {};
}

} // namespace td

#include "core/launch/Uploads.h"

#include "core/base/Files.h"
#include "core/launch/Overlay.h"
#include "core/run/RunCode.h"
#include "core/run/RunList.h"
#include "core/snapshot/CodeFolder.h"
#include "core/snapshot/WritableDataset.h"

#include <QDir>
#include <QTemporaryDir>

namespace td {
namespace {

/// Sends the same snapshot to each server. If a file changes meanwhile, it starts over with a new
/// one.
Result<SnapshotReport> sendToAll(const Staged &staged, LocalSnapshot &source,
                                 const std::function<Result<LocalSnapshot>()> &readAgain,
                                 const std::function<Result<SnapshotReport>(qsizetype rank)> &send)
{
    constexpr int kTries = 3;
    SnapshotReport total;
    int tries = 1;
    for (qsizetype rank = 0; rank < staged.servers.size();) {
        const Result<SnapshotReport> sent = send(rank);
        if (sent) {
            total = {total.changes ? total.changes : sent->changes,
                     total.bytesSent + sent->bytesSent};
            ++rank;
            continue;
        }
        if (sent.error().reason != Reason::SourceChanged || ++tries > kTries)
            return sent;
        TD_TRY(newer, readAgain());
        source = newer;
        rank = 0;
    }
    return total;
}

QString describeUpload(const QString &name, const Snapshot &snapshot, const SnapshotReport &report)
{
    const QString what = !report.changes             ? formatFileCount(snapshot.fileCount())
                         : report.changes->isEmpty() ? Tr::tr("unchanged")
                                                     : describeChanges(*report.changes);
    return report.bytesSent == 0
               ? Tr::tr("%1: %2.").arg(name, what)
               : Tr::tr("%1: %2; sent %3.").arg(name, what, formatBytes(report.bytesSent));
}

/// Puts what the image's build has left into a tree of the store, unless it is there.
Result<> provideImageFiles(const LaunchFacts &facts, Machine &server, const SnapshotStore &store,
                           const Context &context)
{
    if (!facts.code || facts.code->imageFiles.isEmpty())
        return {};
    const QString tree = facts.codeTrees().first();
    const Command look = Command::script(
        R"(echo "${1##*/}" >"$2"; find "$1" -mindepth 1 -print -quit)",
        {tree, latestSnapshotFile(store.path(), u"image "_s + facts.projectFolder)});
    TD_TRY(found, server.host().run(look, context));
    if (!found.output.isEmpty())
        return {};
    context.report->status(
        Tr::tr("Taking over what the build has left in %1…").arg(facts.workDir()));
    TD_TRY(runtime, server.runtime(context));
    return runtime->copyFromImage({facts.image.id, facts.workDir(), facts.code->imageFiles}, tree,
                                  store.path() + u"/work/"_s + randomHex(12), context);
}

enum class DatasetUse { None, Reading, Writing };

/// What the runs that have not ended do with a dataset's folder.
Result<DatasetUse> findDatasetUse(Machine &server, const QString &folder, const Context &context)
{
    TD_TRY(runs, listRuns(server, context));
    DatasetUse use = DatasetUse::None;
    for (const Run &run : std::as_const(runs)) {
        const qsizetype index = run.record.datasetSources.indexOf(folder);
        const Json &datasets = member(run.record.spec, "datasets");
        if (index < 0 || !run.mayGoOn())
            continue;
        const bool writes = datasets.is_array() && index < std::ssize(datasets) &&
                            isTrue(member(datasets[size_t(index)], "writable"));
        use = std::max(use, writes ? DatasetUse::Writing : DatasetUse::Reading);
    }
    return use;
}

Result<SnapshotReport> sendDataset(const Staged &staged, qsizetype rank, qsizetype index,
                                   const LocalSnapshot &source, const Context &context)
{
    Machine &server = *staged.servers[rank];
    const LaunchFacts &facts = staged.facts[rank];
    if (server.host().isLocal())
        return SnapshotReport();
    const QString folder = facts.datasetFolders[index];
    if (facts.spec.datasets[index].writable) {
        TD_TRY(use, findDatasetUse(server, folder, context));
        return mirrorWritableDataset(server.host(), source, {folder, use != DatasetUse::None},
                                     context);
    }
    const auto formerCopy = [&] {
        const auto use = findDatasetUse(server, folder, context);
        return use && *use != DatasetUse::Writing ? folder : QString();
    };
    return staged.stores[rank]->send(source, {datasetOriginKey(folder), formerCopy}, context);
}

} // namespace

SnapshotOrigin originOfCode(const LocalSnapshot &code)
{
    return {u"code "_s + code.folder};
}

void noteVersions(Staged &staged, const LocalFiles &files)
{
    for (qsizetype rank = 0; rank < staged.facts.size(); ++rank) {
        LaunchFacts &facts = staged.facts[rank];
        facts.git = files.git;
        if (files.code) {
            CodeFacts &code = facts.code ? *facts.code : facts.code.emplace();
            code.snapshot = files.code->snapshot;
            code.folder = files.code->folder;
            code.patch = files.patch;
        }
        facts.datasetVersions = QStringList(facts.datasetSources.size());
        if (staged.servers[rank]->host().isLocal())
            continue;
        for (const auto &[index, version] : files.datasets.asKeyValueRange()) {
            facts.datasetVersions[index] = version.snapshot.id();
            if (!facts.spec.datasets[index].writable)
                facts.datasetSources[index] =
                    snapshotTree(snapshotStoreOf(facts.account), version.snapshot.id());
        }
    }
}

Result<QString> sendCode(Staged &staged, LocalFiles &files, const LaunchRequest &request,
                         const Context &context)
{
    if (!files.code)
        return QString();
    LocalSnapshot &code = *files.code;
    const std::optional<RunRef> repeated = repeatsCode(request) ? request.repeated : std::nullopt;
    std::optional<QTemporaryDir> relay;
    const auto send = [&](qsizetype rank) -> Result<SnapshotReport> {
        SnapshotStore &store = *staged.stores[rank];
        if (!repeated)
            return store.send(code, originOfCode(code), context);
        const Result<SnapshotReport> linked = store.send(code, {u"repeat"_s}, context);
        if (linked || linked.error().code != ErrorCode::NotFound || relay)
            return linked;
        code.folder = relay.emplace(cacheFolder(u"relay"_s) + u"/XXXXXX"_s).path();
        TD_CHECK(restoreRunCode(*repeated->machine, repeated->run, code.folder, context));
        return store.send(code, {u"repeat"_s}, context);
    };
    const auto readAgain = [&] {
        return repeated ? code : snapshotCode(request.project, context.quiet());
    };
    TD_TRY(report, sendToAll(staged, code, readAgain, send));
    noteVersions(staged, files);
    for (qsizetype rank = 0; rank < staged.servers.size(); ++rank) {
        LaunchFacts &facts = staged.facts[rank];
        TD_CHECK(provideImageFiles(facts, *staged.servers[rank], *staged.stores[rank], context));
        TD_TRY(works, canOverlay(facts, *staged.servers[rank], *staged.stores[rank], context));
        if (facts.code)
            facts.code->isOverlay = works;
    }
    if (repeated)
        return Tr::tr("The code is that of %1.").arg(repeated->run.record.name);
    return describeUpload(Tr::tr("Code"), code.snapshot, report);
}

Result<QString> sendDatasets(Staged &staged, LocalFiles &files, const Context &context)
{
    QStringList sentences;
    for (const qsizetype index : files.datasets.keys()) {
        LocalSnapshot &source = files.datasets[index];
        const QString folder = source.folder;
        TD_TRY(report, sendToAll(
                           staged, source, [&] { return snapshotDataset(folder, context.quiet()); },
                           [&](qsizetype rank) {
                               return sendDataset(staged, rank, index, source, context);
                           }));
        sentences.append(describeUpload(QDir(folder).dirName(), source.snapshot, report));
    }
    noteVersions(staged, files);
    return sentences.isEmpty() ? Tr::tr("There is no local dataset to upload.")
                               : sentences.join(u' ');
}

void notePretrained(Staged &staged, const QList<Pretrained> &items)
{
    for (LaunchFacts &facts : staged.facts) {
        for (const Pretrained &item : items) {
            facts.pretrained.append(
                {snapshotTree(snapshotStoreOf(facts.account), item.files.snapshot.id()), item.file,
                 item.at, item.isModel});
        }
    }
}

Result<QString> sendPretrained(Staged &staged, const QList<Pretrained> &items,
                               const Context &context)
{
    QStringList sentences;
    for (const Pretrained &item : items) {
        SnapshotReport total;
        for (const std::shared_ptr<SnapshotStore> &store : std::as_const(staged.stores)) {
            TD_TRY(sent, store->send(item.files, {item.originKey}, context));
            total = {sent.changes, total.bytesSent + sent.bytesSent};
        }
        sentences.append(describeUpload(item.title, item.files.snapshot, total));
    }
    notePretrained(staged, items);
    return sentences.join(u' ');
}

} // namespace td

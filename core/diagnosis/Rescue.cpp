#include "core/diagnosis/Rescue.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/diagnosis/Changes.h"
#include "core/run/RunActions.h"
#include "core/run/RunOutputs.h"
#include "core/runtime/docker/Aftermath.h"
#include "core/snapshot/WritableDataset.h"

#include <QDir>
#include <QRegularExpression>

namespace td::diagnosis {
namespace {

constexpr qint64 kBigStray = 10 * kMiB;
constexpr qsizetype kMostMeasured = 50;

constexpr const char *kFindRescued =
    R"sh(cd -- "$1" && read -r name <"$2" && [ -d "outputs/$name" ] && echo "$name")sh";

/// The file in a run's folder that names the copy.
QString markerOf(StrayScope scope)
{
    return scope == StrayScope::All ? u"rescued-all"_s : u"rescued"_s;
}

Result<QString> findRescued(Host &host, const Run &run, StrayScope scope, const Context &context)
{
    TD_TRY(found, host.run(Command::script(kFindRescued, {run.folder, markerOf(scope)}), context));
    return QString::fromUtf8(found.output).trimmed();
}

Result<QList<Change>> changesOf(const Docker &docker, const QString &container, StrayScope scope,
                                const Context &context)
{
    TD_TRY(written, readWrittenPaths(docker, container, context));
    QList<Change> changes = findChanges(written.listing, written.mounts, written.workDir);
    if (scope == StrayScope::Notable && written.size >= 0 && written.size < kBigStray)
        changes.removeIf([](const Change &change) { return !change.holdsResults; });
    return changes;
}

Result<Strays> measure(const Docker &docker, const Task &container, const QList<Change> &changes,
                       const Context &context)
{
    QList<PathToMeasure> paths;
    for (const Change &change : changes.mid(0, kMostMeasured))
        paths.append({change.path, change.isFolder ? kGiB : 64 * kKiB});
    TD_TRY(sizes, measurePaths(docker, container.id, paths, context));
    Strays strays;
    for (qsizetype index = 0; index < changes.size(); ++index) {
        const Change &change = changes[index];
        const auto [hasFiles, bytes, sawAll, modified] = sizes.value(index);
        // A file that the account was given before the start counts as changed too.
        if (change.isOfImage && modified.isValid() && modified.secsTo(container.created) > 0)
            continue;
        Stray stray{change.path, bytes, sawAll || (hasFiles && !change.isFolder)};
        stray.isNotable = bytes >= kBigStray || (change.holdsResults && (hasFiles || !sawAll));
        if (stray.isNotable || hasFiles || !sawAll)
            strays.items.append(stray);
    }
    return strays;
}

/// Groups what a run has written into a mounted folder as the container's own changes are grouped.
QList<Stray> straysIn(const QString &folder, const QString &at, const Listing &written)
{
    const QByteArray prefix = at.toUtf8() + '/';
    QByteArray asDiff;
    for (const FileEntry &entry : written)
        asDiff += "A " + prefix + entry.path + '\n';
    QList<Stray> strays;
    for (const Change &change : findChanges(asDiff, {}, at)) {
        Stray stray{.path = change.path, .isSizeExact = true, .folder = folder, .mountedAt = at};
        const QByteArray top = change.path.toUtf8().mid(prefix.size());
        const FileEntry *single = change.isFolder ? nullptr : findEntry(written, top);
        for (const FileEntry &entry : single ? Listing{*single} : entriesBelow(written, top)) {
            if (entry.type == FileEntry::Type::File) {
                stray.size += entry.size;
                stray.files += entry.path + '\0';
            }
        }
        stray.isNotable = stray.size >= kBigStray || change.holdsResults;
        if (!stray.files.isEmpty())
            strays.append(stray);
    }
    return strays;
}

Result<QList<Stray>> straysAmongCode(Host &host, const Run &run, const Context &context)
{
    const std::optional<RunCode> &code = run.record.code;
    if (!code || code->holdsResults)
        return QList<Stray>();
    TD_TRY(written, listWrittenFiles(host, run, context));
    return straysIn(run.workingFolder(), code->at, written.entries);
}

/// Runs share an uploaded dataset's folder, so a file counts for the one that ran at its time.
Result<QList<Stray>> straysInDatasets(Host &host, const Run &run, const Context &context)
{
    const std::optional<Ending> ending = run.ending();
    const qint64 from = run.startTime().toSecsSinceEpoch();
    const qint64 until =
        ending ? ending->finished.toSecsSinceEpoch() + 1 : std::numeric_limits<qint64>::max();
    const Json &datasets = member(run.record.spec, "datasets");
    QList<Stray> strays;
    for (qsizetype index = 0; datasets.is_array() && index < std::ssize(datasets); ++index) {
        const Json &dataset = datasets[size_t(index)];
        if (!isTrue(member(dataset, "writable")) || !run.startTime().isValid() ||
            run.record.datasetVersions.value(index).isEmpty())
            continue;
        const QString folder = run.record.datasetSources.value(index);
        TD_TRY(written, listDatasetWrites(host, folder, context));
        retainFiles(written, [&](const FileEntry &file) {
            const qint64 time = file.modifiedNs / kNsPerSecond;
            return file.type == FileEntry::Type::File && time >= from && time <= until &&
                   !file.path.endsWith(".cache");
        });
        const QDir workDir(run.record.code.value_or(RunCode{{}, u"/"_s}).at);
        const QString at = QDir::cleanPath(workDir.filePath(textOf(member(dataset, "at"))));
        for (Stray &stray : straysIn(folder, at, written)) {
            stray.isNotable = true;
            strays.append(stray);
        }
    }
    return strays;
}

/// Copies strays into `stage`/files, each under its path in the container.
Result<CopyFailures> stageStrays(Machine &machine, const Run &run, const QList<Stray> &strays,
                                 const QString &stage, const Context &context)
{
    QStringList inContainer;
    QMap<QString, QList<Stray>> byFolder;
    for (const Stray &stray : strays) {
        if (stray.folder.isEmpty())
            inContainer.append(stray.path);
        else
            byFolder[stray.folder].append(stray);
    }
    CopyFailures failures;
    if (!inContainer.isEmpty()) {
        TD_TRY(docker, machine.docker(context));
        TD_TRY(failed, copyPathsOut(docker, run.training->id, inContainer, stage, context));
        failures = failed;
    }
    for (const auto &[folder, group] : byFolder.asKeyValueRange()) {
        QByteArray files;
        QStringList paths;
        for (const Stray &stray : std::as_const(group)) {
            files += stray.files;
            paths.append(stray.path);
        }
        // A later run may change a dataset's file, and with it every hard link.
        const Command copy = Command::script(
            R"(mkdir -p -- "$2" && cd -- "$1" && xargs -0 cp -Pp "$3" --parents -t "$2" --)",
            {folder, stage + u"/files"_s + QDir::cleanPath(u'/' + group.first().mountedAt),
             folder == run.workingFolder() ? "--link" : "--reflink=auto"});
        TD_TRY(exit, machine.host().feed(copy, files, context));
        if (!exit.ok())
            failures = {failures.paths + paths, lastLines(exit.errors, 10)};
    }
    return failures;
}

} // namespace

QString Stray::describe() const
{
    const QString shown = withoutControls(path).replace(u'\n', u' ');
    if (isSizeExact)
        return u"%1 (%2)"_s.arg(shown, formatBytes(size));
    return size > 0 ? Tr::tr("%1 (at least %2)").arg(shown, formatBytes(size)) : shown;
}

Result<Strays> findStrays(Machine &machine, const Run &run, const Context &context,
                          StrayScope scope)
{
    Host &host = machine.host();
    Strays strays;
    if (run.training && run.training->state != TaskState::Created &&
        keepsContainers(run.record.runtime)) {
        TD_TRY(docker, machine.docker(context));
        TD_TRY(changes, changesOf(docker, run.training->id, scope, context));
        TD_TRY(measured,
               changes.isEmpty() ? Strays() : measure(docker, *run.training, changes, context));
        strays = measured;
        // In a Live, people also install packages, and their tools keep histories and settings.
        static const QRegularExpression ofTools(
            uR"(/\.|-packages\b|\A/(usr|etc|var|opt/conda)(/|\z))"_s);
        const QString &workDir = run.training->workDir;
        strays.items.removeIf([&](const Stray &stray) {
            const bool isAmongCode = workDir.size() > 1 && isWithin(stray.path, workDir);
            return run.isLive() && !isAmongCode && stray.path.contains(ofTools);
        });
    }
    if (run.isInCharge()) {
        TD_TRY(amongCode, straysAmongCode(host, run, context));
        // A live run is asked again and again, and a dataset may be huge.
        TD_TRY(inDatasets, run.isAlive() && scope == StrayScope::Notable
                               ? QList<Stray>()
                               : straysInDatasets(host, run, context));
        strays.items = amongCode + inDatasets + strays.items;
    }
    std::ranges::stable_partition(strays.items, &Stray::isNotable);
    if (scope == StrayScope::Notable) {
        strays.unmeasured = std::ranges::count_if(strays.items, [](const Stray &stray) {
            return !stray.isNotable && !stray.isSizeExact;
        });
        strays.items.removeIf([](const Stray &stray) { return !stray.isNotable; });
    }
    if (strays.items.isEmpty())
        return strays;
    TD_TRY(all, findRescued(host, run, StrayScope::All, context));
    TD_TRY(notable, all.isEmpty() ? findRescued(host, run, StrayScope::Notable, context) : all);
    const bool hasSmallOnesLeft = all.isEmpty() && !strays.items.last().isNotable;
    if (hasSmallOnesLeft && !notable.isEmpty())
        strays.items.removeIf(std::mem_fn(&Stray::isNotable));
    strays.rescuedTo = hasSmallOnesLeft ? QString() : notable;
    return strays;
}

Result<Strays> rescueStrays(Machine &machine, const Run &run, const Context &context,
                            StrayScope scope)
{
    if (!run.isInCharge())
        return readOnly(run);
    if (!run.training && !run.record.code) {
        return Error{
            ErrorCode::NotFound,
            Tr::tr("The container of %1 was removed, and its files with it.").arg(run.record.name),
            Tr::tr("Its outputs can still be downloaded.")};
    }
    if (run.isAlive()) {
        return Error{ErrorCode::Busy, Tr::tr("%1 may still be writing.").arg(run.record.name),
                     Tr::tr("Wait for its end, or stop it. Its files stay until you delete it.")};
    }
    TD_CHECK(reclaimOutputs(machine, run, context));
    TD_TRY(strays, findStrays(machine, run, context, scope));
    if (!strays.needRescue())
        return strays;

    const QString stage = run.folder + u"/.rescue-"_s + randomHex(8);
    const auto cleanUp = qScopeGuard(
        [&] { (void)machine.host().run({"rm", "-rf", "--", stage}, context.uncancellable()); });
    TD_TRY(shortfall, stageStrays(machine, run, strays.items, stage, context));
    const QStringList &failed = shortfall.paths;
    const QString advice = Tr::tr("Check the free space and your quota on %1. The container has "
                                  "them until you delete the run.")
                               .arg(machine.name());
    if (failed.size() == strays.items.size()) {
        return Error{ErrorCode::Failed, Tr::tr("Cannot copy the files out of the container."),
                     advice, shortfall.reason};
    }
    const Command command =
        Command::script(Script::load("place-rescued"),
                        {run.folder, stage, failed.isEmpty() ? markerOf(scope) : QString()});
    TD_TRY(exit, machine.host().run(command, context.uncancellable()));
    if (!exit.ok()) {
        return commandFailed(command, exit, Tr::tr("Cannot write to %1.").arg(run.outputsFolder()),
                             advice);
    }
    strays.rescuedTo = QString::fromUtf8(exit.output).trimmed();
    if (failed.isEmpty())
        return strays;
    return Error{ErrorCode::Failed,
                 Tr::tr("Cannot copy %1. The rest is in “%2” among the outputs.")
                     .arg(failed.mid(0, 3).join(u", "), strays.rescuedTo),
                 advice, shortfall.reason};
}

} // namespace td::diagnosis

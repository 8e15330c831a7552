#include "core/diagnosis/Rescue.h"

#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/diagnosis/Changes.h"
#include "core/run/RunActions.h"
#include "core/run/RunOutputs.h"
#include "core/runtime/docker/Aftermath.h"

#include <QDir>

namespace td::diagnosis {
namespace {

constexpr qint64 kBigStray = 10 * kMiB;
constexpr qsizetype kMostMeasured = 50;

constexpr const char *kFindRescued =
    R"sh(cd -- "$1" && read -r name <rescued && [ -d "outputs/$name" ] && echo "$name")sh";

Result<QList<Change>> changesOf(const Docker &docker, const QString &container,
                                const Context &context)
{
    TD_TRY(written, readWrittenPaths(docker, container, context));
    QList<Change> changes = findChanges(written.listing, written.mounts, written.workDir);
    if (written.size >= 0 && written.size < kBigStray)
        changes.removeIf([](const Change &change) { return !change.holdsResults; });
    return changes;
}

Result<Strays> measure(const Docker &docker, const QString &container, const QList<Change> &changes,
                       const Context &context)
{
    QList<PathToMeasure> paths;
    for (const Change &change : changes.mid(0, kMostMeasured))
        paths.append({change.path, change.isFolder ? kGiB : 64 * kKiB});
    TD_TRY(sizes, measurePaths(docker, container, paths, context));
    Strays strays;
    for (qsizetype index = 0; index < changes.size(); ++index) {
        const Change &change = changes[index];
        const auto [hasFiles, bytes, sawAll] = sizes.value(index);
        const Stray stray{change.path, bytes, sawAll || (hasFiles && !change.isFolder)};
        if (stray.size >= kBigStray || (change.holdsResults && (hasFiles || !sawAll)))
            strays.items.append(stray);
        else if (!stray.isSizeExact)
            ++strays.unmeasured;
    }
    return strays;
}

Result<QList<Stray>> straysAmongCode(Host &host, const Run &run, const Context &context)
{
    const std::optional<RunCode> &code = run.record.code;
    if (!code || code->holdsResults)
        return QList<Stray>();
    TD_TRY(written, listWrittenFiles(host, run, context.quiet()));
    const QByteArray prefix = code->at.toUtf8() + '/';
    QByteArray asDiff;
    for (const FileEntry &entry : std::as_const(written))
        asDiff += "A " + prefix + entry.path + '\n';
    QList<Stray> strays;
    for (const Change &change : findChanges(asDiff, {}, code->at)) {
        Stray stray{change.path, 0, true};
        const QByteArray top = change.path.toUtf8().mid(prefix.size());
        for (auto entry =
                 std::ranges::lower_bound(std::as_const(written), top, {}, &FileEntry::path);
             entry != written.cend() && entry->path.startsWith(top); ++entry) {
            if (entry->type == FileEntry::Type::File &&
                (entry->path == top || entry->path[top.size()] == '/')) {
                stray.size += entry->size;
                stray.workingFiles += entry->path + '\0';
            }
        }
        if (stray.size >= kBigStray || (change.holdsResults && !stray.workingFiles.isEmpty()))
            strays.append(stray);
    }
    return strays;
}

/// Copies strays into `stage`/files, each under its path in the container.
Result<CopyFailures> stageStrays(Machine &machine, const Run &run, const QList<Stray> &strays,
                                 const QString &stage, const Context &context)
{
    QStringList inContainer;
    QStringList amongCode;
    QByteArray workingFiles;
    for (const Stray &stray : strays) {
        (stray.workingFiles.isEmpty() ? inContainer : amongCode).append(stray.path);
        workingFiles += stray.workingFiles;
    }
    CopyFailures failures;
    if (!inContainer.isEmpty()) {
        TD_TRY(docker, machine.docker(context));
        TD_TRY(failed, copyPathsOut(docker, run.training->id, inContainer, stage, context));
        failures = failed;
    }
    if (amongCode.isEmpty())
        return failures;
    const QString target = QDir::cleanPath(u'/' + run.record.code.value_or(RunCode()).at);
    const Command link =
        Command::script(R"(mkdir -p -- "$2" && cd -- "$1" && xargs -0 cp -Pl --parents -t "$2" --)",
                        {run.workingFolder(), stage + u"/files"_s + target});
    TD_TRY(exit, machine.host().feed(link, workingFiles, context));
    if (!exit.ok())
        failures = {failures.paths + amongCode, lastLines(exit.errors, 10)};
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

Result<Strays> findStrays(Machine &machine, const Run &run, const Context &context)
{
    Strays strays;
    if (run.training && run.training->state != TaskState::Created) {
        TD_TRY(docker, machine.docker(context));
        TD_TRY(changes, changesOf(docker, run.training->id, context));
        TD_TRY(measured,
               changes.isEmpty() ? Strays() : measure(docker, run.training->id, changes, context));
        strays = measured;
    }
    TD_TRY(amongCode,
           run.isInCharge() ? straysAmongCode(machine.host(), run, context) : QList<Stray>());
    strays.items = amongCode + strays.items;
    if (strays.items.isEmpty())
        return strays;
    TD_TRY(rescued, machine.host().run(Command::script(kFindRescued, {run.folder}), context));
    strays.rescuedTo = QString::fromUtf8(rescued.output).trimmed();
    return strays;
}

Result<Strays> rescueStrays(Machine &machine, const Run &run, const Context &context)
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
    TD_TRY(strays, findStrays(machine, run, context));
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
    const Command command = Command::script(
        Script::load("place-rescued"), {run.folder, stage, failed.isEmpty() ? "whole" : "partial"});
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

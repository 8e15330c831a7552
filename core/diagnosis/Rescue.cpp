#include "core/diagnosis/Rescue.h"

#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/diagnosis/Changes.h"
#include "core/run/RunActions.h"
#include "core/runtime/docker/Aftermath.h"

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
    if (!run.training || run.training->state == TaskState::Created)
        return Strays{};
    TD_TRY(docker, machine.docker(context));
    TD_TRY(changes, changesOf(docker, run.training->id, context));
    if (changes.isEmpty())
        return Strays{};
    TD_TRY(strays, measure(docker, run.training->id, changes, context));
    TD_TRY(rescued, machine.host().run(Command::script(kFindRescued, {run.folder}), context));
    strays.rescuedTo = QString::fromUtf8(rescued.output).trimmed();
    return strays;
}

Result<Strays> rescueStrays(Machine &machine, const Run &run, const Context &context)
{
    if (!run.isInCharge())
        return readOnly(run);
    if (!run.training) {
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

    TD_TRY(docker, machine.docker(context));
    const QString stage = run.folder + u"/.rescue-"_s + randomHex(8);
    const auto cleanUp = qScopeGuard(
        [&] { (void)machine.host().run({"rm", "-rf", "--", stage}, context.uncancellable()); });
    QStringList paths;
    for (const Stray &stray : std::as_const(strays.items))
        paths.append(stray.path);
    TD_TRY(shortfall, copyPathsOut(docker, run.training->id, paths, stage, context));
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

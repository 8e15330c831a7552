#include "core/diagnosis/Rescue.h"

#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/diagnosis/Changes.h"
#include "core/run/RunActions.h"

namespace td::diagnosis {
namespace {

constexpr qint64 kBigStray = 10 * kMiB;
constexpr qsizetype kMostMeasured = 50;

// A stopped container shows sizes only in an archive. A file's is in its first block, and a huge
// folder is not read to its end. Prints the number of files, their bytes, and tar's exit code.
constexpr const char *kMeasure = R"sh(container=$1; shift
while [ $# -gt 0 ]; do
    run docker cp "$container:$2" - 2>/dev/null | head -c "$1" |
        { tar --numeric-owner -tvf - 2>/dev/null; echo "end . $?"; } | {
        files=0 bytes=0
        while read -r mode _ size _; do
            case $mode in
            -*) files=$((files + 1)) bytes=$((bytes + size));;
            end) echo "$files $bytes $size";;
            esac
        done
    }
    shift 2
done)sh";

constexpr const char *kFindRescued =
    R"sh(cd -- "$1" && read -r name <rescued && [ -d "outputs/$name" ] && echo "$name")sh";

// tar runs as the account, in a new folder that the container never saw. Links go before the next
// path is unpacked, so none can be followed. Prints a 1 for each that has arrived, else a 0.
constexpr const char *kCopyStrays = R"sh(container=$1 stage=$2; shift 2
for path; do
    copy=$stage/files$path
    mkdir -p -- "${copy%/*}" && rm -f -- "$stage/failed" &&
        { run docker cp "$container:$path" - || : >"$stage/failed"; } |
        tar -xf - --no-same-owner --no-same-permissions -C "${copy%/*}" &&
        [ ! -e "$stage/failed" ]
    status=$?
    [ -L "$copy" ] || chmod -R u+rwX,ug-s -- "$copy"
    if [ $status = 0 ] && find "$copy" ! -type d ! -type f -exec rm -f -- {} +; then
        printf 1
    else
        rm -rf -- "$copy" || exit
        printf 0
    fi
done)sh";

// The code may have left anything under that name, such as a link.
constexpr const char *kHandOver = R"sh(cd -- "$1" || exit
name=rescued number=1
while [ -e "outputs/$name" ] || [ -L "outputs/$name" ]; do name=rescued-$((number += 1)); done
mv -- "$2/files" "outputs/$name" || exit
[ "$3" = partial ] || echo "$name" >rescued
echo "$name")sh";

Result<Exit> runWithDocker(const Docker &docker, const char *script, const QStringList &parameters,
                           const Context &context)
{
    TD_TRY(process, docker.startScript(script, parameters, StreamMode::Plain, context));
    return process->finish(context.stop);
}

Result<QList<Change>> changesOf(const Docker &docker, const QString &container,
                                const Context &context)
{
    const QString failure =
        Tr::tr("Docker on %1 cannot list what the container has written.").arg(docker.hostName());
    TD_TRY(diff, docker.call({"docker", "diff", "--", container}, failure, context));
    const QString format =
        uR"({"size":{{json .SizeRw}},"mounts":{{json .Mounts}},"work":{{json .Config.WorkingDir}}})"_s;
    TD_TRY(inspected, docker.call({"docker", "container", "inspect", "--size", "--format", format,
                                   "--", container},
                                  failure, context));
    const Json json = parseJson(inspected);
    QStringList mounts;
    for (const Json &mount : member(json, "mounts"))
        mounts.append(textOf(member(mount, "Destination")));
    QList<Change> changes = findChanges(diff, mounts, textOf(member(json, "work")));
    if (const qint64 written = numberOf(member(json, "size")); written >= 0 && written < kBigStray)
        changes.removeIf([](const Change &change) { return !change.holdsResults; });
    return changes;
}

Result<Strays> measure(const Docker &docker, const QString &container, const QList<Change> &changes,
                       const Context &context)
{
    QStringList parameters{container};
    for (const Change &change : changes.mid(0, kMostMeasured))
        parameters << QString::number(change.isFolder ? kGiB : 64 * kKiB) << change.path;
    TD_TRY(exit, runWithDocker(docker, kMeasure, parameters, context));
    const QByteArrayList lines = exit.output.split('\n');

    Strays strays;
    for (qsizetype index = 0; index < changes.size(); ++index) {
        const Change &change = changes[index];
        const QByteArrayList numbers = lines.value(index).split(' ');
        const bool hasFiles = numbers.value(0).toInt() > 0;
        const bool sawAll = numbers.value(2) == "0";
        const Stray stray{change.path, numbers.value(1).toLongLong(),
                          sawAll || (hasFiles && !change.isFolder)};
        if (stray.size >= kBigStray || (change.holdsResults && (hasFiles || !sawAll)))
            strays.items.append(stray);
        else if (!stray.isSizeExact)
            ++strays.unmeasured;
    }
    return strays;
}

/// What could not be copied.
struct Shortfall
{
    QStringList paths;
    QString reason;
};

Result<Shortfall> copyStrays(const Docker &docker, const Run &run, const QList<Stray> &strays,
                             const QString &stage, const Context &context)
{
    constexpr qsizetype kBatch = 10;
    Shortfall shortfall;
    for (qsizetype first = 0; first < strays.size(); first += kBatch) {
        QStringList paths;
        for (const Stray &stray : strays.mid(first, kBatch))
            paths.append(stray.path);
        context.report->status(Tr::tr("Copying %1 out of the container…").arg(paths.first()));
        TD_TRY(exit, runWithDocker(docker, kCopyStrays,
                                   QStringList{run.training->id, stage} + paths, context));
        for (qsizetype index = 0; index < paths.size(); ++index) {
            if (exit.output.mid(index, 1) != "1")
                shortfall.paths.append(paths[index]);
        }
        if (!exit.errors.isEmpty())
            shortfall.reason = lastLines(exit.errors, 10);
    }
    return shortfall;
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
    if (!run.training || run.training->state == ContainerState::Created)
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
    TD_TRY(strays, findStrays(machine, run, context));
    if (!strays.needRescue())
        return strays;

    TD_TRY(docker, machine.docker(context));
    const QString stage = run.folder + u"/.rescue-"_s + randomHex(8);
    const auto cleanUp = qScopeGuard(
        [&] { (void)machine.host().run({"rm", "-rf", "--", stage}, context.uncancellable()); });
    TD_TRY(shortfall, copyStrays(docker, run, strays.items, stage, context));
    const QStringList &failed = shortfall.paths;
    const QString advice = Tr::tr("Check the free space and your quota on %1. The container has "
                                  "them until you delete the run.")
                               .arg(machine.name());
    if (failed.size() == strays.items.size()) {
        return Error{ErrorCode::Failed, Tr::tr("Cannot copy the files out of the container."),
                     advice, shortfall.reason};
    }
    const Command command =
        Command::script(kHandOver, {run.folder, stage, failed.isEmpty() ? "whole" : "partial"});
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

#include "core/run/Checkpoints.h"

#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/checkpoint/FileRole.h"
#include "core/checkpoint/Flaw.h"
#include "core/run/RunActions.h"
#include "core/run/RunList.h"
#include "core/run/RunLog.h"
#include "core/run/RunOutputs.h"
#include "core/ship/DesktopCache.h"

#include <QDir>
#include <QRegularExpression>
#include <QTemporaryDir>

namespace td {
namespace {

// Docker would follow a link as root, so one that leads out of the outputs does not count.
constexpr const char *kLocate = R"sh(cd -P -- "$1" && real=$(readlink -e -- "./$2") || exit
case $real in "$PWD"/*) printf '%s\0' "$PWD" "${real#"$PWD"/}" "$(stat -c %Y -- "$real")";;
*) exit 1;; esac)sh";

constexpr qint64 kSmallFile = 16 * kMiB;

// Large files are left to cp, which takes no space for them on some filesystems.
constexpr const char *kInherit = R"sh(cd -- "$1" || exit
target=$2; shift 2
tar --null --no-recursion -T - -cf - | tar -xf - -C "$target" &&
    cp -af --reflink=auto --parents -- "$@" "$target")sh";

bool isSmall(const FileEntry &entry)
{
    return entry.size < kSmallFile || entry.path.contains("tfevents");
}

Result<> relay(Machine &from, const Run &source, Machine &to, const Run &target,
               const std::function<void(Listing &)> &narrow, const Context &context)
{
    const QTemporaryDir here(desktopCache::folder() + u"/relay-XXXXXX"_s);
    if (!here.isValid()) {
        return Error{ErrorCode::NoSpace,
                     Tr::tr("Cannot make a folder in %1.").arg(desktopCache::folder()),
                     Tr::tr("Free some space on this computer, then try again.")};
    }
    TD_TRY(down, copyResults(from.host(), source, {.localFolder = here.path(), .narrow = narrow},
                             context));
    if (const auto problem = down.problem())
        return *problem;
    TD_TRY(up, syncFolders(to.host(), {Direction::Up, here.path(), target.outputsFolder().toUtf8()},
                           context));
    const auto problem = up.problem();
    return problem ? *problem : Result<>();
}

Result<> relayInherited(Machine &server, const FoundCheckpoint &from, const Run &run,
                        const Listing &files, const Context &context)
{
    bool hasChanged = false;
    const auto narrow = [&](Listing &listing) {
        hasChanged = hasChanged || std::ranges::any_of(files, [&listing](const FileEntry &file) {
                         const FileEntry *now = findEntry(listing, file.path);
                         return isSaved(roleOf(file)) && !isSmall(file) && (!now || *now != file);
                     });
        listing.removeIf(
            [&files](const FileEntry &entry) { return !findEntry(files, entry.path); });
    };
    TD_CHECK(relay(*from.elsewhere, from.run, server, run, narrow, context));
    if (!hasChanged)
        return {};
    return Error{ErrorCode::Busy,
                 Tr::tr("%1 changed while it was copied.").arg(from.checkpoint.path),
                 Tr::tr("Stop its run first, or choose a checkpoint that stays.")};
}

} // namespace

Result<FoundCheckpoint> findCheckpoint(Machine &server, const Checkpoint &wanted,
                                       const Context &context)
{
    TD_TRY(run, findRun(server, wanted.run, context));
    TD_CHECK(reclaimOutputs(server, run, context));
    const QString path = QDir::cleanPath(wanted.path);
    TD_TRY(exit, server.host().run(Command::script(kLocate, {run.outputsFolder(), path}), context));
    const QStringList fields = QString::fromUtf8(exit.output).split(QChar::Null);
    if (exit.ok() && fields.size() == 4 && !path.startsWith(u"../") && !path.startsWith(u'/'))
        return FoundCheckpoint{
            {run.record.id, path, fields[2].toLongLong()}, fields[0], fields[1], run};
    return Error{
        ErrorCode::NotFound,
        Tr::tr("There is no “%1” among the outputs of %2.").arg(wanted.path, run.record.name),
        Tr::tr("Give its path as the run's Files tab shows it.")};
}

Listing inheritedFiles(Listing results, const QByteArray &chosen)
{
    QSet<QByteArray> wanted{chosen};
    QSet<QByteArray> unwanted;
    QSet<QByteArray> unwantedNames;
    for (const CheckpointFiles &found : findCheckpoints(results)) {
        const bool isChosen = isAmong(found.entry.path, {chosen}) ||
                              findEntry(found.files, chosen) || isAmong(chosen, {found.entry.path});
        if (!isChosen && std::ranges::all_of(found.files, isSmall))
            continue;
        (isChosen ? wanted : unwanted).insert(found.entry.path);
        if (!isChosen)
            unwantedNames.insert(baseName(found.entry.path));
        for (const FileEntry &file : found.files) {
            if (isChosen || isSaved(roleOf(file)))
                (isChosen ? wanted : unwanted).insert(file.path);
        }
    }
    results.removeIf([&](const FileEntry &entry) {
        const bool wouldDangle = entry.type == FileEntry::Type::Link &&
                                 unwantedNames.contains(baseName(entry.linkTarget)) &&
                                 baseName(entry.linkTarget) != baseName(chosen);
        return !isAmong(entry.path, wanted) &&
               (!isSmall(entry) || wouldDangle || isAmong(entry.path, unwanted));
    });
    return results;
}

Result<> noteInherited(Machine &server, const Run &run, const Context &context)
{
    TD_CHECK(server.host().run(
        Command::script(Script::load("list-inherited"), {run.outputsFolder(), run.stateFolder()}),
        context));
    return {};
}

Result<> inheritOutputs(Machine &server, const FoundCheckpoint &from, const Run &run,
                        const Snapshot &code, const Context &context)
{
    context.report->status(Tr::tr("Copying %1 into the new run…").arg(from.checkpoint.path));
    TD_TRY(results,
           listResults((from.elsewhere ? *from.elsewhere : server).host(), from.run, context));
    if (results.problem)
        context.report->warning(*results.problem);
    const QByteArray chosen = from.realPath.toUtf8();
    Listing files = inheritedFiles(results.entries, chosen);
    if (run.outputsFolder() == run.workingFolder()) {
        files.removeIf([&](const FileEntry &entry) {
            return entry.type != FileEntry::Type::Folder && !isAmong(entry.path, {chosen}) &&
                   findEntry(code.entries(), entry.path);
        });
    }
    if (from.elsewhere)
        return relayInherited(server, from, run, files, context);

    QByteArray small;
    Command command =
        Command::script(kInherit, {from.outputs, run.outputsFolder(), u"./"_s + from.realPath});
    for (const FileEntry &entry : std::as_const(files)) {
        if (isSmall(entry))
            small += "./" + entry.path + '\0';
        else if (!isAmong(entry.path, {chosen}))
            command.add({u"./"_s + entry.displayPath()});
    }
    context.report->command(server.name(), command);
    TD_TRY(exit, server.host().feed(command, small, context));
    if (exit.ok())
        return {};
    return commandFailed(
        command, exit,
        Tr::tr("Cannot copy %1 into the new run on %2.").arg(from.checkpoint.path, server.name()),
        Tr::tr("Check the free space and your quota there."));
}

Result<> relayOutputs(Machine &from, const Run &source, Machine &to, const Run &target,
                      const Context &context)
{
    return relay(from, source, to, target, {}, context);
}

Result<Evaluation> readEvaluation(Machine &server, const Run &run, const Context &context)
{
    TD_TRY(log, readLogEnding(server, run, 8 * kKiB, context));
    return evaluationFromLog(log);
}

Evaluation evaluationFromLog(const QByteArray &log)
{
    // A fraction that is no part of a version, a time of day or a duration.
    static const QRegularExpression score(uR"((?<![\w.:])\d+\.\d+(?![\w.:]|\s?m?s\b))"_s);
    QStringList lines;
    for (const QString &line : withoutControls(QString::fromUtf8(log)).split(u'\n')) {
        const QString shown = line.trimmed().section(u'\r', -1).simplified().left(500);
        if (!shown.isEmpty())
            lines.append(shown);
    }
    const QStringList scored = lines.filter(score);
    const QStringList &best = scored.isEmpty() ? lines : scored;
    // YOLO's table has the result for all classes above those for each.
    const QStringList totals = scored.filter(QRegularExpression(uR"(\Aall \d)"_s));
    return {totals.isEmpty() ? best.value(best.size() - 1) : totals.last(),
            lines.mid(std::max<qsizetype>(lines.size() - 12, 0)).join(u'\n')};
}

} // namespace td

#include "core/run/RunActions.h"

#include "core/base/Text.h"

#include <QDir>

namespace td {
namespace {

Error unwritable(const Command &command, const Exit &exit, const QString &folder,
                 const Machine &machine)
{
    return commandFailed(
        command, exit,
        Tr::tr("Cannot write to the run folder %1 on %2.").arg(folder, machine.name()),
        Tr::tr("Check its permissions and your quota, or edit the server and choose another "
               "folder for runs."));
}

} // namespace

Error readOnly(const Run &run)
{
    if (run.isOwn) {
        return {
            ErrorCode::InvalidInput,
            Tr::tr("%1 was started by hand, and Traindock only watches it.").arg(run.record.name),
            Tr::tr("Stop its container on the Servers page, or with docker stop.")};
    }
    return {ErrorCode::InvalidInput,
            Tr::tr("%1 is a run of %2, and is read-only for you.")
                .arg(run.record.name, run.record.owner),
            Tr::tr("Ask its owner.")};
}

Result<> stopRun(Machine &machine, const Run &run, const Context &context)
{
    if (!run.isAlive())
        return {};
    TD_TRY(docker, machine.docker(context));
    context.report->status(Tr::tr("Stopping %1, with time to save…").arg(run.record.name));
    TD_CHECK(markStopped(machine, run, context));
    return docker.stop(run.training->id, context);
}

Result<> markStopped(Machine &machine, const Run &run, const Context &context)
{
    if (!run.isAlive())
        return {};
    if (!run.isInCharge())
        return readOnly(run);
    TD_CHECK(machine.docker(context));
    // A full disk must not prevent the stop, so the exit code does not count.
    TD_CHECK(
        machine.host().run(Command::script(R"(echo >"$1/stop-requested")", {run.folder}), context));
    return {};
}

Result<> writeNote(Machine &machine, const Run &run, const QString &note, const Context &context)
{
    if (!run.isOwn)
        return readOnly(run);
    if (note.size() > kLongestNote) {
        return Error{ErrorCode::InvalidInput,
                     Tr::tr("A note holds at most %1 characters.").arg(kLongestNote),
                     Tr::tr("Shorten it.")};
    }
    const Command command =
        Command::script(R"(cat >"$1/.note" && mv -- "$1/.note" "$1/note")", {run.folder});
    TD_TRY(exit, machine.host().feed(command, withoutControls(note).toUtf8(), context));
    if (!exit.ok())
        return unwritable(command, exit, run.folder, machine);
    return {};
}

Result<> deleteRun(Machine &machine, const Run &run, const Context &context)
{
    if (!run.isOwn)
        return readOnly(run);
    TD_TRY(docker, machine.docker(context));
    TD_TRY(containers, docker.containers(label::kRun + u'=' + run.record.id, context));
    for (const Container &container : containers)
        TD_CHECK(docker.remove(container.id, context));

    // A label is anyone's to write, so the folder has to prove that it is this run's.
    if (!isRunId(run.record.id) || QDir::cleanPath(run.folder).section(u'/', -1) != run.record.id)
        return {};
    const Command command = Command::script(
        R"([ -e "$1/run.json" ] || exit 0; chmod -R u+rwX "$1"; rm -rf -- "$1/outputs" && rm -rf -- "$1")",
        {run.folder});
    context.report->command(machine.name(), command);
    TD_TRY(exit, machine.host().run(command, context));
    if (exit.ok())
        return {};
    return commandFailed(command, exit,
                         Tr::tr("Cannot delete all of %1 on %2.").arg(run.folder, machine.name()),
                         Tr::tr("Some files there are not yours. Remove them with sudo."));
}

Result<> checkRunRoot(Machine &machine, const Context &context)
{
    TD_TRY(account, machine.account(context));
    const Command command = Command::script(
        R"(mkdir -p -- "$1" && probe=$(mktemp "$1/.probe.XXXXXX") || exit
echo >"$probe"; status=$?; rm -f -- "$probe"; exit $status)",
        {account.runRoot});
    TD_TRY(exit, machine.host().run(command, context));
    if (!exit.ok())
        return unwritable(command, exit, account.runRoot, machine);
    return {};
}

Result<> createRunFolder(Machine &machine, const Run &run, const Context &context)
{
    const Command command = Command::script(
        R"(mkdir -- "$1" "$1/outputs" "$1/state" &&
(umask 077; : >"$1/state/log" && : >"$1/state/ended") && cat >"$1/.run.json" && mv -- "$1/.run.json" "$1/run.json")",
        {run.folder});
    TD_TRY(exit, machine.host().feed(command, jsonText(recordToJson(run.record)), context));
    if (!exit.ok())
        return unwritable(command, exit, run.folder, machine);
    return {};
}

} // namespace td

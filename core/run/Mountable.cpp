#include "core/run/Mountable.h"

#include "core/base/Memo.h"

namespace td {

Result<> checkMountable(Machine &server, const QStringList &folders, const Context &context)
{
    if (folders.isEmpty())
        return {};
    TD_TRY(account, server.account(context));
    TD_TRY(runtime, server.runtime(context));
    if (runtime->engine().kind != RuntimeKind::Docker) // The others mount as the account itself.
        return {};
    const Memo memo("mountable.1", QStringList{account.hostId, runtime->engine().root} + folders);
    if (memo.read())
        return {};

    // The engine has to pass through the folder for runs, so the trial lies inside it.
    const QString trial = account.runRoot + u"/.mount-trial"_s;
    const bool triesRuns = folders.contains(account.runRoot);
    if (triesRuns)
        TD_CHECK(server.host().run({"mkdir", "-p", "--", trial}, context));
    QStringList tried = folders;
    std::ranges::replace(tried, account.runRoot, trial);
    const auto refused = runtime->findUnmountable(tried, context);
    if (triesRuns)
        TD_CHECK(server.host().run({"rmdir", "--", trial}, context.uncancellable()));
    TD_CHECK(refused);
    if (refused->isEmpty()) {
        memo.write({});
        return {};
    }

    const bool isForRuns = refused->contains(trial);
    const bool isSnap = runtime->engine().isSnap();
    const QString folder = isForRuns ? account.runRoot : refused->first();
    const QString cause =
        isSnap
            ? Tr::tr("Docker on %1 is a snap, which does not see %2.")
            : Tr::tr(
                  "Docker on %1 may not enter %2. That disk is probably shared with root_squash.");
    const QString remedy =
        isSnap ? Tr::tr("Use a folder in your home whose name does not start with a dot. The "
                        "folder for runs is among the server's settings.")
        : isForRuns
            ? Tr::tr("Edit the server, and choose a folder for runs on a disk of its own, "
                     "such as one in /var/tmp or /scratch.")
            : Tr::tr("Let others pass through each folder above it, with chmod o+x, or copy "
                     "it to a disk of the server's own.");
    return Error{ErrorCode::InvalidInput, cause.arg(server.name(), folder), remedy}.because(
        Reason::MountRefused, folder);
}

} // namespace td

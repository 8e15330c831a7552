#include "core/sync/ProtectedFolders.h"

#include "core/host/LocalHost.h"
#include "core/sync/OpenFolder.h"

#include <QDir>

namespace td {

Result<> checkDeletion(Host &host, const SyncRequest &request, const Context &context)
{
    if (request.extras == Extras::Keep)
        return {};
    const bool up = request.direction == Direction::Up;
    LocalHost desktop;
    Host &target = up ? host : desktop;
    const QByteArray folder =
        up ? request.hostFolder : QFile::encodeName(QDir(request.localFolder).absolutePath());
    QByteArray folders = request.selection.isEmpty() ? escapeBytes(folder) + '\n' : QByteArray();
    for (const QByteArray &path : request.selection)
        folders += escapeBytes((folder.isEmpty() ? "."_ba : folder) + '/' + path) + '\n';

    const Command command = Command::script(Script::load("protected-folders"),
                                            {up || host.isLocal() ? request.runRoot : QString()});
    TD_TRY(exit, target.feed(command, folders, context));
    const QString name = QString::fromUtf8(folder);
    if (!exit.ok()) {
        return commandFailed(command, exit, Tr::tr("Cannot tell what %1 holds.").arg(name),
                             Tr::tr("Copy without deleting."));
    }
    if (exit.output.isEmpty())
        return {};
    return Error{ErrorCode::InvalidInput,
                 Tr::tr("Nothing was copied or deleted: deleting in “%1” on %2 would reach %3.")
                     .arg(name, target.name(), QString::fromUtf8(exit.output)),
                 Tr::tr("Traindock never clears a home, ~/.ssh or the runs. Choose a folder of its "
                        "own, or copy without deleting.")};
}

} // namespace td

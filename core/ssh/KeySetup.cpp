#include "core/ssh/KeySetup.h"

#include "core/host/LocalHost.h"

#include <QDir>

namespace td {

Result<QString> installKey(Host &server, const Context &context)
{
    const QString path = QDir::home().filePath(u".ssh/traindock_ed25519"_s);
    const Command make = Command::script(R"sh(umask 077; mkdir -p "${1%/*}" || exit
[ -e "$1" ] || ssh-keygen -q -t ed25519 -N '' -C "traindock@$(uname -n)" -f "$1" || exit
cat "$1.pub")sh",
                                         {path});
    TD_TRY(made, LocalHost().run(make, context));
    if (!made.ok()) {
        return commandFailed(make, made, Tr::tr("Cannot make the key %1.").arg(path),
                             Tr::tr("Check the permissions of that folder."));
    }

    const Command add =
        Command::script(Script::load("authorize-key"), {QString::fromUtf8(made.output).trimmed()});
    context.report->command(server.name(), add);
    TD_TRY(added, server.run(add, context));
    if (!added.ok()) {
        return commandFailed(
            add, added,
            Tr::tr("Cannot add the key to ~/.ssh/authorized_keys on %1.").arg(server.name()),
            Tr::tr("Check that file's permissions and your quota there."));
    }
    return path;
}

} // namespace td

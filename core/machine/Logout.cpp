#include "core/machine/Logout.h"

#include "core/base/Command.h"
#include "core/base/Tr.h"

namespace td {

std::optional<Error> logoutProblem(const QStringList &ended, const Engine &engine,
                                   const QString &user, const QString &server)
{
    const QString message =
        Tr::tr("%1 ends your runs when your last connection to it closes.").arg(server);
    if (engine.kind == RuntimeKind::Podman && engine.rootless && ended.contains(u"services")) {
        return Error{ErrorCode::Warning, message,
                     Tr::tr("Run “%1” there once. If that is refused, ask its administrator to.")
                         .arg(lingerCommand(user))}
            .because(Reason::EndsAtLogout, server);
    }
    if (!keepsContainers(engine.kind) && !engine.hasSlurm() && ended.contains(u"processes")) {
        return Error{
            ErrorCode::Warning, message,
            Tr::tr("Ask its administrator to add you to KillExcludeUsers in logind.conf, or "
                   "keep Traindock open while a run is going.")}
            .because(Reason::EndsAtLogout, server);
    }
    return {};
}

QString lingerCommand(const QString &user)
{
    return Command{"loginctl", "enable-linger", user}.toShell();
}

} // namespace td

#include "core/machine/Account.h"

#include "core/base/Files.h"
#include "core/base/KeyedLines.h"
#include "core/base/Text.h"
#include "core/base/Tr.h"

#include <QDir>

namespace td {
namespace {

QString hostIdOf(const QString &identity)
{
    return sha256Hex("traindock " + identity.toUtf8()).left(16);
}

} // namespace

QString Account::ownFolder(const QString &name) const
{
    return u"%1/.%2-%3"_s.arg(runRoot, name, QString::number(uid));
}

Result<Account> readAccount(Runner &host, const QString &runRoot, const RuntimeChoice &choice,
                            const Context &context)
{
    const QString wanted = choice.kind      ? kRuntimeNames.name(*choice.kind)
                           : host.isLocal() ? u"engine"_s
                                            : u"auto"_s;
    const Command command =
        Command::script(Script::load("account"), {wanted}).addAll(choice.modules);
    TD_TRY(exit, host.run(command, context));
    const QStringList fields = QString::fromUtf8(exit.output).split(QChar::Null);
    if (fields.size() != 7 || fields[1].isEmpty() || !fields[3].startsWith(u'/')) {
        return commandFailed(command, exit,
                             Tr::tr("Cannot find out about your account on %1.").arg(host.name()),
                             Tr::tr("It needs a home folder and the usual tools (coreutils)."));
    }
    const auto absolute = [&](const QString &path) {
        return QDir::cleanPath(expandHome(path, fields[3]));
    };
    // A chosen folder for runs is where the user has room, and it may be shared with others.
    const bool isChosen = !runRoot.isEmpty();
    QList<uint> groups;
    for (const QString &group : fields[5].split(u' ', Qt::SkipEmptyParts)) {
        if (group != fields[2])
            groups.append(group.toUInt());
    }
    const KeyedLines said(fields[6].toUtf8());
    const HostOffers offers{said.has("podman"),
                            said.has("container"),
                            said.first("apptainer"),
                            said.first("cluster"),
                            said.all("variable"),
                            said.first("processor"),
                            int(said.number("cpus").value_or(0))};
    const QString computer = hostIdOf(said.has("pod") ? said.first("pod") : fields[4]);
    return Account{
        fields[0],
        fields[1].toUInt(),
        fields[2].toUInt(),
        fields[3],
        offers.cluster.isEmpty() ? computer
                                 : hostIdOf(offers.cluster + u' ' + said.first("controller")),
        absolute(isChosen ? runRoot : u"~/.traindock/runs"_s),
        absolute(isChosen ? runRoot + u"/.layers-"_s + fields[1] : u"~/.traindock/layers"_s),
        groups,
        computer,
        offers};
}

// A login node may have Podman too, but training there would be against the cluster's rules.
std::optional<RuntimeKind> runtimeAmong(const HostOffers &offers)
{
    if (!offers.cluster.isEmpty())
        return RuntimeKind::Apptainer;
    if (offers.hasPodman)
        return RuntimeKind::Podman;
    if (offers.isContainer)
        return RuntimeKind::Host;
    if (!offers.apptainer.isEmpty())
        return RuntimeKind::Apptainer;
    return {};
}

} // namespace td

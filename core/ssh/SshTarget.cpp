#include "core/ssh/SshTarget.h"

#include "core/base/Files.h"
#include "core/host/LocalHost.h"

#include <QDir>
#include <QMultiHash>
#include <QRegularExpression>

namespace td {
namespace {

using Options = QMultiHash<QString, QString>;

Options parseOptions(const QByteArray &dump)
{
    Options options;
    for (const QString &line : QString::fromUtf8(dump).split(u'\n', Qt::SkipEmptyParts))
        options.insert(line.section(u' ', 0, 0), line.section(u' ', 1));
    return options;
}

/// `ssh -G` leaves `~` and the common tokens in some paths.
QString expandPath(const QString &path, const SshTarget &target)
{
    return expandHome(path, QDir::homePath())
        .replace(u"%d"_s, QDir::homePath())
        .replace(u"%h"_s, target.hostName)
        .replace(u"%r"_s, target.user)
        .replace(u"%p"_s, QString::number(target.port));
}

QStringList pathList(const QString &value, const SshTarget &target)
{
    // The dump joins paths with spaces and quotes none, so a space splits only before a new path.
    static const QRegularExpression separator(u" (?=[/~])"_s);
    QStringList paths;
    for (const QString &path : value.split(separator, Qt::SkipEmptyParts)) {
        if (path != u"none")
            paths.append(expandPath(path, target));
    }
    return paths;
}

SshTarget targetOf(const Options &options, const SshAddress &address)
{
    SshTarget target;
    target.hostName = options.value(u"hostname"_s);
    target.user = options.value(u"user"_s);
    target.port = options.value(u"port"_s).toUShort();
    target.login = address.login;
    if (address.login == LoginMethod::Key) {
        target.identityFiles = {expandHome(address.keyFile, QDir::homePath())};
    } else {
        for (const QString &file : options.values(u"identityfile"_s)) // Newest first.
            target.identityFiles.prepend(expandPath(file, target));
    }
    const QString agent = options.value(u"identityagent"_s);
    if (agent.startsWith(u'$'))
        target.identityAgent = qEnvironmentVariable(agent.mid(1).toUtf8().constData());
    else if (agent != u"SSH_AUTH_SOCK")
        target.identityAgent = expandPath(agent, target);

    const QString ownName = target.port == 22
                                ? target.hostName
                                : u"[%1]:%2"_s.arg(target.hostName, QString::number(target.port));
    target.knownHostsName = options.value(u"hostkeyalias"_s, ownName);
    target.userKnownHosts = pathList(options.value(u"userknownhostsfile"_s), target);
    target.globalKnownHosts = pathList(options.value(u"globalknownhostsfile"_s), target);
    const QString checking = options.value(u"stricthostkeychecking"_s);
    target.acceptsNewHostKeys = checking == u"accept-new" || checking == u"false";
    target.proxy = options.value(u"proxyjump"_s, options.value(u"proxycommand"_s));
    return target;
}

} // namespace

QString SshAddress::toText() const
{
    QString text = port && host.contains(u':') ? u'[' + host + u']' : host;
    if (port)
        text += u':' + QString::number(*port);
    return user.isEmpty() ? text : user + u'@' + text;
}

Result<SshAddress> parseSshAddress(const QString &text)
{
    static const QRegularExpression pattern(
        uR"(\A(?:(?<user>[^\s-]\S*)@)?(?:(?<bare>[[:xdigit:]]*:[[:xdigit:].]*:[[:xdigit:]:.]*))"
        uR"(|(?:\[(?<bracketed>[\w:.%]+)\]|(?<name>\w[\w.+-]*))(?::(?<port>[0-9]+))?)\z)"_s,
        QRegularExpression::UseUnicodePropertiesOption);
    const auto match = pattern.match(text.trimmed());
    const QString port = match.captured(u"port");
    if (!match.hasMatch() || (!port.isEmpty() && port.toUShort() == 0)) {
        return Error{ErrorCode::InvalidInput, Tr::tr("“%1” is not a server address.").arg(text),
                     Tr::tr("Give a host name, an ssh_config alias, or user@host:port with a port "
                            "from 1 to 65535.")};
    }
    SshAddress address{match.captured(u"bare") + match.captured(u"bracketed") +
                           match.captured(u"name"),
                       match.captured(u"user")};
    if (!port.isEmpty())
        address.port = port.toUShort();
    return address;
}

Result<SshTarget> resolveSshTarget(const SshAddress &address, const QString &configFile,
                                   const Context &context)
{
    Command command{"ssh", "-G", "-T"};
    if (!configFile.isEmpty())
        command.add({"-F", configFile});
    if (!address.user.isEmpty())
        command.add({"-l", address.user});
    if (address.port)
        command.add({"-p", QString::number(*address.port)});
    command.add({"--", address.host});

    TD_TRY(exit, LocalHost().run(command, context));
    if (exit.code == 127) {
        return commandFailed(
            command, exit, Tr::tr("OpenSSH's ssh, which reads your ssh_config, is not installed."),
            Tr::tr("Install the package openssh-client."));
    }
    if (!exit.ok()) {
        return commandFailed(command, exit,
                             Tr::tr("OpenSSH cannot read the settings for %1.").arg(address.host),
                             Tr::tr("Correct the address or the ssh_config line that it names."));
    }
    return targetOf(parseOptions(exit.output), address);
}

} // namespace td

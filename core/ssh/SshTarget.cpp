#include "core/ssh/SshTarget.h"

#include "core/base/Files.h"
#include "core/host/LocalHost.h"
#include "core/ssh/SshConfig.h"
#include "core/ssh/WindowsSsh.h"

#include <QCryptographicHash>
#include <QDir>
#include <QMultiHash>
#include <QRegularExpression>
#include <QSysInfo>

#include <pwd.h>
#include <unistd.h>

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

/// `ssh -G` leaves the tokens, and in paths also `~` and variables, as ssh_config has them.
class Expander
{
public:
    Expander(const SshTarget &target, const QString &alias, const QString &keyAlias)
    {
        const QString local = QSysInfo::machineHostName();
        const QString port = QString::number(target.port);
        passwd entry{};
        passwd *found = nullptr;
        std::array<char, 4096> buffer{};
        ::getpwuid_r(::getuid(), &entry, buffer.data(), buffer.size(), &found);
        const QByteArray connection = (local + target.hostName + port + target.user).toUtf8();
        m_values = {
            {u'%', u"%"_s},
            {u'C', QString::fromLatin1(
                       QCryptographicHash::hash(connection, QCryptographicHash::Sha1).toHex())},
            {u'd', QDir::homePath()},
            {u'h', target.hostName},
            {u'i', QString::number(::getuid())},
            {u'k', keyAlias.isEmpty() ? alias : keyAlias},
            {u'L', local.section(u'.', 0, 0)},
            {u'l', local},
            {u'n', alias},
            {u'p', port},
            {u'r', target.user},
            {u'u', found ? QString::fromUtf8(found->pw_name) : QString()}};
    }

    [[nodiscard]] QString path(const QString &text) const
    {
        return expand(expandHome(text, QDir::homePath()), Use::Path);
    }

    [[nodiscard]] QStringList paths(const QString &text) const
    {
        // The dump joins paths with spaces and quotes none, so a space splits only before a new
        // path.
        static const QRegularExpression separator(u" (?=[/~])"_s);
        QStringList all;
        for (const QString &one : text.split(separator, Qt::SkipEmptyParts)) {
            if (one != u"none")
                all.append(path(one));
        }
        return all;
    }

    enum class Use { Path, Address, ShellCode };

    [[nodiscard]] QString expand(const QString &text, Use use) const
    {
        static const QRegularExpression token(uR"(%(.)|\$\{(\w+)\})"_s);
        QString expanded;
        qsizetype end = 0;
        for (const auto &match : token.globalMatch(text)) {
            QString value = match.captured();
            if (match.hasCaptured(2) && use == Use::Path)
                value = qEnvironmentVariable(match.captured(2).toUtf8().constData());
            else if (!match.hasCaptured(2))
                value = m_values.value(value.back(), value);
            const bool isQuoted = use == Use::ShellCode && !match.hasCaptured(2) && value != u"%";
            expanded += text.mid(end, match.capturedStart() - end) +
                        (isQuoted ? Command{value}.toShell() : value);
            end = match.capturedEnd();
        }
        return expanded + text.mid(end);
    }

private:
    QHash<QChar, QString> m_values;
};

SshTarget targetOf(const Options &options, const SshAddress &address)
{
    SshTarget target;
    target.hostName = options.value(u"hostname"_s);
    target.user = options.value(u"user"_s);
    target.port = options.value(u"port"_s).toUShort();
    target.login = address.login;
    const Expander expander(target, address.host, options.value(u"hostkeyalias"_s));
    if (address.login == LoginMethod::Key) {
        target.identityFiles = {expandHome(address.keyFile, QDir::homePath())};
    } else {
        for (const QString &file : options.values(u"identityfile"_s)) // Newest first.
            target.identityFiles.prepend(expander.path(file));
    }
    target.identitiesOnly = options.value(u"identitiesonly"_s) == u"yes";
    target.methods =
        options.value(u"preferredauthentications"_s, u"publickey,keyboard-interactive,password"_s)
            .split(u',');
    for (const auto &[option, method] :
         {std::pair{u"pubkeyauthentication"_s, u"publickey"_s},
          {u"kbdinteractiveauthentication"_s, u"keyboard-interactive"_s},
          {u"passwordauthentication"_s, u"password"_s}}) {
        if (options.value(option) == u"no" || options.value(option) == u"false")
            target.methods.removeAll(method);
    }
    const QString agent = options.value(u"identityagent"_s);
    if (agent.startsWith(u'$'))
        target.identityAgent = qEnvironmentVariable(agent.mid(1).toUtf8().constData());
    else if (agent != u"SSH_AUTH_SOCK")
        target.identityAgent = expander.path(agent);

    const QString ownName = target.port == 22
                                ? target.hostName
                                : u"[%1]:%2"_s.arg(target.hostName, QString::number(target.port));
    target.knownHostsName = options.value(u"hostkeyalias"_s, ownName);
    target.userKnownHosts = expander.paths(options.value(u"userknownhostsfile"_s));
    target.globalKnownHosts = expander.paths(options.value(u"globalknownhostsfile"_s));
    const QString checking = options.value(u"stricthostkeychecking"_s);
    target.acceptsNewHostKeys = checking == u"accept-new" || checking == u"false";
    for (const QString &file : options.values(u"certificatefile"_s))
        target.certificateFiles.prepend(expander.path(file));
    target.smartCardLibrary = options.value(u"pkcs11provider"_s);
    target.proxyJump = expander.expand(options.value(u"proxyjump"_s), Expander::Use::Address);
    target.proxyCommand =
        expander.expand(options.value(u"proxycommand"_s), Expander::Use::ShellCode);
    target.remoteCommand = options.value(u"remotecommand"_s);
    target.hostKeyAlgorithms = options.value(u"hostkeyalgorithms"_s);
    target.keyAlgorithms =
        options.value(u"pubkeyacceptedalgorithms"_s, options.value(u"pubkeyacceptedkeytypes"_s));
    target.keyExchanges = options.value(u"kexalgorithms"_s);
    target.ciphers = options.value(u"ciphers"_s);
    target.macs = options.value(u"macs"_s);
    return target;
}

} // namespace

QString SshTarget::passwordKey() const
{
    return u"ssh %1@%2:%3"_s.arg(user, hostName, QString::number(port));
}

QString SshAddress::toText() const
{
    QString text = port && host.contains(u':') ? u'[' + host + u']' : host;
    if (port)
        text += u':' + QString::number(*port);
    return user.isEmpty() ? text : user + u'@' + text;
}

QStringList SshAddress::sshArguments(const QString &configFile) const
{
    QStringList arguments;
    const auto add = [&arguments](const QString &option, const QString &value) {
        if (!value.isEmpty())
            arguments << option << value;
    };
    add(u"-F"_s, configFile);
    add(u"-J"_s, jump);
    add(u"-l"_s, user);
    add(u"-p"_s, port ? QString::number(*port) : QString());
    return arguments << u"--"_s << host;
}

Result<quint16> parsePort(const QString &text)
{
    if (const quint16 port = text.toUShort())
        return port;
    return Error{ErrorCode::InvalidInput, Tr::tr("“%1” is not a port.").arg(text),
                 Tr::tr("Enter a number from 1 to 65535.")};
}

Result<SshAddress> parseSshAddress(const QString &text)
{
    static const QRegularExpression pattern(
        uR"(\A(?:ssh://)?(?:(?<user>[^\s-]\S*)@)?(?:(?<bare>[[:xdigit:]]*:[[:xdigit:].]*:[[:xdigit:]:.]*))"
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
    const std::optional<WindowsUser> windows = findWindowsUser(context);
    // Windows' ssh_config has paths and permissions that only Windows' own ssh accepts.
    const bool asksWindows =
        windows && configFile.isEmpty() && isWindowsSshAlias(address.host, *windows);
    const Command command = Command{asksWindows ? "ssh.exe" : "ssh", "-G", "-T"}.addAll(
        address.sshArguments(configFile));

    TD_TRY(exit, LocalHost().run(command, context));
    if (exit.code == 127 && asksWindows) {
        return commandFailed(
            command, exit,
            Tr::tr("%1 is a host in Windows' ssh_config, but Windows' ssh.exe is not on the PATH.")
                .arg(address.host),
            Tr::tr("Add the optional feature “OpenSSH Client” in Windows' settings, or copy the "
                   "host's entry into ~/.ssh/config."));
    }
    if (exit.code == 127) {
        return commandFailed(
            command, exit, Tr::tr("OpenSSH's ssh, which reads your ssh_config, is not installed."),
            Tr::tr("Install the package openssh-client."));
    }
    if (!exit.ok()) {
        const bool mayLinkToWindows =
            windows && !asksWindows && exit.errors.contains("Bad owner or permissions");
        return commandFailed(
            command, exit, Tr::tr("OpenSSH cannot read the settings for %1.").arg(address.host),
            mayLinkToWindows
                ? Tr::tr("If that file is on a Windows drive, remove the link or the Include line "
                         "that leads to it. Traindock finds Windows' ssh_config by itself.")
                : Tr::tr("Correct the address or the ssh_config line that it names."));
    }
    const QByteArray dump = asksWindows ? linuxSshDump(exit.output, *windows) : exit.output;
    const SshTarget target = targetOf(parseOptions(dump), address);
    return windows ? withWindowsFiles(target, *windows) : target;
}

} // namespace td

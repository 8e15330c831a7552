#include "core/ssh/SshConfig.h"

#include "core/base/Files.h"
#include "core/base/Units.h"

#include <QDir>
#include <QRegularExpression>
#include <QScopeGuard>
#include <QSet>

#include <glob.h>

namespace td {
namespace {

/// Splits at white space outside quotes, up to a comment.
QStringList wordsOf(const QString &line)
{
    static const QRegularExpression word(uR"re((?:"[^"]*"|'[^']*'|\S)+)re"_s);
    static const QRegularExpression quoted(uR"re("([^"]*)"|'([^']*)')re"_s);
    QStringList words;
    for (const auto &match : word.globalMatch(line)) {
        if (match.captured().startsWith(u'#'))
            break;
        words.append(match.captured().replace(quoted, u"\\1\\2"_s));
    }
    return words;
}

/// The user whose ssh_config is read.
struct ConfigOwner
{
    std::optional<WindowsUser> windows = {};

    [[nodiscard]] QString home() const { return windows ? windows->home : QDir::homePath(); }
    [[nodiscard]] QString absolutePath(QString path) const
    {
        if (windows)
            path = windows->linuxPath(path.replace(u'\\', u'/'));
        return QDir(home() + u"/.ssh"_s).absoluteFilePath(expandHome(path, home()));
    }
};

QStringList filesMatching(const QString &absolute)
{
    glob_t found{};
    const auto cleanUp = qScopeGuard([&found] { ::globfree(&found); });
    ::glob(QFile::encodeName(absolute).constData(), 0, nullptr, &found);
    QStringList files;
    for (size_t index = 0; index < found.gl_pathc; ++index)
        files.append(QFile::decodeName(found.gl_pathv[index]));
    return files;
}

void collectAliases(const QString &file, const ConfigOwner &owner, QSet<QString> &seenFiles,
                    QStringList &aliases)
{
    static const QRegularExpression directive(uR"(^\s*(host|include)\b\s*=?(.*)$)"_s,
                                              QRegularExpression::CaseInsensitiveOption);
    const QString identity = QFileInfo(file).canonicalFilePath();
    if (seenFiles.contains(identity))
        return;
    seenFiles.insert(identity);
    const QString text = QString::fromUtf8(readSmallFile(file, 4 * kMiB).value_or(QByteArray()));
    for (const QString &line : text.split(u'\n')) {
        const auto match = directive.match(line);
        for (const QString &word : wordsOf(match.captured(2))) {
            if (match.captured(1).toLower() == u"include") {
                for (const QString &included : filesMatching(owner.absolutePath(word)))
                    collectAliases(included, owner, seenFiles, aliases);
            } else if (parseSshAddress(word) == SshAddress{word}) {
                aliases.append(word);
            }
        }
    }
}

/// An empty `file` means the owner's usual one.
QStringList aliasesOf(const ConfigOwner &owner, const QString &file = {})
{
    QSet<QString> seenFiles;
    QStringList aliases;
    collectAliases(file.isEmpty() ? owner.absolutePath(u"config"_s) : file, owner, seenFiles,
                   aliases);
    return aliases;
}

Error notKept(const QString &option)
{
    return {ErrorCode::InvalidInput, Tr::tr("The form has no place for the option %1.").arg(option),
            Tr::tr("Leave it out, or put it in a Host entry of ~/.ssh/config and enter that alias. "
                   "Forwards go on the server's Tunnels tab.")};
}

Result<> applyOption(QChar letter, const QString &value, SshAddress &address)
{
    static const QRegularExpression separator(uR"(\s*=\s*|\s+)"_s);
    if (letter == u'o') {
        const QStringList names{u"port"_s, u"user"_s, u"identityfile"_s, u"proxyjump"_s};
        const qsizetype index = names.indexOf(value.section(separator, 0, 0).toLower());
        if (index < 0)
            return notKept(u"-o "_s + value);
        return applyOption(u"pliJ"[index], value.section(separator, 1), address);
    }
    if (letter == u'p') {
        TD_TRY(port, parsePort(value));
        address.port = port;
    } else if (letter == u'l') {
        address.user = value;
    } else if (letter == u'i') {
        address.login = LoginMethod::Key;
        address.keyFile = value;
    } else if (letter == u'J') {
        address.jump = value;
    } else {
        return notKept(u'-' + QString(letter));
    }
    return {};
}

} // namespace

QStringList sshConfigAliases(const QString &configFile, const Context &context)
{
    QStringList aliases = aliasesOf({}, configFile);
    if (const auto user = configFile.isEmpty() ? findWindowsUser(context) : std::nullopt)
        aliases += aliasesOf({user});
    aliases.removeDuplicates();
    return aliases;
}

bool isWindowsSshAlias(const QString &host, const WindowsUser &user)
{
    return aliasesOf({user}).contains(host) && !aliasesOf({}).contains(host);
}

Result<SshAddress> parseSshCommand(const QString &text)
{
    QStringList words = wordsOf(text);
    if (words.value(0) == u"$")
        words.removeFirst();
    if (words.size() < 2 || words.takeFirst() != u"ssh")
        return parseSshAddress(text);

    SshAddress address;
    while (!words.isEmpty()) {
        QString word = words.takeFirst();
        if (!word.startsWith(u'-')) {
            if (!address.host.isEmpty())
                break; // A command to run there.
            TD_TRY(destination, parseSshAddress(word));
            address.host = destination.host;
            address.user = destination.user.isEmpty() ? address.user : destination.user;
            address.port = destination.port ? destination.port : address.port;
            continue;
        }
        // These flags are about the interactive session, not about getting there.
        static const QRegularExpression harmless(u"^-[-46AaCNqTtvXxY]*"_s);
        if (word.remove(harmless).isEmpty())
            continue;
        const bool valueFollows = word.size() == 1 && !words.isEmpty();
        TD_CHECK(applyOption(word[0], valueFollows ? words.takeFirst() : word.mid(1), address));
    }
    return address.host.isEmpty() ? parseSshAddress(text) : address;
}

Command sshTunnelCommand(const SshAddress &address, const QString &configFile, quint16 localPort,
                         quint16 remotePort)
{
    Command command{"ssh", "-N", "-L", u"%1:127.0.0.1:%2"_s.arg(localPort).arg(remotePort)};
    if (address.login == LoginMethod::Key)
        command.add({"-i", expandHome(address.keyFile, QDir::homePath())});
    return command.addAll(address.sshArguments(configFile));
}

} // namespace td

#include "core/ssh/WindowsSsh.h"

#include "core/base/Files.h"

#include <QDir>
#include <QProcess>
#include <QRegularExpression>

namespace td {
namespace {

QString linuxPathList(const QString &list, const WindowsUser &user)
{
    // The dump quotes no path, so a space splits only before something that begins one.
    static const QRegularExpression separator(uR"( (?=[A-Za-z]:[\\/]|~|__PROGRAMDATA__))"_s);
    QStringList paths = list.split(separator);
    for (QString &path : paths) {
        path.replace(u'\\', u'/').replace(u"__PROGRAMDATA__"_s, u"C:/ProgramData"_s);
        path = expandHome(path.replace(u"%d"_s, user.home), user.home);
        const bool isNothing = path.section(u'/', -1).toUpper() == u"NUL";
        path = isNothing ? u"/dev/null"_s : user.linuxPath(path);
    }
    return paths.join(u' ');
}

/// It stays a program of Windows', so its arguments keep their Windows paths.
QString linuxProxyCommand(const QString &line, const WindowsUser &user)
{
    static const QRegularExpression token(u"(%.)"_s);
    QStringList words = QProcess::splitCommand(line);
    if (words.isEmpty())
        return {};
    words[0] = user.linuxPath(words[0]);
    if (QFileInfo(words[0]).suffix().isEmpty())
        words[0] += u".exe"_s;
    // A token stands outside the quotes, since its value gets quotes of its own.
    for (QString &word : words)
        word = u'\'' + word.replace(u'\'', uR"('\'')"_s).replace(token, uR"('\1')"_s) + u'\'';
    return words.join(u' ');
}

} // namespace

QByteArray linuxSshDump(const QByteArray &dump, const WindowsUser &user)
{
    QStringList lines = QString::fromUtf8(dump).remove(u'\r').split(u'\n');
    for (QString &line : lines) {
        const QString option = line.section(u' ', 0, 0);
        const QString value = line.section(u' ', 1);
        if (option.endsWith(u"file"))
            line = option + u' ' + linuxPathList(value, user);
        else if (option == u"proxycommand")
            line = option + u' ' + linuxProxyCommand(value, user);
    }
    return lines.join(u'\n').toUtf8();
}

SshTarget withWindowsFiles(SshTarget target, const WindowsUser &user)
{
    const QDir linuxFolder(QDir::home().filePath(u".ssh"_s));
    const QDir windowsFolder(user.home + u"/.ssh"_s);
    for (QString &file : target.identityFiles) {
        file = user.linuxPath(file);
        const QString twin = windowsFolder.filePath(linuxFolder.relativeFilePath(file));
        if (isWithin(file, linuxFolder.path()) && !QFileInfo::exists(file) &&
            QFileInfo::exists(twin))
            file = twin;
    }
    if (target.userKnownHosts.contains(linuxFolder.filePath(u"known_hosts"_s)))
        target.globalKnownHosts.append(windowsFolder.filePath(u"known_hosts"_s));
    return target;
}

} // namespace td

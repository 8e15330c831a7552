#include "core/host/Windows.h"

#include "core/base/Deadline.h"
#include "core/base/Memo.h"
#include "core/base/Wsl.h"
#include "core/host/LocalHost.h"

#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QStringDecoder>

#include <sys/stat.h>

namespace td {
namespace {

bool startsWithDrive(const QString &path)
{
    static const QRegularExpression drive(uR"(\A[A-Za-z]:[\\/])"_s);
    return path.contains(drive);
}

std::optional<WindowsUser> askWindowsForUser(const Context &context)
{
    const Deadline deadline(context.stop, std::chrono::seconds(10));
    const auto outputOf = [&deadline](const Command &command) {
        const Result<Exit> exit = LocalHost().run(command, {deadline.token()});
        return exit && exit->ok() ? exit->output : QByteArray();
    };
    // Without /u, a user's name would come in the console's code page and not in UTF-16.
    const QString line = QStringDecoder(QStringConverter::Utf16LE)
                             .decode(outputOf({"cmd.exe", "/d", "/u", "/c", "set", "USERPROFILE"}));
    const QString profile = line.section(u'\r', 0, 0).section(u'=', 1);
    if (!startsWithDrive(profile))
        return {};
    const QString home = QString::fromUtf8(outputOf({"wslpath", "-u", profile})).trimmed();
    if (!QFileInfo(home).isDir())
        return {};
    // Below the folder of the drives, the path is Windows' own without the colon.
    return WindowsUser{home, home.left(home.size() - profile.size() + 1)};
}

} // namespace

uint modeForServer(uint mode)
{
    return (mode & S_IWOTH) != 0 && isWsl() ? mode & ~uint(S_IWGRP | S_IWOTH) : mode;
}

QString WindowsUser::linuxPath(const QString &path) const
{
    if (!startsWithDrive(path))
        return path;
    return QDir::cleanPath(drives + path.front().toLower() + path.mid(2).replace(u'\\', u'/'));
}

std::optional<WindowsUser> findWindowsUser(const Context &context)
{
    if (!isWsl())
        return {};
    const Memo memo("windows-user.1", {wslDistribution()});
    const QStringList known = QString::fromUtf8(memo.read().value_or(QByteArray())).split(u'\n');
    if (known.size() == 2 && QFileInfo(known[0]).isDir())
        return WindowsUser{known[0], known[1]};
    const std::optional<WindowsUser> user = askWindowsForUser(context);
    if (user)
        memo.write((user->home + u'\n' + user->drives).toUtf8());
    return user;
}

std::optional<Command> windowsOpenCommand(const QUrl &url)
{
    if (!isWsl() || QStandardPaths::findExecutable(u"explorer.exe"_s).isEmpty())
        return {};
    // Explorer does not open an address that has a query.
    if (url.scheme() == u"http" || url.scheme() == u"https")
        return Command{"rundll32.exe", "url.dll,FileProtocolHandler",
                       url.toString(QUrl::FullyEncoded)};
    if (!url.isLocalFile())
        return {};
    // Explorer would split a path at its commas, so it is started inside the folder.
    const QString path = url.toLocalFile();
    if (QFileInfo(path).isDir())
        return Command::script(R"(cd -- "$1" && exec explorer.exe .)", {path});
    // The program that Windows has for a .py or .bat file runs it, and a file may be a server's.
    return Command::script(R"sh(file=$(wslpath -w "$1") && exec notepad.exe "$file")sh", {path});
}

} // namespace td

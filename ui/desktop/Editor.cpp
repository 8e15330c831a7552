#include "ui/desktop/Editor.h"

#include "core/base/ShellWords.h"

#include <QProcess>
#include <QStandardPaths>

namespace td::ui {
namespace {

QString installedEditor()
{
    for (const char *known :
         {"code --goto {file}:{line}", "cursor --goto {file}:{line}", "codium --goto {file}:{line}",
          "pycharm --line {line} {file}", "pycharm-community --line {line} {file}",
          "subl {file}:{line}", "zed {file}:{line}", "kate --line {line} {file}",
          "gvim +{line} {file}", "gnome-text-editor +{line} {file}", "gedit +{line} {file}"}) {
        QString command = QLatin1StringView(known);
        if (!QStandardPaths::findExecutable(command.section(u' ', 0, 0)).isEmpty())
            return command;
    }
    return {};
}

} // namespace

Result<bool> startEditor(const QString &command, const QString &file, int line)
{
    TD_TRY(words, splitShellWords(command.isEmpty() ? installedEditor() : command));
    if (words.isEmpty())
        return false;
    if (words.filter(u"{file}"_s).isEmpty())
        words.append(u"{file}"_s);
    words.replaceInStrings(u"{line}"_s, QString::number(line)).replaceInStrings(u"{file}"_s, file);
    if (QProcess::startDetached(words.first(), words.mid(1)))
        return true;
    return Error{ErrorCode::NotFound,
                 Tr::tr("The editor “%1” cannot be started.").arg(words.first()),
                 Tr::tr("Correct its command in the preferences.")};
}

} // namespace td::ui

#include "core/project/ResumeCommand.h"

#include "core/project/FolderScan.h"

#include <QRegularExpression>

namespace td {

QString declaredOption(const QString &code, const QString &names)
{
    // A switch takes no checkpoint.
    return QRegularExpression(
               uR"(add_argument\([^()]{0,40}?["'](--(?:%1))["'](?![^()]*store_true))"_s.arg(names))
        .match(code)
        .captured(1);
}

QString resumeArguments(const QString &code)
{
    const QString option =
        declaredOption(code, u"resume(?:[_-]from)?(?:[_-](?:checkpoint|ckpt|path))?"_s);
    if (!option.isEmpty())
        return option + u' ' + kCheckpointMark;
    if (code.contains(u"hydra.main")) {
        static const QRegularExpression key(
            uR"(\b(?:cfg|config|conf|args)\.(?:get\(["'])?((?:\w+\.)*?(?:ckpt_path|checkpoint_path|resume\w*))\b)"_s);
        const QString found = key.match(code).captured(1);
        // The quotes are Hydra's own, which takes no bare = in a value, as in epoch=3.ckpt.
        return uR"(%1=\'%2\')"_s.arg(found.isEmpty() ? u"++ckpt_path"_s : found, kCheckpointMark);
    }
    if (code.contains(u"HfArgumentParser") || code.contains(u"TrlParser"))
        return u"--resume_from_checkpoint "_s + kCheckpointMark;
    return (code.contains(u"LightningCLI") ? u"--ckpt_path "_s : u"--resume "_s) + kCheckpointMark;
}

Result<QString> proposeResumeCommand(const Project &project, const Context &context)
{
    const QString &command = project.spec.command;
    TD_TRY(scan, scanFolder(project.folder, context));
    QString named;
    QString all;
    for (const auto &[path, code] : scan.code.asKeyValueRange()) {
        const QString module = path.chopped(3).replace(u'/', u'.');
        if (command.contains(path) || command.contains(u"-m "_s + module))
            named += code + u'\n';
        all += code + u'\n';
    }
    return command + u' ' + resumeArguments(named.isEmpty() ? all : named);
}

} // namespace td

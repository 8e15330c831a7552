#include "ui/runs/SourceOpener.h"

#include "ui/desktop/Editor.h"
#include "ui/widgets/Banner.h"

#include <QDesktopServices>
#include <QFileInfo>
#include <QUrl>

namespace td::ui {

void openSource(Workspace &workspace, const RunRef &subject, const SourcePlace &place,
                Banner *banner, const QString &localFile)
{
    struct Opened
    {
        SourceFile file;
        bool hasEditor = false;
    };
    const QString name = QFileInfo(place.path).fileName();
    workspace.activities().start(
        {Tr::tr("Open %1").arg(name)},
        [=, editor =
                workspace.settings().preferences.editor](const Context &context) -> Result<Opened> {
            TD_TRY(file, QFileInfo(localFile).isFile()
                             ? SourceFile{localFile}
                             : findSourceFile(subject, place.path, context));
            TD_TRY(hasEditor, startEditor(editor, file.path, place.line));
            return Opened{file, hasEditor};
        },
        banner,
        [=](const Result<Opened> &opened) {
            if (!opened) {
                banner->showError(opened.error());
                return;
            }
            if (!opened->hasEditor) {
                QDesktopServices::openUrl(QUrl::fromLocalFile(opened->file.path));
                banner->showWarning(
                    {ErrorCode::NotFound,
                     Tr::tr("Go to line %1 of %2.").arg(place.line).arg(opened->file.path),
                     Tr::tr("To be taken there, name your editor in the preferences.")});
            } else if (opened->file.isCopy) {
                banner->showWarning(
                    {ErrorCode::Failed,
                     Tr::tr("Opened a read-only copy of %1 as the run had it.").arg(name),
                     Tr::tr("The project's folder has another version of that file, or none.")});
            }
        });
}

} // namespace td::ui

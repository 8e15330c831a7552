#include "ui/gpus/JobDialog.h"

#include "ui/gpus/GpuWatch.h"
#include "ui/gpus/JobForm.h"
#include "ui/widgets/Dialogs.h"

#include <QDialog>
#include <QPushButton>

namespace td::ui {

void editJobOptions(QWidget *parent, Workspace &workspace, const QString &server,
                    const QString &folder)
{
    auto *form = new JobForm(workspace.settings().jobOptions(folder, server));
    QDialog *dialog =
        ask(parent, {u"jobDialog"_s, Tr::tr("Jobs on %1").arg(server),
                     folder.isEmpty()
                         ? Tr::tr("These hold for every project that has none of its own there.")
                         : Tr::tr("These are kept on this computer for this project, and "
                                  "not in traindock.yaml."),
                     Tr::tr("Save"), ButtonKind::Primary, form});
    auto *watch = new GpuWatch(workspace);
    watch->setParent(form);
    const auto offer = [form, watch] {
        form->offerChoices(watch->status().cluster.value_or(ClusterStatus()));
    };
    QObject::connect(watch, &GpuWatch::changed, form, offer);
    watch->setViewer(form);
    watch->setServer(server);
    offer();

    acceptOnlyIf(dialog, [form] { return form->read().has_value(); });
    QObject::connect(dialog, &QDialog::accepted, &workspace, [=, &workspace] {
        const JobOptions options = form->read().value_or(JobOptions());
        const Result<> saved =
            folder.isEmpty() ? workspace.changeServer(
                                   server, [&options](SavedServer &own) { own.job = options; })
                             : workspace.changeSettings([&](Settings &settings) {
                                   settings.project(folder).jobs.insert(server, options);
                                   return Result<>();
                               });
        if (!saved)
            emit workspace.warned(saved.error());
    });
}

} // namespace td::ui

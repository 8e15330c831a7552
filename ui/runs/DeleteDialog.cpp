#include "ui/runs/DeleteDialog.h"

#include "core/services/Workspace.h"
#include "ui/runs/LossNotice.h"
#include "ui/runs/RescueNotice.h"
#include "ui/widgets/Dialogs.h"

namespace td::ui {

void confirmDeletion(QWidget *parent, Workspace &workspace, const QList<RunRef> &parts,
                     const std::function<void()> &proceed, const std::function<void()> &rescued)
{
    if (const Run &run = parts.first().run; run.record.adopted) {
        const QDialog *dialog =
            ask(parent, {u"deleteDialog"_s, Tr::tr("Stop watching %1?").arg(run.record.name),
                         Tr::tr("This removes its dashboard and its entry here. The container and "
                                "its files stay as they are."),
                         Tr::tr("Stop watching")});
        QObject::connect(dialog, &QDialog::accepted, parent, proceed);
        return;
    }
    using State = RescueNotice::State;
    QStringList folders;
    QList<RescueNotice *> notices;
    auto *loss = new LossNotice(workspace.settings(), parts);
    QWidget *extra = wrap(makeColumn({loss}));
    for (const auto &[machine, run] : parts) {
        folders.append(Tr::tr("%1 on %2").arg(run.folder, machine->name()));
        notices.append(new RescueNotice(workspace, RescueNotice::Occasion::Deleting));
        extra->layout()->addWidget(notices.last());
    }
    QDialog *dialog = ask(
        parent,
        {u"deleteDialog"_s, Tr::tr("Delete %1?").arg(parts.first().run.record.name),
         Tr::tr("This removes its containers, its log and the folder %1.").arg(folders.join(u", ")),
         Tr::tr("Delete"), ButtonKind::Danger, extra});
    QObject::connect(dialog, &QDialog::accepted, parent, proceed);

    const auto any = [notices](State state) {
        return std::ranges::count(notices, state, &RescueNotice::state) > 0;
    };
    const auto update = [=] {
        auto *accept = dialog->findChild<QPushButton *>(u"accept"_s);
        accept->setEnabled(!any(State::Looking) && !any(State::Copying) && !loss->isLooking());
        accept->setText(any(State::Found) || any(State::Unsure) || loss->warns()
                            ? Tr::tr("Delete anyway")
                            : Tr::tr("Delete"));
        extra->layout()->activate();
        dialog->layout()->invalidate();
        dialog->setFixedHeight(dialog->layout()->totalHeightForWidth(dialog->width()));
    };
    QObject::connect(loss, &LossNotice::settled, dialog, update);
    for (qsizetype index = 0; index < parts.size(); ++index) {
        QObject::connect(notices[index], &RescueNotice::stateChanged, dialog, update);
        // The copy lies among the outputs, which a delete would take along.
        QObject::connect(notices[index], &RescueNotice::rescued, dialog, [=] {
            rescued();
            if (!any(State::Found) && !any(State::Copying) && !any(State::Looking))
                dialog->reject();
        });
        notices[index]->look(parts[index]);
    }
}

} // namespace td::ui

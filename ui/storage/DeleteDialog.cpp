#include "ui/storage/DeleteDialog.h"

#include "core/results/Keep.h"
#include "core/services/RunMonitor.h"
#include "core/services/Workspace.h"
#include "core/storage/Removal.h"
#include "ui/storage/LossNotice.h"
#include "ui/storage/RescueNotice.h"
#include "ui/widgets/Dialogs.h"

namespace td::ui {
namespace {

RunsAction downloadThenDelete(const Settings &settings)
{
    return [settings](const QList<RunRef> &runs, const Context &context) -> Result<> {
        for (const RunRef &part : runs) {
            const QString home = homeFolderOf(keepRuleOf(settings, part.run));
            TD_CHECK(downloadEverything(settings, part, home, context));
        }
        return deleteRuns(runs, context);
    };
}

/// The groups that have a part which has not ended, on any server.
QSet<QString> livingGroups(const Workspace &workspace)
{
    QSet<QString> groups;
    for (const QString &server : workspace.serverNames()) {
        for (const Run &run : workspace.monitor(server)->runs()) {
            if (run.record.group && run.mayGoOn())
                groups.insert(run.record.group->id);
        }
    }
    return groups;
}

Question deletionQuestion(const QList<RunRef> &runs, QWidget *extra)
{
    constexpr qsizetype kMostNamed = 12;
    Question question{u"deleteDialog"_s, {}, {}, Tr::tr("Delete"), ButtonKind::Danger, extra};
    const QList<QList<RunRef>> wholes = wholeRunsOf(runs);
    QStringList names;
    if (wholes.size() == 1) {
        for (const auto &[machine, run] : runs)
            names.append(Tr::tr("%1 on %2").arg(run.folder, machine->name()));
        question.title = Tr::tr("Delete %1?").arg(runs.first().run.record.name);
        question.text = Tr::tr("This removes its containers, its log and the folder %1.")
                            .arg(names.join(u", "));
        return question;
    }
    for (const QList<RunRef> &parts : wholes.mid(0, kMostNamed))
        names.append(parts.first().run.record.name);
    if (wholes.size() > kMostNamed)
        names.append(Tr::tr("and %1 more").arg(wholes.size() - kMostNamed));
    question.title = Tr::tr("Delete %1 runs?").arg(wholes.size());
    question.text =
        Tr::tr("This removes the containers, logs and folders of %1.").arg(names.join(u", "));
    return question;
}

} // namespace

QString downloadKey(const Run &run)
{
    return u"download "_s + run.record.id;
}

std::optional<Error> findDeletionObstacle(Workspace &workspace, const Run &run)
{
    if (!workspace.activities().isRunning(downloadKey(run)))
        return {};
    return Error{ErrorCode::Busy, Tr::tr("Files of this run are still being downloaded."),
                 Tr::tr("Wait for that, or cancel it, before you delete the run.")};
}

void deleteSeveralRuns(QWidget *parent, Workspace &workspace, const QList<RunRef> &chosen,
                       const std::function<void()> &done)
{
    const auto mustStay = [&workspace, living = livingGroups(workspace)](const RunRef &part) {
        const auto &group = part.run.record.group;
        return !part.run.isInCharge() || part.run.mayGoOn() ||
               (group && living.contains(group->id)) || findDeletionObstacle(workspace, part.run);
    };
    QList<RunRef> runs;
    int leftOut = 0;
    for (const QList<RunRef> &parts : wholeRunsOf(chosen)) {
        if (std::ranges::any_of(parts, mustStay))
            ++leftOut;
        else
            runs += parts;
    }
    if (leftOut > 0) {
        emit workspace.warned(
            {ErrorCode::Busy, Tr::tr("Of the chosen runs, %1 cannot be deleted.").arg(leftOut),
             Tr::tr("A run has to be your own and to have ended, with no download under way.")});
    }
    if (runs.isEmpty())
        return;
    confirmDeletion(parent, workspace, runs, [=, &workspace](const RunsAction &action) {
        workspace.activities().start(
            {Tr::tr("Delete runs")},
            [runs, action](const Context &context) { return action(runs, context); }, parent,
            [done, &workspace](const Result<> &result) {
                if (!result && result.error().code != ErrorCode::Cancelled)
                    emit workspace.warned(result.error());
                for (const QString &server : workspace.serverNames())
                    workspace.monitor(server)->refresh();
                if (done)
                    done();
            });
    });
}

void confirmDeletion(QWidget *parent, Workspace &workspace, const QList<RunRef> &runs,
                     const std::function<void(const RunsAction &)> &proceed,
                     const std::function<void()> &rescued)
{
    const auto deleteAtOnce = [proceed] { proceed(deleteRuns); };
    if (const Run &run = runs.first().run; run.record.adopted) {
        const QDialog *dialog =
            ask(parent, {u"deleteDialog"_s, Tr::tr("Stop watching %1?").arg(run.record.name),
                         Tr::tr("This removes its dashboard and its entry here. The container and "
                                "its files stay as they are."),
                         Tr::tr("Stop watching")});
        QObject::connect(dialog, &QDialog::accepted, parent, deleteAtOnce);
        return;
    }
    using State = RescueNotice::State;
    const bool offersRescue = rescued && wholeRunsOf(runs).size() == 1;
    auto *loss = new LossNotice(workspace.settings(), runs,
                                offersRescue ? LossNotice::Scope::Outputs : LossNotice::Scope::All);
    QWidget *extra = wrap(makeColumn({loss}));
    QList<RescueNotice *> notices;
    while (offersRescue && notices.size() < runs.size()) {
        notices.append(new RescueNotice(workspace, RescueNotice::Occasion::Deleting));
        extra->layout()->addWidget(notices.last());
    }
    QDialog *dialog = ask(parent, deletionQuestion(runs, extra));
    QObject::connect(dialog, &QDialog::accepted, parent, deleteAtOnce);
    QPushButton *download = makeButton(u"downloadThenDelete"_s, Tr::tr("Download, then delete"),
                                       Icon::Download, ButtonKind::Primary);
    download->setToolTip(plainToolTip(
        Tr::tr("Brings all files and the log to %1, and deletes only once they "
               "are there.")
            .arg(shortPath(keepRuleOf(workspace.settings(), runs.first().run).folder))));
    download->setAutoDefault(false);
    addChoice(dialog, download);
    download->hide();
    QObject::connect(download, &QPushButton::clicked, parent, [=, &workspace] {
        dialog->reject();
        proceed(downloadThenDelete(workspace.settings()));
    });

    const auto any = [notices](State state) {
        return std::ranges::count(notices, state, &RescueNotice::state) > 0;
    };
    const auto update = [=] {
        auto *accept = dialog->findChild<QPushButton *>(u"accept"_s);
        accept->setEnabled(!any(State::Looking) && !any(State::Copying) && !loss->isLooking());
        const bool warns = any(State::Found) || any(State::Unsure) || loss->warns();
        accept->setText(warns ? Tr::tr("Delete anyway") : Tr::tr("Delete"));
        download->setVisible(warns);
        download->setEnabled(!any(State::Copying));
        extra->layout()->activate();
        fitHeight(dialog);
    };
    QObject::connect(loss, &LossNotice::settled, dialog, update);
    for (qsizetype index = 0; index < notices.size(); ++index) {
        QObject::connect(notices[index], &RescueNotice::stateChanged, dialog, update);
        // The copy lies among the outputs, which a delete would take along.
        QObject::connect(notices[index], &RescueNotice::rescued, dialog, [=] {
            rescued();
            if (!any(State::Found) && !any(State::Copying) && !any(State::Looking))
                dialog->reject();
        });
        notices[index]->look(runs[index]);
    }
}

} // namespace td::ui

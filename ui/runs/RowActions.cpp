#include "ui/runs/RowActions.h"

#include "core/run/Queue.h"
#include "core/run/RunActions.h"
#include "core/services/RunMonitor.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Dialogs.h"

#include <QRegularExpression>

namespace td::ui {
namespace {

RunsAction movingTo(QueueEnd end)
{
    return [end](QList<RunRef> runs, const Context &context) -> Result<> {
        // The last to be moved comes out at the very end, so they keep their order.
        std::ranges::sort(runs, {}, [end](const RunRef &one) {
            return end == QueueEnd::Front ? -one.run.queue.place : one.run.queue.place;
        });
        for (const auto &[machine, run] : std::as_const(runs))
            TD_CHECK(moveInQueue(*machine, run, end, context));
        return {};
    };
}

} // namespace

void confirmStop(QWidget *parent, const QList<RunRef> &runs, const std::function<void()> &stop)
{
    const Run &run = runs.first().run;
    Question question{u"stopRunDialog"_s,
                      RowActions::tr("Stop %1?").arg(run.record.name),
                      {},
                      RowActions::tr("Stop"),
                      ButtonKind::Danger};
    if (const qsizetype count = wholeRunsOf(runs).size(); count > 1) {
        question.title = RowActions::tr("Stop %1 runs?").arg(count);
        question.text = RowActions::tr("Those that wait will not start. The others are asked to "
                                       "end, and get time to save. What they have written stays.");
    } else if (run.isQueuedTrial() || run.state() == RunState::Waiting) {
        question.text = RowActions::tr("It will not start, and loses its place in the queue.");
    } else {
        question.text = RowActions::tr("It is asked to end, and gets time to save. What it has "
                                       "written stays, and you can resume it from a checkpoint.");
    }
    QObject::connect(ask(parent, question), &QDialog::accepted, parent, stop);
}

Result<> stopSeveral(const QList<RunRef> &runs, const Context &context)
{
    std::map<std::pair<Machine *, QString>, QList<Run>> waiting;
    QList<RunRef> started;
    for (const RunRef &one : runs) {
        if (one.run.isQueuedTrial())
            waiting[{one.machine.get(), one.run.launchFolder()}].append(one.run);
        else if (one.run.isAlive())
            started.append(one);
    }
    for (const auto &[sweep, trials] : waiting)
        TD_CHECK(cancelTrials(*sweep.first, trials, context));
    return stopTogether(started, context);
}

void refreshServersOf(Workspace &workspace, const QList<RunRef> &runs)
{
    for (const QString &server : workspace.serverNames()) {
        if (std::ranges::count(runs, workspace.machine(server), &RunRef::machine) > 0)
            workspace.monitor(server)->refresh();
    }
}

RowActions::RowActions(Workspace &workspace, Banner *banner, std::function<QList<RunRef>()> chosen)
    : QObject(banner), m_workspace(workspace), m_banner(banner)
{
    const auto add = [this, &chosen](const QString &name, const QString &text,
                                     const std::function<void(const QList<RunRef> &)> &act) {
        auto *action = m_actions.emplace_back(new QAction(text, this));
        action->setObjectName(name);
        connect(action, &QAction::triggered, this, [chosen, act] {
            if (const QList<RunRef> runs = chosen(); !runs.isEmpty())
                act(runs);
        });
        return action;
    };
    const auto performing = [this](const QString &title, const RunsAction &action) {
        return [this, title, action](const QList<RunRef> &runs) { perform(title, runs, action); };
    };
    add(u"starRuns"_s, tr("Star or unstar"),
        [this](const QList<RunRef> &runs) { toggleStar(runs); });
    add(u"renameRun"_s, tr("Rename…"), [this](const QList<RunRef> &runs) {
        if (wholeRunsOf(runs).size() == 1)
            rename(runs.first());
        else
            m_banner->showWarning({ErrorCode::InvalidInput,
                                   tr("Only one run can be renamed at a time."),
                                   tr("Choose the row of a single run.")});
    })->setShortcut(Qt::Key_F2);
    add(u"tagRuns"_s, tr("Tags…"), [this](const QList<RunRef> &runs) { tag(runs); });
    add(u"moveToFront"_s, tr("Move to the front of my queue"),
        performing(tr("Reorder the queue"), movingTo(QueueEnd::Front)));
    add(u"moveToBack"_s, tr("Move to the back of my queue"),
        performing(tr("Reorder the queue"), movingTo(QueueEnd::Back)));
    add(u"stopRuns"_s, tr("Stop or cancel…"), [this, chosen](QList<RunRef> asked) {
        asked.removeIf(
            [](const RunRef &one) { return !one.run.isAlive() && !one.run.isQueuedTrial(); });
        if (asked.isEmpty()) {
            m_banner->showWarning({ErrorCode::InvalidInput, tr("There is nothing to stop."),
                                   tr("None of the chosen runs is running or waiting.")});
            return;
        }
        confirmStop(m_banner->parentWidget(), asked, [this, chosen, asked] {
            // A trial that was waiting may have started while the question was open.
            QList<RunRef> runs = asked;
            for (const RunRef &now : chosen()) {
                std::ranges::replace_if(
                    runs,
                    [&now](const RunRef &then) {
                        return then.machine == now.machine &&
                               then.run.record.id == now.run.record.id;
                    },
                    now);
            }
            perform(tr("Stop runs"), runs, stopSeveral);
        });
    });
    m_delete = add(u"deleteChosenRuns"_s, tr("Delete…"), [this](const QList<RunRef> &runs) {
        deleteSeveralRuns(m_banner->window(), m_workspace, runs);
    });
    m_delete->setShortcut(QKeySequence::Delete);
}

void RowActions::perform(const QString &title, const QList<RunRef> &runs, const RunsAction &action)
{
    m_banner->clear();
    m_workspace.activities().start(
        {title}, [runs, action](const Context &context) { return action(runs, context); }, this,
        [this, runs](const Result<> &result) {
            if (!result)
                m_banner->showError(result.error());
            refreshServersOf(m_workspace, runs);
        });
}

void RowActions::relabel(const QList<RunRef> &runs, const std::function<void(RunLabels &)> &change)
{
    perform(tr("Label runs"), runs,
            [change](const QList<RunRef> &chosen, const Context &context) -> Result<> {
                for (const auto &[machine, run] : chosen) {
                    RunLabels labels = run.userLabels;
                    change(labels);
                    TD_CHECK(writeLabels(*machine, run, labels, context));
                }
                return {};
            });
}

void RowActions::toggleStar(const QList<RunRef> &runs)
{
    relabel(runs, [isStarred = !runs.value(0).run.userLabels.isStarred](RunLabels &labels) {
        labels.isStarred = isStarred;
    });
}

void RowActions::rename(const RunRef &subject)
{
    QLineEdit *field = makeLineEdit(u"newRunName"_s);
    field->setAccessibleName(tr("Rename"));
    field->setMaxLength(kLongestLabel);
    field->setText(subject.run.record.name);
    field->selectAll();
    const QDialog *dialog = ask(
        m_banner->window(),
        {u"renameDialog"_s, tr("Rename %1").arg(subject.run.record.name),
         tr("With no name, it gets back the one of its launch. Colleagues go on seeing that one."),
         tr("Rename"), ButtonKind::Primary, field});
    connect(dialog, &QDialog::accepted, this, [this, subject, field] {
        relabel({subject},
                [name = field->text().simplified()](RunLabels &labels) { labels.name = name; });
    });
}

void RowActions::tag(const QList<RunRef> &runs)
{
    QStringList shared = runs.first().run.userLabels.tags;
    for (const RunRef &one : runs)
        shared.removeIf(
            [&one](const QString &tag) { return !one.run.userLabels.tags.contains(tag); });
    QLineEdit *field = makeLineEdit(u"runTags"_s, tr("Such as baseline, paper"));
    field->setAccessibleName(tr("Tags"));
    field->setText(shared.join(u", "));
    const QDialog *dialog =
        ask(m_banner->window(), {u"tagDialog"_s, tr("Tags"),
                                 tr("Put commas between them. Tags that only some of the chosen "
                                    "runs have stay as they are."),
                                 tr("Save"), ButtonKind::Primary, field});
    connect(dialog, &QDialog::accepted, this, [this, runs, shared, field] {
        const QStringList typed = field->text().simplified().split(
            QRegularExpression(u" ?[,，] ?"_s), Qt::SkipEmptyParts);
        relabel(runs, [shared, typed](RunLabels &labels) {
            labels.tags.removeIf([&shared](const QString &tag) { return shared.contains(tag); });
            labels.tags += typed;
            labels.tags.removeDuplicates();
        });
    });
}

} // namespace td::ui

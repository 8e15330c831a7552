#include "ui/servers/ContainersTab.h"

#include "core/launch/Adopt.h"
#include "core/services/RunMonitor.h"
#include "core/services/Workspace.h"
#include "ui/terminal/ShellPane.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/LogView.h"

namespace td::ui {

ContainersTab::ContainersTab(Workspace &workspace, const QString &server)
    : DockerBrowser(workspace, server, ObjectKind::Container,
                    {tr("Container"), tr("Image"), tr("Status"), tr("Written"), tr("Run of")}),
      m_server(server),

      m_adopt(addAction(u"adoptContainer"_s, tr("Watch…"), [this] { askToAdopt(); }))
{
    for (int column = 1; const int width : {200, 190, 80, 100})
        table()->setColumnWidth(column++, width);
    const auto openShell = [this] {
        showDetail(tr("Shell in %1").arg(selected().name),
                   new ShellPane(machine(), selected().id, this->workspace().prompter()));
    };
    m_forAny << addAction(u"containerLog"_s, tr("Log"), [this] {
        showLog();
    }) << addAction(u"inspectContainer"_s, tr("Inspect"), [this] { inspect(selected().name); });
    m_forRunning << addAction(u"containerShell"_s, tr("Shell"), openShell);
    m_forStopped << addAction(u"startContainer"_s, tr("Start"), [this] { start(); });
    m_forRunning << addAction(u"stopContainer"_s, tr("Stop…"), [this] { confirmStop(); });
    m_forStopped << addAction(
        u"removeContainer"_s, tr("Remove…"), [this] { confirmRemove(); }, ButtonKind::Danger);
}

void ContainersTab::refresh(Prompter *prompter)
{
    load(prompter, listContainers, m_containers, [](const ContainerSummary &container) {
        return QStringList{container.name, container.image, container.status, container.size,
                           container.owner};
    });
}

void ContainersTab::updateActions()
{
    m_adopt->setEnabled(selectedRow() >= 0 && selected().owner.isEmpty() &&
                        !workspace().activities().isRunning(u"adopt "_s + m_server));
    for (QPushButton *button : m_forAny + m_forRunning + m_forStopped) {
        const auto &barred = selected().running ? m_forStopped : m_forRunning;
        button->setEnabled(selectedRow() >= 0 && !barred.contains(button));
    }
}

void ContainersTab::showLog()
{
    auto *view = new LogView(u"containerLogView"_s);
    view->setPlaceholderText(tr("Nothing yet."));
    showDetail(tr("Log of %1").arg(selected().name), view);
    auto *job = new Job(nullptr, view);
    connect(job, &Job::outputAdded, view, &LogView::addOutput);
    job->start(
        [machine = machine(), id = selected().id](const Context &context) -> Result<> {
            TD_TRY(docker, machine->docker(context));
            return docker.logs(id, {true, LogView::kMaxLines}, context);
        },
        [this](const Result<> &result) {
            if (!result)
                banner()->showError(result.error());
        });
}

void ContainersTab::start()
{
    const ContainerSummary container = selected();
    perform(tr("Start %1").arg(container.name),
            [container](const Docker &docker, const Context &context) -> Result<QString> {
                TD_CHECK(docker.start(container.id, context));
                return tr("Started %1.").arg(container.name);
            });
}

void ContainersTab::askToAdopt()
{
    const ContainerSummary container = selected();
    QLineEdit *folder = makeLineEdit(u"logFolder"_s, tr("runs, or /workspace/logs"));
    QComboBox *kind = makeComboBox(u"adoptedDashboard"_s, {u"TensorBoard"_s, u"MindInsight"_s});
    QFormLayout *form = makeForm();
    form->addRow(tr("Log folder"), folder);
    form->addRow(tr("Dashboard"), kind);
    const QDialog *dialog = ask(
        this, {u"adoptDialog"_s, tr("Watch %1").arg(container.name),
               tr("It joins the Runs page with a dashboard, and is not changed in any way. Name "
                  "the folder that it writes its curves to, as its own code sees it."),
               tr("Watch"), ButtonKind::Primary, wrap(form)});
    connect(dialog, &QDialog::accepted, this, [=, this] {
        adoptContainer(container.id, folder->text().trimmed(), DashboardKind(kind->currentIndex()));
    });
}

void ContainersTab::adoptContainer(const QString &id, const QString &logFolder, DashboardKind kind)
{
    banner()->clear();
    workspace().activities().start(
        {tr("Start a dashboard"), u"adopt "_s + m_server},
        [=, machine = machine()](const Context &context) {
            return adopt(*machine, id, logFolder, kind, context);
        },
        this,
        [this](const Result<Run> &run) {
            updateActions();
            if (!run) {
                banner()->showError(run.error());
            } else if (RunMonitor *monitor = workspace().monitor(m_server)) {
                monitor->add({*run});
                emit workspace().runRequested(m_server, run -> record.id);
            }
        });
    updateActions();
}

void ContainersTab::confirmStop()
{
    const ContainerSummary container = selected();
    const QString whose = container.owner.isEmpty()
                              ? tr("Traindock did not start it, so it may be someone else's work.")
                              : tr("It belongs to a run of %1.").arg(container.owner);
    const QDialog *dialog = ask(this, {u"stopDialog"_s, tr("Stop %1?").arg(container.name), whose,
                                       tr("Stop"), ButtonKind::Danger});
    connect(dialog, &QDialog::accepted, this, [this, container] {
        perform(tr("Stop %1").arg(container.name),
                [container](const Docker &docker, const Context &context) -> Result<QString> {
                    TD_CHECK(docker.stop(container.id, context));
                    return tr("Stopped %1.").arg(container.name);
                });
    });
}

void ContainersTab::confirmRemove()
{
    const ContainerSummary container = selected();
    const QDialog *dialog = ask(
        this, {u"removeDialog"_s, tr("Remove %1 from %2?").arg(container.name, machine()->name()),
               tr("Its log and the %1 that it wrote inside itself will be lost. Its image %2, its "
                  "volumes and the folders mounted in it stay.")
                   .arg(container.size, container.image),
               tr("Remove"), ButtonKind::Danger});
    connect(dialog, &QDialog::accepted, this, [this, container] {
        perform(tr("Remove %1").arg(container.name),
                [container](const Docker &docker, const Context &context) -> Result<QString> {
                    TD_CHECK(removeGently(docker, ObjectKind::Container, container.id, context));
                    return tr("Removed %1.").arg(container.name);
                });
    });
}

} // namespace td::ui

#include "ui/projects/ProjectView.h"

#include "core/project/Trust.h"
#include "ui/RunMonitor.h"
#include "ui/Workspace.h"
#include "ui/projects/LaunchProgress.h"
#include "ui/projects/ProjectEditor.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/ServerPicker.h"

#include <QPlainTextEdit>
#include <QTabWidget>

namespace td::ui {

ProjectView::ProjectView(Workspace &workspace, const QString &folder)
    : m_workspace(workspace),
      m_folder(folder),
      m_job(workspace.prompter()),
      m_editor(new ProjectEditor(folder)),
      m_progress(new LaunchProgress(m_job)),
      m_server(new ServerPicker(u"runServer"_s, workspace, ServerPicker::Offer::All)),
      m_error(new Banner(u"launchBanner"_s)),
      m_warning(new Banner(u"launchWarning"_s)),
      m_tabs(new QTabWidget)
{
    QLabel *title = new ElidedLabel(TextRole::Title);
    QLabel *path = new ElidedLabel(TextRole::Muted, Qt::ElideMiddle);
    title->setText(m_editor->projectName());
    path->setText(shortPath(folder));
    QPushButton *runButton = makeButton(u"run"_s, tr("Run"), Icon::Play, ButtonKind::Primary);
    runButton->setShortcut(Qt::CTRL | Qt::Key_R);
    runButton->setMinimumWidth(96);
    QPushButton *closeButton = makeIconButton(
        u"closeProject"_s, tr("Take this project off the list; its files stay"), Icon::Close);
    if (const KnownProject *known = workspace.settings().findProject(folder))
        m_server->setServer(known->server);

    m_tabs->addTab(m_editor, tr("Settings"));
    m_tabs->addTab(m_progress, tr("Launch"));
    QVBoxLayout *layout = makePageLayout(
        this, title, path,
        {makeLabel(tr("Run on"), TextRole::Muted), m_server, runButton, closeButton});
    layout->addWidget(m_error);
    layout->addWidget(m_warning);
    layout->addWidget(m_tabs, 1);

    connect(m_editor, &ProjectEditor::changed, title,
            [this, title] { title->setText(m_editor->projectName()); });
    connect(runButton, &QPushButton::clicked, this, &ProjectView::run);
    connect(closeButton, &QPushButton::clicked, this, &ProjectView::closeRequested);
    connect(&m_job, &Job::warned, m_warning, &Banner::showWarning);
    for (const auto signal : {&Job::started, &Job::ended}) {
        connect(&m_job, signal, this, [=, this] {
            for (QWidget *widget :
                 std::initializer_list<QWidget *>{runButton, closeButton, m_server})
                widget->setEnabled(!isLaunching());
            emit launchingChanged();
        });
    }
}

bool ProjectView::setServer(const QString &server)
{
    if (m_server->setServer(server))
        return true;
    m_error->showError({ErrorCode::NotFound, tr("There is no saved server “%1”.").arg(server),
                        tr("Choose one above, or add it on the Servers page.")});
    return false;
}

void ProjectView::run()
{
    if (isLaunching())
        return;
    m_error->clear();
    m_warning->clear();
    const auto project = m_editor->commit();
    if (!project) {
        m_tabs->setCurrentWidget(m_editor);
        return;
    }

    const Privileges privileges = privilegesOf(*project);
    const auto proceed = [this, request = LaunchRequest{*project, {}, privileges.digest},
                          server = m_server->server()] { start(request, server); };
    const KnownProject *known = m_workspace.settings().findProject(m_folder);
    if (privileges.digest.isEmpty() || (known && known->trusted == privileges.digest)) {
        proceed();
        return;
    }
    auto *list = new QPlainTextEdit(privileges.descriptions.join(u'\n'));
    list->setReadOnly(true);
    list->setFixedHeight(110);
    const QDialog *dialog =
        ask(this, {u"trustDialog"_s, tr("Trust the project %1?").arg(project->spec.name),
                   tr("Its traindock.yaml asks for the following. You will be asked again if that "
                      "changes."),
                   tr("Trust and run"), ButtonKind::Primary, list});
    connect(dialog, &QDialog::accepted, this, proceed);
}

void ProjectView::start(const LaunchRequest &request, const QString &server)
{
    m_server->setServer(server);
    const auto remembered = m_workspace.changeSettings([&](Settings &settings) -> Result<> {
        KnownProject &known = settings.project(m_folder);
        known.server = server;
        known.trusted = request.trustedDigest;
        return {};
    });
    if (!remembered)
        m_warning->showWarning(remembered.error());
    // Reading the settings may have shown that another window removed the server.
    if (!setServer(server))
        return;

    m_tabs->setCurrentWidget(m_progress);
    m_job.start([request, desktop = m_workspace.machine(kLocalServerName),
                 target = m_workspace.machine(server)](
                    const Context &context) { return launch(request, *desktop, *target, context); },
                [this, server](const Result<Run> &result) { finish(server, result); });
    emit m_workspace.activityStarted(
        &m_job, tr("%1 → %2").arg(request.project.spec.name, Workspace::serverTitle(server)));
}

void ProjectView::finish(const QString &server, const Result<Run> &result)
{
    if (!result) {
        const bool cancelled = result.error().code == ErrorCode::Cancelled;
        m_progress->finish(cancelled ? LaunchProgress::Outcome::Cancelled
                                     : LaunchProgress::Outcome::Failed);
        m_error->showError(result.error(), [this] { run(); });
        // The banner is out of sight on another page.
        if (!cancelled && !isVisible()) {
            emit m_workspace.warned({ErrorCode::Failed,
                                     tr("%1 did not launch.").arg(m_editor->projectName()),
                                     result.error().message});
        }
        return;
    }
    m_progress->finish(LaunchProgress::Outcome::Succeeded);
    if (RunMonitor *monitor = m_workspace.monitor(server)) {
        monitor->add(*result);
        if (isVisible())
            emit launched(server, result->record.id);
    }
    m_tabs->setCurrentWidget(m_editor);
}

} // namespace td::ui

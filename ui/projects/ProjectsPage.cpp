#include "ui/projects/ProjectsPage.h"

#include "core/base/Files.h"
#include "core/services/Workspace.h"
#include "ui/projects/ProjectView.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/EmptyState.h"

#include <QDir>
#include <QMenu>

namespace td::ui {

ProjectsPage::ProjectsPage(Workspace &workspace)
    : ProjectsPage(workspace, makeIconButton(u"addProject"_s, tr("Open a project"), Icon::Add))
{}

ProjectsPage::ProjectsPage(Workspace &workspace, QPushButton *addButton)
    : ListPage(u"projects"_s, tr("Projects"), addButton),
      m_workspace(workspace),
      m_welcome(makeWelcome())
{
    auto *menu = new QMenu(this);
    menu->addAction(tr("Open a folder…"), this, &ProjectsPage::chooseFolder);
    menu->addAction(tr("Try the example"), this, &ProjectsPage::openExample);
    connect(addButton, &QPushButton::clicked, menu, [menu, addButton] {
        menu->popup(addButton->mapToGlobal(addButton->rect().bottomLeft()));
    });
    connect(&workspace, &Workspace::settingsChanged, this, &ProjectsPage::updateRows);
    showPane(m_welcome);
}

QWidget *ProjectsPage::makeWelcome()
{
    QPushButton *folder =
        makeButton(u"openFolder"_s, tr("Open a project folder"), Icon::Folder, ButtonKind::Primary);
    QPushButton *example = makeButton(u"tryExample"_s, tr("Try the example"), Icon::Example);
    QPushButton *server = makeButton(u"welcomeAddServer"_s, tr("Add a server"), Icon::Servers);
    connect(folder, &QPushButton::clicked, this, &ProjectsPage::chooseFolder);
    connect(example, &QPushButton::clicked, this, &ProjectsPage::openExample);
    connect(server, &QPushButton::clicked, this, &ProjectsPage::addServerRequested);
    return new EmptyState(Icon::Chart, tr("Train on your server with one button"),
                          tr("Traindock builds your project's image, ships it over SSH, starts it "
                             "on the GPUs you choose and shows TensorBoard here. Nothing is "
                             "installed on the server."),
                          {folder, example, server});
}

void ProjectsPage::open(const QString &folder, const QString &server, bool run)
{
    const QString path = newProject(folder).folder;
    if (!QFileInfo(path).isDir()) {
        emit m_workspace.warned(loadProject(path).error());
        return;
    }
    const auto remembered = m_workspace.changeSettings([&path](Settings &settings) -> Result<> {
        settings.project(path);
        return {};
    });
    if (!remembered)
        emit m_workspace.warned(remembered.error());
    choose(path);
    if ((server.isEmpty() || m_views[path]->setServer(server)) && run)
        m_views[path]->run();
}

void ProjectsPage::showRow(const QString &folder)
{
    if (folder.isEmpty()) {
        showPane(m_welcome);
        return;
    }
    ProjectView *&view = m_views[folder];
    if (!view) {
        view = new ProjectView(m_workspace, folder);
        connect(view, &ProjectView::launched, this, &ProjectsPage::launched);
        connect(view, &ProjectView::launchingChanged, this, &ProjectsPage::updateRows);
        connect(view, &ProjectView::closeRequested, this, [this, folder] { forget(folder); });
    }
    showPane(view);
}

void ProjectsPage::updateRows()
{
    QList<ListRow> rows;
    for (const KnownProject &project : m_workspace.settings().projects) {
        const ProjectView *view = m_views.value(project.folder);
        rows.append({project.folder, QDir(project.folder).dirName(), shortPath(project.folder),
                     view && view->isLaunching() ? Badge{tr("Launching"), Tone::Accent} : Badge{}});
    }
    setRows(rows);
}

void ProjectsPage::chooseFolder()
{
    choosePath(this, PathKind::Folder, tr("Open a project folder"), QDir::homePath(),
               [this](const QString &folder) { open(folder); });
}

void ProjectsPage::openExample()
{
    const QString folder = userDataPath(u"example"_s);
    if (const auto installed = installExample(folder); !installed)
        emit m_workspace.warned(installed.error());
    else
        open(folder);
}

void ProjectsPage::forget(const QString &folder)
{
    const auto forgotten = m_workspace.changeSettings([&folder](Settings &settings) -> Result<> {
        settings.projects.removeIf(
            [&](const KnownProject &known) { return known.folder == folder; });
        return {};
    });
    if (forgotten)
        m_views.take(folder)->deleteLater();
    else
        emit m_workspace.warned(forgotten.error());
}

} // namespace td::ui

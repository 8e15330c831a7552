#include "ui/projects/ProjectView.h"

#include "core/services/Workspace.h"
#include "ui/projects/ProjectEditor.h"
#include "ui/workspace/ServerPicker.h"

namespace td::ui {

ProjectView::ProjectView(Workspace &workspace, const QString &folder)
    : m_editor(new ProjectEditor(workspace, folder))
{
    QLabel *title = new ElidedLabel(TextRole::Title);
    QLabel *path = new ElidedLabel(TextRole::Muted, Qt::ElideMiddle);
    title->setText(m_editor->projectName());
    path->setText(shortPath(folder));
    QPushButton *close = makeIconButton(
        u"closeProject"_s, tr("Take this project off the list; its files stay"), Icon::Close);
    const auto request = [this]() -> std::optional<LaunchRequest> {
        const auto project = m_editor->commit();
        if (!project)
            return {};
        return LaunchRequest{.project = *project, .imageTemplate = m_editor->chosenTemplate()};
    };
    m_panel = new LaunchPanel(workspace, {title, path, close, m_editor, request});
    setLayout(makeColumn({m_panel}));
    if (const KnownProject *known = workspace.settings().findProject(folder);
        known && (workspace.machine(known->server) ||
                  (known->server == ServerPicker::kAny && workspace.settings().servers.size() > 1)))
        m_panel->setServer(known->server);
    m_editor->setServer(m_panel->server());

    m_panel->showProject(folder, m_editor->spec());
    connect(m_editor, &ProjectEditor::changed, title, [this, title, folder] {
        title->setText(m_editor->projectName());
        m_panel->showProject(folder, m_editor->spec());
    });
    connect(close, &QPushButton::clicked, this, &ProjectView::closeRequested);
    connect(m_panel, &LaunchPanel::serverChanged, m_editor, &ProjectEditor::setServer);
    connect(m_panel, &LaunchPanel::codeTooBig, m_editor, &ProjectEditor::showSnapshot);
    connect(m_panel, &LaunchPanel::launchingChanged, this, &ProjectView::launchingChanged);
    connect(m_panel, &LaunchPanel::launched, this, [this](const QString &server, const Run &run) {
        if (isVisible())
            emit launched(server,
                          run.record.trial ? run.record.trial->wholeSweep() : run.record.id);
    });
    connect(m_panel, &LaunchPanel::confirmed, this,
            [this, &workspace, folder](const LaunchRequest &agreed, const QString &server) {
                const auto remembered = workspace.changeSettings([&](Settings &settings) {
                    KnownProject &known = settings.project(folder);
                    known.server = server;
                    known.trusted = agreed.trustedDigest;
                    return Result<>();
                });
                if (!remembered)
                    m_panel->showWarning(remembered.error());
            });
}

} // namespace td::ui

#include "ui/projects/ProjectEditor.h"

#include "ui/projects/ProjectForm.h"
#include "ui/widgets/Banner.h"

#include <QDesktopServices>
#include <QFileInfo>
#include <QUrl>

namespace td::ui {

using namespace std::chrono_literals;

ProjectEditor::ProjectEditor(const QString &folder)
    : m_project(newProject(folder)),
      m_banner(new Banner(u"fileBanner"_s)),
      m_form(new ProjectForm),
      m_note(new ElidedLabel(TextRole::Muted))
{
    QPushButton *open =
        makeButton(u"openFile"_s, tr("Open in editor"), Icon::Edit, ButtonKind::Flat);
    QHBoxLayout *footer = makeRow({m_note, open});
    footer->setStretch(0, 1);
    QVBoxLayout *layout = makeColumn({m_banner, m_form, wrap(footer)});
    layout->setStretch(1, 1);
    setLayout(layout);

    for (QTimer *timer : {&m_saveTimer, &m_reloadTimer})
        timer->setSingleShot(true);
    connect(m_form, &ProjectForm::edited, this, [this] { m_saveTimer.start(600ms); });
    connect(&m_saveTimer, &QTimer::timeout, this, [this] { (void)save(); });
    // Editors save in several steps, often by replacing the file.
    const auto reloadSoon = [this] { m_reloadTimer.start(200ms); };
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, reloadSoon);
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, reloadSoon);
    connect(&m_reloadTimer, &QTimer::timeout, this, &ProjectEditor::reload);
    connect(open, &QPushButton::clicked, this, [this] {
        (void)commit();
        QDesktopServices::openUrl(QUrl::fromLocalFile(projectFilePath(m_project.folder)));
    });
    m_form->load(m_project.spec);
    reload();
}

ProjectEditor::~ProjectEditor()
{
    blockSignals(true);
    if (m_saveTimer.isActive())
        (void)save();
}

Result<Project> ProjectEditor::commit()
{
    reload();
    if (m_loadError) {
        m_banner->showError(*m_loadError, [this] { reload(); });
        return *m_loadError;
    }
    TD_CHECK(save());
    return m_project;
}

void ProjectEditor::reload()
{
    const QString file = projectFilePath(m_project.folder);
    const bool isNew = QFileInfo(m_project.folder).isDir() && !QFileInfo::exists(file);
    for (const QString &path : {m_project.folder, file}) {
        if (QFileInfo::exists(path) &&
            !(m_watcher.files() + m_watcher.directories()).contains(path))
            m_watcher.addPath(path);
    }

    const Result<Project> loaded = isNew ? m_project : loadProject(m_project.folder);
    m_form->setEnabled(loaded.has_value());
    if (!loaded) {
        m_loadError = loaded.error();
        m_banner->showError(loaded.error(), [this] { reload(); });
        m_note->setText(tr("The form comes back once the file can be read."));
        return;
    }
    if (std::exchange(m_loadError, std::nullopt))
        m_banner->clear();
    // Pending edits are laid over the new file when they are saved.
    if (m_form->isEdited())
        return;
    m_note->setText(isNew ? tr("Your first change, or Run, creates traindock.yaml in this folder.")
                          : tr("Changes are saved to traindock.yaml as you make them."));
    if (loaded->spec != m_project.spec) {
        m_project = *loaded;
        m_form->load(m_project.spec);
        emit changed();
    }
}

Result<> ProjectEditor::save()
{
    m_saveTimer.stop();
    const auto spec = m_form->read(m_project.spec);
    const auto saved = spec ? saveProject(m_project, *spec) : spec.error();
    if (!saved) {
        m_note->setText(tr("Not saved."));
        if (spec)
            m_banner->showError(saved.error(), [this] { (void)save(); });
        return saved.error();
    }
    m_banner->clear();
    m_note->setText(tr("Changes are saved to traindock.yaml as you make them."));
    m_project = *saved;
    m_form->markSaved();
    if (m_project.spec != *spec)
        m_form->load(m_project.spec);
    emit changed();
    return {};
}

} // namespace td::ui

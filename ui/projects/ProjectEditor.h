#pragma once

#include "core/project/Project.h"
#include "ui/widgets/Parts.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace td::ui {

class Banner;
class ProjectForm;

/// Keeps the form and traindock.yaml in step: edits are saved as they are made, and changes from
/// a text editor show up in the form.
class ProjectEditor : public QWidget
{
    Q_OBJECT

public:
    explicit ProjectEditor(const QString &folder);
    ~ProjectEditor() override;

    /// Saves what is pending, and gives the project as it is on disk now. A fault is shown here.
    Result<Project> commit();
    [[nodiscard]] const QString &projectName() const { return m_project.spec.name; }

signals:
    void changed();

private:
    void reload();
    Result<> save();

    Project m_project; ///< What the form was last in step with.
    std::optional<Error> m_loadError;
    Banner *m_banner;
    ProjectForm *m_form;
    QLabel *m_note;
    QTimer m_saveTimer;
    QTimer m_reloadTimer;
    QFileSystemWatcher m_watcher;
};

} // namespace td::ui

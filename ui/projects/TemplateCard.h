#pragma once

#include "core/base/Job.h"
#include "core/environment/Templates.h"
#include "core/services/Workspace.h"
#include "ui/widgets/Parts.h"

namespace td::ui {

/// Offers a Dockerfile to a project that has none, and says what it would be for a server.
class TemplateCard : public QWidget
{
    Q_OBJECT

public:
    explicit TemplateCard(Workspace &workspace);

    void describe(const Project &project, const QString &server);
    /// Nothing until the user has chosen one.
    [[nodiscard]] std::optional<ImageTemplate> choice() const { return m_choice; }
    void write(const Project &project);

signals:
    void writeRequested();
    void written(const td::Result<td::ImageRecipe> &recipe);

private:
    void plan();
    void present(const ImageRecipe &recipe);

    Workspace &m_workspace;
    Project m_project;
    QString m_server;
    TargetServer m_target;
    std::optional<ImageTemplate> m_choice;
    Job m_asking;
    Job m_planning;
    Job m_writing;
    QComboBox *m_templates;
    QLabel *m_about;
};

} // namespace td::ui

#pragma once

#include "core/base/Job.h"
#include "core/services/Workspace.h"
#include "ui/projects/SpecFields.h"

namespace td::ui {

/// The cards that a project's form keeps out of view at first. Their rows are added to `fields`.
class MoreSettings : public QWidget
{
    Q_OBJECT

public:
    MoreSettings(Workspace &workspace, QString folder, SpecFields &fields);

    /// Whose folders are offered.
    void setServer(const QString &server) { m_server = server; }
    /// Shows the rows and choices that only some projects need. Call it before the fields load.
    void adaptTo(const Spec &spec);
    void setModels(const QStringList &names);
    /// For a form that shows the commands to resume and to evaluate elsewhere.
    QWidget *takeCheckpointsCard();
    [[nodiscard]] QPushButton *advancedButton() const { return m_showAdvanced; }
    [[nodiscard]] QWidget *advancedCard() const { return m_advanced; }

private:
    QWidget *makeDataCard();
    QWidget *makeImageCard();
    QWidget *makeEnvironmentCard();
    QWidget *makeProcessesCard();
    QWidget *makeCheckpointsCard();
    QWidget *makeAdvancedCard();
    void addCode(QFormLayout *form);
    void addDashboard(QFormLayout *form);
    void showMindSpore(bool isShown);
    void browse(Mount::Origin origin, QLineEdit *field);

    Workspace &m_workspace;
    QString m_folder;
    QString m_server;
    SpecFields &m_fields;
    QPushButton *m_showAdvanced;
    QWidget *m_advanced;
    QWidget *m_checkpoints;
    QLineEdit *m_models;
    QComboBox *m_dashboard;
    Job m_lookingForMindSpore;
    // These three belong to the image's field, and stand among the advanced settings.
    QComboBox *m_builder;
    QLineEdit *m_watch;
    QLineEdit *m_stage;
};

} // namespace td::ui

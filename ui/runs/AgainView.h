#pragma once

#include "ui/projects/LaunchPanel.h"

namespace td::ui {

class ProjectForm;

/// What a run is to be launched again for.
struct Rerun
{
    Purpose purpose = Purpose::Train;
    QString checkpoint = {};       ///< To resume or evaluate.
    std::optional<Spec> spec = {}; ///< In place of the run's own settings; starts at once.
    bool startsAtOnce = false;
    /// It takes the run's own code at first. To resume or to evaluate, it does so anyway.
    bool isExact = false;
};

/// A run's settings, to edit and launch once more. traindock.yaml stays as it is.
class AgainView : public QWidget
{
    Q_OBJECT

public:
    AgainView(Workspace &workspace, const QString &server, const Run &run, Project project,
              const Rerun &rerun);

    /// Presses Run if nothing is left for the user to decide.
    void runIfSettled();

signals:
    void launched(const QString &server, const td::Run &run);
    void closeRequested();

private:
    std::optional<LaunchRequest> makeRequest();
    [[nodiscard]] bool takesOwnCode() const;
    void keepPretrained(const Spec &fixed);
    void proposeResume();
    void updateSubtitle();

    RunRef m_subject;
    Project m_project;
    Rerun m_rerun;
    ProjectForm *m_form;
    QComboBox *m_code;
    LaunchPanel *m_panel;
    QLabel *m_subtitle;
    Job m_comparing;
    Job m_proposing;
};

} // namespace td::ui

#pragma once

#include "core/base/Job.h"
#include "core/services/Workspace.h"
#include "ui/runs/RunTab.h"
#include "ui/widgets/NoticeColumn.h"

namespace td::ui {

class Banner;
class FindingPanel;
class RescueNotice;

/// Says why a run has ended and what it has left in its container, above its tabs.
class VerdictCard : public NoticeColumn
{
    Q_OBJECT

public:
    VerdictCard(const RunRef &subject, Workspace &workspace);

    /// The server has reported on the run.
    void refresh();
    /// Files have been rescued elsewhere.
    void lookForFiles();

signals:
    /// The user wants to run again with these settings.
    void againRequested(const td::Spec &spec);
    void filesRescued();

private:
    void explain(Prompter *prompter);

    const RunRef &m_subject;
    Workspace &m_workspace;
    Job m_job;
    std::optional<QDateTime> m_explainedEnd;
    Banner *m_problem;
    FindingPanel *m_panel;
    RescueNotice *m_rescue;
};

} // namespace td::ui

#include "ui/runs/VerdictCard.h"

#include "core/services/Workspace.h"
#include "ui/runs/FindingPanel.h"
#include "ui/storage/RescueNotice.h"
#include "ui/widgets/Banner.h"

namespace td::ui {

VerdictCard::VerdictCard(const RunRef &subject, Workspace &workspace)
    : m_subject(subject),
      m_workspace(workspace),
      m_problem(new Banner(u"verdictProblem"_s)),
      m_panel(new FindingPanel(u"verdict"_s)),
      m_rescue(new RescueNotice(workspace, RescueNotice::Occasion::Ended))
{
    setParts({m_problem, m_panel, m_rescue});
    connect(m_panel, &FindingPanel::fixChosen, this, &VerdictCard::againRequested);
    connect(m_rescue, &RescueNotice::rescued, this, &VerdictCard::filesRescued);
}

void VerdictCard::refresh()
{
    const Run &run = m_subject.run;
    if (run.isAlive()) { // Someone may have started the container again.
        m_job.abandon();
        m_explainedEnd.reset();
        hide();
        return;
    }
    // One that has not started yet is no fault, and a finding outlasts its container.
    if (!run.training)
        m_rescue->hide();
    const bool hasFailedToStart = run.training && !run.training->startError.isEmpty();
    const QDateTime end = run.ending().value_or(Ending()).finished;
    if ((!run.exitCode() && !hasFailedToStart) || !run.isInCharge() || m_explainedEnd == end ||
        (m_explainedEnd && !run.training))
        return;
    m_explainedEnd = end;
    explain(nullptr);
    lookForFiles();
}

void VerdictCard::lookForFiles()
{
    m_rescue->look(m_subject);
}

void VerdictCard::explain(Prompter *prompter)
{
    m_job.setPrompter(prompter);
    m_job.start(
        [subject = m_subject](const Context &context) {
            return diagnosis::explainRun(*subject.machine, subject.run, context);
        },
        [this](const Result<diagnosis::Explanation> &explanation) {
            m_problem->clear();
            if (explanation) {
                m_panel->present(*explanation);
                return;
            }
            const Error &error = explanation.error();
            if (mayPass(error))
                m_explainedEnd.reset();
            if (m_subject.run.state() == RunState::Failed) {
                m_problem->showError({error.code,
                                      tr("The run failed with exit code %1. Why cannot be found "
                                         "out now.")
                                          .arg(m_subject.run.exitCode().value_or(0)),
                                      error.message, error.detail},
                                     [this] { explain(m_workspace.prompter()); });
            }
        });
}

} // namespace td::ui

#include "ui/images/TrialView.h"

#include "ui/widgets/Banner.h"
#include "ui/widgets/LogView.h"
#include "ui/workspace/Workspace.h"

namespace td::ui {

TrialView::TrialView(Workspace &workspace, std::shared_ptr<Machine> source,
                     std::shared_ptr<Machine> server, QString reference)
    : m_workspace(workspace),
      m_source(std::move(source)),
      m_server(std::move(server)),
      m_reference(std::move(reference)),
      m_job(workspace.prompter()),
      m_status(new ElidedLabel(TextRole::Muted)),
      m_verdict(new Banner(u"trialVerdict"_s)),
      m_output(new LogView(u"trialOutput"_s))
{
    m_status->setObjectName(u"trialStatus"_s);
    QVBoxLayout *layout = makeColumn({m_status, m_verdict});
    layout->addWidget(m_output, 1);
    setLayout(layout);
    connect(&m_job, &Job::statusChanged, m_status, &QLabel::setText);
    connect(&m_job, &Job::outputAdded, m_output, &LogView::addOutput);
    connect(&m_job, &Job::warned, &workspace, &Workspace::warned);
    start();
}

void TrialView::start()
{
    m_output->reset();
    m_status->show();
    m_job.start(
        [source = m_source, server = m_server, reference = m_reference](const Context &context) {
            return tryImage(*source, *server, reference, context);
        },
        [this](const Result<ImageTrial> &trial) { present(trial); });
    emit m_workspace.activityStarted(&m_job,
                                     tr("Test %1 on %2").arg(m_reference, m_server->name()));
}

void TrialView::present(const Result<ImageTrial> &trial)
{
    const auto again = [this] { start(); };
    m_status->setText(tr("Cancelled"));
    m_status->setVisible(!trial && trial.error().code == ErrorCode::Cancelled);
    if (!trial) {
        m_verdict->showError(trial.error(), again);
        return;
    }
    m_output->reset();
    m_output->addOutput(trial->output.toUtf8());
    const Error words{ErrorCode::Failed, trial->verdict(m_server->name()), trial->remedy()};
    if (trial->outcome() == TrialOutcome::Gpu)
        m_verdict->showSuccess(words.message);
    else if (trial->outcome() == TrialOutcome::Cpu)
        m_verdict->showWarning(words);
    else
        m_verdict->showError(words, again);
}

} // namespace td::ui

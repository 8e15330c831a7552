#include "ui/images/TrialView.h"

#include "core/services/Workspace.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/LogView.h"

namespace td::ui {

TrialView::TrialView(Workspace &workspace, std::shared_ptr<Machine> source,
                     std::shared_ptr<Machine> server, QString reference)
    : m_workspace(workspace),
      m_source(std::move(source)),
      m_server(std::move(server)),
      m_reference(std::move(reference)),

      m_status(new ElidedLabel(TextRole::Muted)),
      m_verdict(new Banner(u"trialVerdict"_s)),
      m_output(new LogView(u"trialOutput"_s))
{
    m_status->setObjectName(u"trialStatus"_s);
    QVBoxLayout *layout = makeColumn({m_status, m_verdict});
    layout->addWidget(m_output, 1);
    setLayout(layout);
    start();
}

void TrialView::start()
{
    m_output->reset();
    m_status->show();
    const Job *job = m_workspace.activities().start(
        {tr("Test %1 on %2").arg(m_reference, m_server->name())},
        [source = m_source, server = m_server, reference = m_reference](const Context &context) {
            return tryImage(*source, *server, reference, context);
        },
        this, [this](const Result<ImageTrial> &trial) { present(trial); });
    connect(job, &Job::statusChanged, m_status, &QLabel::setText);
    connect(job, &Job::outputAdded, m_output, &LogView::addOutput);
    connect(job, &Job::warned, &m_workspace, &Workspace::warned);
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

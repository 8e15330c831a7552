#include "ui/images/ImageTestView.h"

#include "core/services/Workspace.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/LogView.h"

namespace td::ui {

ImageTestView::ImageTestView(Workspace &workspace, std::shared_ptr<Machine> source,
                             std::shared_ptr<Machine> server, QString reference)
    : m_workspace(workspace),
      m_source(std::move(source)),
      m_server(std::move(server)),
      m_reference(std::move(reference)),

      m_status(new ElidedLabel(TextRole::Muted)),
      m_verdict(new Banner(u"testVerdict"_s)),
      m_output(new LogView(u"testOutput"_s))
{
    m_status->setObjectName(u"testStatus"_s);
    QVBoxLayout *layout = makeColumn({m_status, m_verdict});
    layout->addWidget(m_output, 1);
    setLayout(layout);
    start();
}

void ImageTestView::start()
{
    m_output->reset();
    m_status->show();
    const Job *job = m_workspace.activities().start(
        {tr("Test %1 on %2").arg(m_reference, m_server->name())},
        [source = m_source, server = m_server, reference = m_reference](const Context &context) {
            return tryImage(*source, *server, reference, context);
        },
        this, [this](const Result<ImageTestReport> &report) { present(report); });
    connect(job, &Job::statusChanged, m_status, &QLabel::setText);
    connect(job, &Job::outputAdded, m_output, &LogView::addOutput);
}

void ImageTestView::present(const Result<ImageTestReport> &report)
{
    const auto again = [this] { start(); };
    m_status->setText(tr("Cancelled"));
    m_status->setVisible(!report && report.error().code == ErrorCode::Cancelled);
    if (!report) {
        m_verdict->showError(report.error(), again);
        return;
    }
    m_output->reset();
    m_output->addOutput(report->output.toUtf8());
    const Error words{ErrorCode::Failed, report->verdict(m_server->name()), report->remedy()};
    if (report->outcome() == TestOutcome::Gpu)
        m_verdict->showSuccess(words.message);
    else if (report->outcome() == TestOutcome::Cpu)
        m_verdict->showWarning(words);
    else
        m_verdict->showError(words, again);
}

} // namespace td::ui

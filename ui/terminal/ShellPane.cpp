#include "ui/terminal/ShellPane.h"

#include "core/run/RunShell.h"
#include "core/runtime/docker/ContainerShell.h"
#include "ui/terminal/TerminalView.h"
#include "ui/widgets/Banner.h"

namespace td::ui {

ShellPane::ShellPane(std::shared_ptr<Machine> machine, QString container, Prompter *prompter)
    : m_machine(std::move(machine)),
      m_container(std::move(container)),
      m_job(prompter),
      m_banner(new Banner(u"shellBanner"_s)),
      m_view(new TerminalView)
{
    m_view->setObjectName(u"terminal"_s);
    setLayout(makeColumn({m_banner, makeTerminalFrame(m_view)}));

    connect(&m_job, &Job::outputAdded, this, [this](const QByteArray &bytes) {
        if (!std::exchange(m_hasOutput, true))
            m_view->reset();
        m_view->feed(bytes);
        m_view->pasteText(std::exchange(m_proposal, {}));
    });
    connect(m_view, &TerminalView::input, this, [this](const QByteArray &bytes) {
        if (m_job.isRunning())
            m_link->type(bytes);
    });
    connect(m_view, &TerminalView::gridResized, this, [this](QSize grid) {
        if (m_job.isRunning())
            m_link->resize(grid);
    });
}

ShellPane::ShellPane(const RunRef &subject, Prompter *prompter)
    : ShellPane(subject.machine, {}, prompter)
{
    m_run = subject.run;
}

void ShellPane::showEvent(QShowEvent * /*event*/)
{
    if (!m_job.isRunning() && m_banner->isHidden())
        open();
    m_view->setFocus();
}

void ShellPane::propose(const QString &line)
{
    if (!m_job.isRunning()) {
        m_banner->clear();
        open();
    }
    m_proposal = line.simplified();
    if (m_hasOutput)
        m_view->pasteText(std::exchange(m_proposal, {}));
}

void ShellPane::open()
{
    m_hasOutput = false;
    m_view->reset();
    m_view->feedHint(tr("Connecting…"));
    m_link = std::make_shared<TerminalLink>(m_view->gridSize());
    m_job.start(
        [link = m_link, machine = m_machine, run = m_run,
         container = m_container](const Context &context) -> Result<int> {
            if (run)
                return serveRunShell(*link, *machine, *run, context);
            if (container.isEmpty())
                return link->serve(machine->host(), {}, context);
            TD_TRY(docker, machine->docker(context));
            return serveContainerShell(*link, machine->host(), docker, container, context);
        },
        [this](const Result<int> &code) {
            if (!m_hasOutput)
                m_view->reset();
            const auto again = [this] {
                open();
                m_view->setFocus();
            };
            if (code)
                m_banner->showNotice(tr("The shell has ended."), tr("New shell"), again);
            else
                m_banner->showError(code.error(), again);
        });
}

} // namespace td::ui

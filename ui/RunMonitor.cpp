#include "ui/RunMonitor.h"

#include "core/run/Runs.h"

namespace td::ui {

RunMonitor::RunMonitor(std::shared_ptr<Machine> machine) : m_machine(std::move(machine))
{
    m_retry.setSingleShot(true);
    connect(&m_retry, &QTimer::timeout, this, [this] { refresh(); });
    refresh();
}

void RunMonitor::refresh(Prompter *prompter)
{
    m_retry.stop();
    m_job.setPrompter(prompter);
    m_job.follow<QList<Run>>(
        [machine = m_machine](const Context &context, const auto &publish) -> Result<> {
            // Only the first login may ask; a later one would come out of the blue.
            TD_CHECK(context.prompter ? machine->rediscoverDocker(context)
                                      : machine->docker(context));
            return followRuns(*machine, publish, {context.stop});
        },
        [this](const QList<Run> &runs) {
            m_runs = runs;
            m_state = State::Online;
            m_wasOnline = true;
            m_failures = 0;
            emit changed();
        },
        [this](const Result<> &result) { failed(result.error()); });
    if (prompter && m_state == State::Offline) {
        m_state = State::Connecting;
        emit changed();
    }
}

void RunMonitor::add(const Run &run)
{
    m_runs.removeIf([&run](const Run &known) { return known.record.id == run.record.id; });
    m_runs.prepend(run);
    m_state = State::Online;
    refresh();
    emit changed();
}

bool RunMonitor::isReconnecting() const
{
    return m_wasOnline && m_state == State::Offline && mayPass(m_problem);
}

Badge RunMonitor::badge() const
{
    if (isReconnecting())
        return {tr("Reconnecting"), Tone::Warning};
    if (m_state == State::Connecting)
        return {tr("Connecting"), Tone::Neutral};
    if (m_state == State::Online)
        return {tr("Ready"), Tone::Good};
    if (m_problem.code == ErrorCode::LoginNeeded)
        return {tr("Log in"), Tone::Accent};
    if (m_problem.code == ErrorCode::DockerUnavailable)
        return {tr("No Docker"), Tone::Warning};
    const bool refused = needsLogin(m_problem) || m_problem.code == ErrorCode::SudoRefused;
    return refused ? Badge{tr("Refused"), Tone::Bad} : Badge{tr("Offline"), Tone::Warning};
}

void RunMonitor::failed(const Error &error)
{
    const bool isNews = m_state != State::Offline || m_problem.message != error.message;
    m_state = State::Offline;
    m_problem = error;
    // Trying again after a failed login sends nothing, and notices a login made on another page.
    const int mostDoublings = m_wasOnline || needsLogin(error) ? 3 : 6;
    if (mayPass(error) || needsLogin(error))
        m_retry.start(std::chrono::seconds(1 << std::min(m_failures++, mostDoublings)));
    if (isNews)
        emit changed();
}

} // namespace td::ui

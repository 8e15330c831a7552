#include "core/services/RunMonitor.h"

#include "core/base/Log.h"
#include "core/run/RunCache.h"
#include "core/run/RunList.h"

namespace td {

RunMonitor::RunMonitor(std::shared_ptr<Machine> machine, QString identity)
    : m_machine(std::move(machine)), m_identity(std::move(identity))
{
    m_retry.setSingleShot(true);
    connect(&m_retry, &QTimer::timeout, this, [this] { refresh(); });
    refresh();
}

void RunMonitor::refresh(Prompter *prompter)
{
    m_retry.stop();
    m_job.setPrompter(prompter);
    struct Report
    {
        QList<Run> runs;
        bool isLive;
    };
    m_job.follow<Report>(
        [machine = m_machine, identity = m_identity, lister = m_lister,
         recalls = !m_knowsRuns](const Context &context, const auto &publish) -> Result<> {
            if (recalls)
                publish({cachedRuns(identity), false});
            // Only the first login may ask; a later one would come out of the blue.
            TD_CHECK(context.prompter ? machine->rediscover(context) : machine->platform(context));
            const auto pass = [&](const QList<Run> &runs) {
                publish({runs, true});
                cacheRuns(identity, runs);
            };
            return lister->follow(*machine, pass, context.quiet().withoutPrompts());
        },
        [this](const Report &report) { take(report.runs, report.isLive); },
        [this](const Result<> &result) { failed(result.error()); });
    if (prompter && m_state == State::Offline) {
        m_state = State::Connecting;
        emit changed();
    }
}

void RunMonitor::take(const QList<Run> &runs, bool isLive)
{
    QSet<QString> wereAlive;
    for (const Run &run : std::as_const(m_runs)) {
        if (run.isOwn && (run.isAlive() || run.isQueuedTrial()))
            wereAlive.insert(run.record.id);
    }
    m_runs = runs;
    m_knowsRuns = true;
    const bool wasAway = m_state != State::Online;
    const bool isFirstListing = !m_wasOnline;
    if (isLive) {
        m_state = State::Online;
        m_wasOnline = true;
        m_failures = 0;
    }
    if (isLive || !runs.isEmpty())
        emit changed();
    if (isLive && wasAway)
        emit cameOnline();
    for (const Run &run : runs) {
        if (wereAlive.contains(run.record.id) && run.ending())
            emit ended(run, isFirstListing);
    }
}

void RunMonitor::standBack()
{
    if (m_state != State::Online)
        return;
    m_job.abandon();
    m_retry.start(std::chrono::seconds(2));
}

void RunMonitor::add(const QList<Run> &runs)
{
    QSet<QString> ids;
    for (const Run &run : runs)
        ids.insert(run.record.id);
    m_runs.removeIf([&ids](const Run &known) { return ids.contains(known.record.id); });
    m_runs = runs + m_runs;
    m_knowsRuns = true;
    m_state = State::Online;
    // A listing that is under way may lack the run. The next one lets the run's log go first.
    m_job.abandon();
    m_retry.start(std::chrono::milliseconds(300));
    emit changed();
}

void RunMonitor::setNote(const QString &runId, const QString &note)
{
    for (Run &run : m_runs) {
        if (run.record.id == runId)
            run.note = note;
    }
    refresh();
    emit changed();
}

bool RunMonitor::isReconnecting() const
{
    return m_wasOnline && m_state == State::Offline && mayPass(m_problem);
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
    if (!isNews)
        return;
    qCInfo(workLog).noquote() << m_machine->name() << "is offline:" << errorCodeName(error.code)
                              << error.message;
    emit changed();
}

} // namespace td

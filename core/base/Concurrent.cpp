#include "core/base/Concurrent.h"

namespace td {

void ReportQueue::step(Step step)
{
    add([=](Reporter &target) { target.step(step); });
}

void ReportQueue::stepDone(const StepSummary &summary)
{
    add([=](Reporter &target) { target.stepDone(summary); });
}

void ReportQueue::status(const QString &text)
{
    add([=](Reporter &target) { target.status(text); });
}

void ReportQueue::outcome(const QString &text)
{
    add([=](Reporter &target) { target.outcome(text); });
}

void ReportQueue::command(const QString &machine, const Command &command)
{
    add([=](Reporter &target) { target.command(machine, command); });
}

void ReportQueue::output(const QByteArray &bytes)
{
    add([=](Reporter &target) { target.output(bytes); });
}

void ReportQueue::bytes(ByteProgress progress)
{
    add([=](Reporter &target) { target.bytes(progress); }, true);
}

void ReportQueue::warning(const Error &warning)
{
    add([=](Reporter &target) { target.warning(warning); });
}

void ReportQueue::interrupted(const Error &cause)
{
    add([=](Reporter &target) { target.interrupted(cause); });
}

void ReportQueue::add(Report report, bool isProgress)
{
    const std::lock_guard lock(m_mutex);
    if (std::exchange(m_endsWithProgress, isProgress) && isProgress && !m_reports.empty())
        m_reports.pop_back();
    m_reports.push_back(std::move(report));
    m_changed.notify_one();
}

void ReportQueue::close()
{
    const std::lock_guard lock(m_mutex);
    m_isClosed = true;
    m_changed.notify_one();
}

void ReportQueue::passOn(Reporter &target)
{
    for (bool isLast = false; !isLast;) {
        std::unique_lock lock(m_mutex);
        m_changed.wait(lock, [this] { return m_isClosed || !m_reports.empty(); });
        const std::vector<Report> reports = std::exchange(m_reports, {});
        isLast = m_isClosed;
        lock.unlock();
        for (const Report &report : reports)
            report(target);
    }
}

} // namespace td

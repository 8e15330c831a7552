#include "core/services/MetricsMonitor.h"

namespace td {
namespace {

struct DigestNews
{
    QString run;
    Digest digest;
    bool isFinal;
};

/// The places in `runs` of those to read.
struct DigestOrder
{
    QList<Run> runs;
    QList<qsizetype> unknown = {};
    QList<qsizetype> unfinished = {};
};

Result<> readDigests(Host &host, const DigestOrder &order,
                     const std::function<void(const DigestNews &)> &publish, const Context &context)
{
    for (const qsizetype index : order.unknown) {
        const Run &run = order.runs[index];
        TD_CHECK(context.checkStop());
        const RunMetrics metrics = cachedMetrics(run);
        publish({run.record.id, metrics.digest(), metrics.isFinal});
    }
    for (const qsizetype index : order.unfinished) {
        const Run &run = order.runs[index];
        RunMetrics metrics = cachedMetrics(run);
        if (metrics.isFinal && !run.isAlive())
            continue;
        TD_CHECK(refreshMetrics(host, run, metrics, context));
        publish({run.record.id, metrics.digest(), metrics.isFinal});
    }
    return {};
}

} // namespace

MetricsMonitor::MetricsMonitor(std::shared_ptr<Machine> machine) : m_machine(std::move(machine))
{
    m_next.setSingleShot(true);
    connect(&m_next, &QTimer::timeout, this, &MetricsMonitor::pass);
}

void MetricsMonitor::follow(const QList<Run> &runs, bool isOnline)
{
    if (runs.isSharedWith(m_runs) && isOnline == m_isOnline)
        return;
    m_runs = runs;
    m_isOnline = isOnline;
    m_isStale = true;
    if (!m_job.isRunning())
        pass();
}

void MetricsMonitor::pause()
{
    m_job.abandon();
    m_next.stop();
    m_runs = {};
}

void MetricsMonitor::pass()
{
    m_isStale = false;
    DigestOrder order{m_runs};
    for (qsizetype index = 0; index < m_runs.size(); ++index) {
        const Run &run = m_runs.at(index);
        if (run.isQueuedTrial())
            continue;
        if (run.isOwn && !m_digests.contains(run.record.id))
            order.unknown.append(index);
        if (run.isOwn && m_isOnline && (run.isAlive() || !m_final.contains(run.record.id)))
            order.unfinished.append(index);
    }
    if (order.unknown.isEmpty() && order.unfinished.isEmpty())
        return;
    m_job.follow<DigestNews>(
        [order, machine = m_machine](const Context &context, const auto &publish) {
            return readDigests(machine->host(), order, publish, context);
        },
        [this](const DigestNews &news) {
            m_digests.insert(news.run, news.digest);
            if (news.isFinal)
                m_final.insert(news.run);
            else
                m_final.remove(news.run);
            if (!news.digest.metrics.isEmpty() || !news.digest.parameters.isEmpty())
                emit changed(news.run);
        },
        [this](const Result<> &) { m_next.start(std::chrono::seconds(m_isStale ? 0 : 5)); });
}

} // namespace td

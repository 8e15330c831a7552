#include "ui/results/RunCurves.h"

#include "core/machine/Machine.h"
#include "core/metrics/Metrics.h"

namespace td::ui {
namespace {

struct CurveNews
{
    QList<CurvesPanel::OfRun> runs;
    Error absence;
};

/// Publishes what the cache has, and then the servers' news for as long as a run is alive.
Result<> followCurves(const QList<RunRef> &chosen,
                      const std::function<void(const CurveNews &)> &publish, const Context &context)
{
    const QStringList names = chosen.size() == 1 ? QStringList(1) : namesOfRuns(chosen);
    QList<RunMetrics> metrics;
    CurveNews news{{}, {ErrorCode::NotFound, Tr::tr("Reading the curves…")}};
    for (const RunRef &one : chosen) {
        metrics.append(cachedMetrics(one.run));
        news.runs.append({names[news.runs.size()], curvesOf(metrics.last().scalars)});
    }
    publish(news);
    for (bool goesOn = true; goesOn;) {
        goesOn = false;
        std::optional<Error> problem;
        bool hasChanged = false;
        for (qsizetype index = 0; index < chosen.size(); ++index) {
            const auto &[machine, run] = chosen[index];
            // A server that is away leaves its last known curves.
            const Result<bool> refreshed =
                run.isAlive() || !metrics[index].isFinal
                    ? refreshMetrics(machine->host(), run, metrics[index], context)
                    : false;
            if (!refreshed)
                problem = refreshed.error();
            if (refreshed.value_or(false)) {
                news.runs[index].curves = curvesOf(metrics[index].scalars);
                hasChanged = true;
            }
            goesOn = goesOn || run.isAlive() || (!refreshed && mayPass(refreshed.error()));
        }
        const Error absence =
            problem.value_or(explainNoCurves(chosen.first().run, metrics.first()));
        if (std::exchange(news.absence, absence).message != absence.message || hasChanged)
            publish(news);
        if (goesOn)
            TD_CHECK(sleepFor(std::chrono::seconds(5), context.stop));
    }
    return {};
}

} // namespace

QStringList namesOfRuns(const QList<RunRef> &runs)
{
    const bool spansServers =
        std::ranges::count(runs, runs.value(0).machine, &RunRef::machine) < runs.size();
    QStringList names;
    for (const auto &[machine, run] : runs)
        names.append(spansServers ? Tr::tr("%1 on %2").arg(run.record.name, machine->name())
                                  : run.record.name);
    return names;
}

void RunCurves::setRuns(const QList<RunRef> &runs)
{
    const auto outline = [](const RunRef &one) {
        return std::tuple(one.machine.get(), one.run.record.id, one.run.record.name,
                          one.run.state());
    };
    const QList<RunRef> former = std::exchange(m_chosen, runs.mid(0, kMostRuns));
    if (isVisible() && !std::ranges::equal(former, m_chosen, {}, outline, outline))
        read();
}

void RunCurves::showEvent(QShowEvent * /*event*/)
{
    read();
}

void RunCurves::hideEvent(QHideEvent * /*event*/)
{
    m_job.abandon();
}

void RunCurves::read()
{
    if (m_chosen.isEmpty()) {
        m_job.abandon();
        present({}, {ErrorCode::NotFound, tr("No curves yet"),
                     tr("They show up once a run has started.")});
        return;
    }
    m_job.follow<CurveNews>(
        [chosen = m_chosen](const Context &context, const auto &publish) {
            return followCurves(chosen, publish, context);
        },
        [this](const CurveNews &news) { present(news.runs, news.absence); },
        [](const Result<> &) {});
}

} // namespace td::ui

#include "ui/runs/ProgressWatch.h"

#include "core/base/Units.h"
#include "core/metrics/Progress.h"
#include "core/run/RunLog.h"

namespace td::ui {

void ProgressWatch::poll(const RunRef &subject)
{
    constexpr int kPaceMs = 5000;
    // The first call only starts the clock, so that the log's first lines are not held up.
    if (!m_sinceAsked.isValid())
        m_sinceAsked.start();
    if (m_job.isRunning() || !m_sinceAsked.hasExpired(kPaceMs))
        return;
    m_sinceAsked.start();
    m_job.start(
        [subject](const Context &context) -> Result<QString> {
            const Run &run = subject.run;
            TD_TRY(log, readLogEnding(*subject.machine, run, 8 * kKiB, context));
            const auto elapsed =
                run.elapsed(QDateTime::currentDateTimeUtc()).value_or(std::chrono::seconds());
            return progressOf(log, elapsed, run.record.purpose == Purpose::Resume).toText();
        },
        [this](const Result<QString> &text) { m_text = text.value_or(QString()); });
}

} // namespace td::ui

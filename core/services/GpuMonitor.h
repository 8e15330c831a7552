#pragma once

#include "core/base/Job.h"
#include "core/gpu/Gpu.h"

#include <QSet>
#include <QTimer>

namespace td {

class RunMonitor;

/// Nothing until the server has first been asked.
using GpuNews = std::optional<Result<GpuStatus>>;

/// Keeps one server's GPUs current while someone looks at them. It never asks the user anything.
class GpuMonitor : public QObject
{
    Q_OBJECT

public:
    /// The server's one monitor, which lives as long as that of its runs.
    static GpuMonitor *of(RunMonitor &runs);

    void setWanted(const QObject *viewer, bool isWanted);
    [[nodiscard]] const GpuNews &news() const { return m_news; }

signals:
    void changed();

private:
    explicit GpuMonitor(RunMonitor &runs);

    void poll();
    void publish(const Result<GpuStatus> &status);

    RunMonitor &m_runs;
    QSet<const QObject *> m_viewers;
    Job m_job{Priority::Background};
    QTimer m_next;
    GpuNews m_news;
    bool m_isOvertaken = false; ///< The runs have changed since the current poll began.
};

} // namespace td

#pragma once

#include "core/base/Job.h"
#include "core/machine/Machine.h"
#include "core/metrics/Metrics.h"

#include <QSet>
#include <QTimer>

namespace td {

/// Keeps the digests of one server's runs current. A run that has ended is read once.
class MetricsMonitor : public QObject
{
    Q_OBJECT

public:
    explicit MetricsMonitor(std::shared_ptr<Machine> machine);

    /// While the server is not online, only this computer's cache is read.
    void follow(const QList<Run> &runs, bool isOnline);
    void pause();

    [[nodiscard]] Digest digest(const QString &runId) const { return m_digests.value(runId); }
    [[nodiscard]] const QHash<QString, Digest> &digests() const { return m_digests; }
    [[nodiscard]] const std::shared_ptr<Machine> &machine() const { return m_machine; }

signals:
    void changed(const QString &runId);

private:
    void pass();

    std::shared_ptr<Machine> m_machine;
    QList<Run> m_runs;
    bool m_isOnline = false;
    bool m_isStale = false; ///< The runs have changed during a pass.
    QHash<QString, Digest> m_digests;
    QSet<QString> m_final;
    Job m_job{Priority::Background};
    QTimer m_next;
};

} // namespace td

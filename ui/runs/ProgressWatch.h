#pragma once

#include "core/base/Job.h"
#include "core/run/Run.h"

#include <QElapsedTimer>

namespace td::ui {

/// Reads from a live run's log how far it has come.
class ProgressWatch
{
public:
    /// To be called often while the run is looked at. It asks the server only every few seconds.
    void poll(const RunRef &subject);
    /// Empty if the log tells nothing.
    [[nodiscard]] const QString &text() const { return m_text; }

private:
    QString m_text;
    QElapsedTimer m_sinceAsked;
    Job m_job{Priority::Background};
};

} // namespace td::ui

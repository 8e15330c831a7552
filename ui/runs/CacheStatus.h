#pragma once

#include "core/base/Job.h"
#include "core/usage/CacheUse.h"
#include "ui/runs/RunTab.h"

#include <QLabel>
#include <QTimer>

namespace td::ui {

/// What MindSpore's dataset cache holds, above a run's tabs. Hidden for a run without one.
class CacheStatus : public QWidget
{
    Q_OBJECT

public:
    explicit CacheStatus(const RunRef &subject);

    /// The server has reported on the run.
    void refresh();

protected:
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    void read();
    void present(const Result<CacheUse> &use);

    const RunRef &m_subject;
    Job m_job;
    QTimer m_poll;
    QLabel *m_text;
};

} // namespace td::ui

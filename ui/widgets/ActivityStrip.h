#pragma once

#include "core/base/Job.h"
#include "ui/widgets/Parts.h"

namespace td::ui {

/// Shows each job that moves data or takes a while: what it does, bytes, rate, time left, Cancel.
class ActivityStrip : public QFrame
{
    Q_OBJECT

public:
    ActivityStrip();

    /// Shows the job until its present work ends.
    void track(Job *job, const QString &title);

private:
    QLabel *m_idle;
    int m_count = 0;
};

} // namespace td::ui

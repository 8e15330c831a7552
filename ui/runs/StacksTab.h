#pragma once

#include "core/base/Job.h"
#include "core/services/Workspace.h"

#include <QWidget>

class QLabel;

namespace td::ui {

class Banner;
class LogView;

/// Where each Python process of a run was when it was last asked.
class StacksTab : public QWidget
{
    Q_OBJECT

public:
    /// `parts` outlives it.
    StacksTab(const QList<RunRef> &parts, Workspace &workspace);

    void read();

private:
    const QList<RunRef> &m_parts;
    Job m_job;
    Banner *m_banner;
    QLabel *m_time;
    LogView *m_view;
};

} // namespace td::ui

#pragma once

#include "core/base/Job.h"
#include "core/services/Workspace.h"
#include "ui/runs/RunTab.h"

class QPushButton;

namespace td::ui {

class Banner;
class LogView;

/// The end of the run's log, followed live, to search and to save.
class LogTab : public RunTab
{
    Q_OBJECT

public:
    LogTab(const RunRef &subject, Workspace &workspace);

    void offerStacks(bool isOffered);

signals:
    void stacksRequested();

protected:
    void hideEvent(QHideEvent *event) override;

private:
    void bringUpToDate() override;
    void follow(Prompter *prompter);

    void save(const QString &path);

    Workspace &m_workspace;
    Job m_job;

    bool m_complete = false; ///< The run has ended and all of its log is here.
    Banner *m_banner;
    LogView *m_view;
    QPushButton *m_stacks;
};

} // namespace td::ui

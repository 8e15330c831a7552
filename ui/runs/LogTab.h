#pragma once

#include "core/base/Job.h"
#include "ui/runs/RunTab.h"

namespace td::ui {

class Banner;
class LogView;

/// The end of the run's log, followed live.
class LogTab : public RunTab
{
    Q_OBJECT

public:
    LogTab(const RunSubject &subject, Prompter *prompter);

protected:
    void hideEvent(QHideEvent *event) override;

private:
    void bringUpToDate() override;
    void follow(Prompter *prompter);

    Prompter *m_prompter;
    Job m_job;
    bool m_complete = false; ///< The run has ended and all of its log is here.
    Banner *m_banner;
    LogView *m_view;
};

} // namespace td::ui

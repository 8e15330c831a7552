#pragma once

#include "core/base/Job.h"
#include "core/usage/Monitor.h"
#include "ui/runs/RunTab.h"

class QVBoxLayout;

namespace td::ui {

class Banner;
class EmptyState;
class FindingPanel;
class Plot;

/// Plots of what a run uses, and the advice that they call for. It goes on reading behind other
/// tabs, so that its title can say when there is advice.
class ResourcesTab : public RunTab
{
    Q_OBJECT

public:
    explicit ResourcesTab(const RunRef &subject);

    /// Starts or ends the readings, to suit the run's state.
    void follow();
    void suspend();

signals:
    void adviceCounted(int count);
    void fixChosen(const td::Spec &spec);

private:
    void bringUpToDate() override;
    void take(const usage::Update &update);
    void showAdvice(const QList<diagnosis::Finding> &advice);
    void readHistory();
    void draw();

    Job m_job;
    Job m_historyJob;
    QList<usage::Reading> m_history; ///< The supervisor's samples.
    QList<usage::Reading>
        m_readings; ///< The closer ones that are taken while the run is open here.
    QMap<diagnosis::Cause, FindingPanel *> m_panels;
    Banner *m_banner;
    EmptyState *m_empty;
    QVBoxLayout *m_advice;
    QWidget *m_contents;
    Plot *m_gpuLoad;
    Plot *m_gpuMemory;
    Plot *m_cpu;
    Plot *m_memory;
    Plot *m_shm;
    Plot *m_disk;
};

} // namespace td::ui

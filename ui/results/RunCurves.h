#pragma once

#include "core/base/Job.h"
#include "core/run/Run.h"
#include "ui/results/CurvesPanel.h"

namespace td::ui {

/// The curves of some runs, kept current while they are looked at.
class RunCurves : public CurvesPanel
{
    Q_OBJECT

public:
    /// More could not be told apart.
    static constexpr qsizetype kMostRuns = 16;

    using CurvesPanel::CurvesPanel;

    /// Reads anew only if the runs or their states have changed.
    void setRuns(const QList<RunRef> &runs);

protected:
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    void read();

    QList<RunRef> m_chosen;
    Job m_job;
};

/// With their servers, if those differ.
QStringList namesOfRuns(const QList<RunRef> &runs);

} // namespace td::ui

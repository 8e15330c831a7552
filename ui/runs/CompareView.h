#pragma once

#include "core/base/Job.h"
#include "core/metrics/Scalars.h"
#include "core/run/RunGroup.h"
#include "core/services/Workspace.h"

#include <QStandardItemModel>
#include <QWidget>

class QGridLayout;

namespace td::ui {

class Banner;
class DashboardPane;
class EmptyState;
class Plot;

/// Several runs side by side: their curves, one TensorBoard for each server, and what differed.
class CompareView : public QWidget
{
    Q_OBJECT

public:
    CompareView(Workspace &workspace, const QList<RunRef> &chosen);

    /// Takes their new states. False if these are other runs.
    bool update(const QList<RunRef> &chosen);

protected:
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    [[nodiscard]] QStringList names() const;
    QWidget *makeDifferences();
    void readCurves();
    void showCurves(const QList<Scalars> &scalars);

    QList<RunRef> m_chosen;
    Job m_job;
    QStandardItemModel m_differences;
    Banner *m_banner;
    EmptyState *m_noCurves;
    QWidget *m_curves;
    QGridLayout *m_grid;
    QHash<QString, Plot *> m_plots;
};

} // namespace td::ui

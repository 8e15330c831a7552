#pragma once

#include "core/services/Workspace.h"

#include <QWidget>

namespace td::ui {

class RunCurves;

/// Several runs side by side: their curves, one TensorBoard for each server, and what differed.
class CompareView : public QWidget
{
    Q_OBJECT

public:
    CompareView(Workspace &workspace, const QList<RunRef> &chosen);

    /// Takes their new states. False if these are other runs.
    bool update(const QList<RunRef> &chosen);

private:
    QList<RunRef> m_chosen;
    RunCurves *m_curves;
};

} // namespace td::ui

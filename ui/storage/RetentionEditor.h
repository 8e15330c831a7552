#pragma once

#include "core/base/Job.h"
#include "core/run/Run.h"
#include "core/settings/Settings.h"

#include <QWidget>

class QComboBox;
class QSpinBox;

namespace td::ui {

/// One row that chooses the newest few checkpoints, the best by one of a run's curves, or both.
class RetentionEditor : public QWidget
{
    Q_OBJECT

public:
    explicit RetentionEditor(const Retention &retention);

    [[nodiscard]] Retention retention() const;
    /// Reads the names of the run's curves. With `proposes`, it then chooses a likely one.
    void offerCurves(const RunRef &subject, bool proposes);

signals:
    void changed();

private:
    QSpinBox *m_newest;
    QComboBox *m_direction;
    QComboBox *m_curve;
    Job m_job{Priority::Background};
};

} // namespace td::ui
